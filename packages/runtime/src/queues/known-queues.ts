import type { QueueRecord } from "@respool/core";
import type { WorkspaceContext } from "../workspaces/workspace.ts";
import { findQueue } from "./old-find-queue.ts";

/**
 * Spares each receive and settle a read, so that they join the next commit. A record's id and name hold;
 * the rest may be out of date, which the claim finds out.
 */
export class KnownQueues {
  /** Callers share a read that is under way, and so go on in the order in which they came. */
  #byName = new Map<string, Promise<QueueRecord>>();

  find(context: WorkspaceContext, name: string): Promise<QueueRecord> {
    const byName = this.#byName;
    const key = `${context.workspaceId} ${name}`;
    const known = byName.get(key);
    if (known) return known;
    const found = findQueue(context, name);
    byName.set(key, found);
    found.catch(() => byName.delete(key));
    return found;
  }

  /** When any setting has changed. */
  forget(): void {
    this.#byName = new Map();
  }
}
