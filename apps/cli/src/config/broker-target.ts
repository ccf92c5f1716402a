import { type AuditEntry, GRANTS, queuesQuery, Refusal } from "@respool/contracts";
import { CONFIG_FILE_ACTOR } from "@respool/core";
import type { Broker } from "@respool/runtime";
import { allItemsOf } from "../remote/pages.ts";
import type { Address, Wanted } from "./kinds.ts";
import { type PatchableKind, presentItems, type Target, type WorkspaceState } from "./target.ts";

export class BrokerTarget implements Target {
  readonly #workspaces: Broker["workspaces"];

  constructor({ workspaces }: Broker) {
    this.#workspaces = workspaces;
  }

  async read(name: string): Promise<WorkspaceState | null> {
    const workspace = await this.#workspaces.open(name).catch((error) => {
      if (error instanceof Refusal && error.code === "not-found") return null;
      throw error;
    });
    if (!workspace) return null;
    const own = await workspace.describe();
    const items = presentItems(name, {
      workspace: [own],
      "replay-log": own.hasReplayLog ? [await workspace.replayLog.get()] : [],
      source: (await workspace.sources.list()).items,
      queue: await allItemsOf((page) => workspace.queues.list(queuesQuery.parse(page))),
      webhook: (await workspace.alerts.settings()).webhooks,
      "client-profile": await allItemsOf((page) => workspace.profiles.list(page)),
    });
    return { items, grants: GRANTS };
  }

  async put({ workspace: workspaceName, kind, name, input }: Wanted): Promise<unknown> {
    if (kind === "workspace") return this.#workspaces.put(workspaceName, input, CONFIG_FILE_ACTOR);
    const workspace = await this.#workspaces.open(workspaceName);
    switch (kind) {
      case "replay-log":
        return workspace.replayLog.put(input, CONFIG_FILE_ACTOR);
      case "source":
        return workspace.sources.put(name, input, CONFIG_FILE_ACTOR);
      case "queue":
        return workspace.queues.put(name, input, CONFIG_FILE_ACTOR);
      case "webhook":
        return workspace.alerts.put(name, input, CONFIG_FILE_ACTOR);
      case "client-profile":
        return workspace.profiles.put(name, input, CONFIG_FILE_ACTOR);
    }
  }

  async patch(
    { workspace: workspaceName, kind, name }: Address<PatchableKind>,
    patch: object,
  ): Promise<unknown> {
    const workspace = await this.#workspaces.open(workspaceName);
    if (kind === "queue") return workspace.queues.patch(name, patch, CONFIG_FILE_ACTOR);
    return (kind === "workspace" ? workspace : workspace.replayLog).patch(patch, CONFIG_FILE_ACTOR);
  }

  async audit(name: string, limit: number): Promise<AuditEntry[]> {
    return (await (await this.#workspaces.open(name)).audit.list({ limit })).items;
  }
}
