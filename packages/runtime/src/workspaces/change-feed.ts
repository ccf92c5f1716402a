import { randomBytes } from "node:crypto";
import type { ChangeKind, WorkspaceChanges } from "@respool/contracts";
import type { Touched } from "@respool/core";
import { Signals } from "../background/signals.ts";
import type { Clock } from "../clock.ts";

const MAX_QUEUES = 1_000;

/** The revision at which each thing in a workspace last changed. It has nothing on what came before `since`. */
interface History {
  since: number;
  kinds: Map<ChangeKind, number>;
  queues: Map<string, number>;
}

function changedAfter<Key>(revisions: ReadonlyMap<Key, number>, seen: number): Key[] {
  return [...revisions].filter(([, revision]) => revision > seen).map(([key]) => key);
}

/** Numbers the changes of each workspace that this node hears of, and says what has changed since a revision. */
export class ChangeFeed {
  readonly #signals: Signals;
  readonly #histories = new Map<number, History>();
  /** Keeps a revision of another node, or from before a restart, from passing for one of these. */
  readonly #prefix = `${randomBytes(6).toString("hex")}.`;

  constructor(clock: Clock) {
    this.#signals = new Signals(clock);
  }

  add(workspaceId: number, { kinds, queues }: Touched): void {
    const history = this.#history(workspaceId);
    const revision = this.#signals.revision(workspaceId) + 1;
    for (const kind of kinds) history.kinds.set(kind, revision);
    for (const name of queues) history.queues.set(name, revision);
    if (history.queues.size > MAX_QUEUES) this.#histories.delete(workspaceId);
    this.#signals.notify(workspaceId);
  }

  /** For when changes may have been missed: whoever waits is told that anything may have changed. */
  forget(): void {
    for (const [workspaceId, history] of this.#histories) {
      this.#signals.notify(workspaceId);
      history.since = this.#signals.revision(workspaceId);
    }
  }

  /** Waits until the revision is no longer `after`, or for `waitMs`. */
  async wait(
    workspaceId: number,
    after: string | undefined,
    waitMs: number,
    gone?: AbortSignal,
  ): Promise<WorkspaceChanges> {
    // So that `forget` knows of the workspace.
    this.#history(workspaceId);
    const seen = after?.startsWith(this.#prefix) ? Number(after.slice(this.#prefix.length)) : Number.NaN;
    await this.#signals.wait(workspaceId, seen, waitMs, gone);

    const now = this.#signals.revision(workspaceId);
    const revision = `${this.#prefix}${now}`;
    const { since, kinds, queues } = this.#history(workspaceId);
    if (!(since <= seen && seen < now)) return { revision };
    return { revision, changed: { kinds: changedAfter(kinds, seen), queues: changedAfter(queues, seen) } };
  }

  close(): void {
    this.forget();
    this.#signals.close();
  }

  #history(workspaceId: number): History {
    let history = this.#histories.get(workspaceId);
    if (!history) {
      history = { since: this.#signals.revision(workspaceId), kinds: new Map(), queues: new Map() };
      this.#histories.set(workspaceId, history);
    }
    return history;
  }
}
