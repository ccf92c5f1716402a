import type { Respool } from "@respool/client";
import type { AuditEntry } from "@respool/contracts";
import { allItemsOf } from "../remote/pages.ts";
import { nullIfAbsent } from "../remote/remote-command.ts";
import type { Address, Kind, Wanted } from "./kinds.ts";
import {
  messagesHeld,
  type PatchableKind,
  presentItems,
  type Target,
  type WorkspaceState,
} from "./target.ts";

const PATHS = {
  workspace: "/workspaces/{workspace}",
  "replay-log": "/workspaces/{workspace}/replay-log",
  source: "/workspaces/{workspace}/sources/{name}",
  queue: "/workspaces/{workspace}/queues/{name}",
  webhook: "/workspaces/{workspace}/alerts/webhooks/{name}",
  "client-profile": "/workspaces/{workspace}/client-profiles/{name}",
} as const;

function paramsOf({ workspace, name }: Address): { workspace: string; name: string } {
  // The client refuses an empty parameter, also one that the path does not use.
  return { workspace, name: name || workspace };
}

export class HttpTarget implements Target {
  readonly #client: Respool;

  constructor(client: Respool) {
    this.#client = client;
  }

  async workspaceNames(): Promise<string[]> {
    const all = await allItemsOf((query) => this.#client.call("GET /workspaces", { query }));
    return all.map(({ name }) => name);
  }

  async read(workspace: string): Promise<WorkspaceState | null> {
    const client = this.#client;
    const params = { workspace };
    const own = await client.call("GET /workspaces/{workspace}", { params }).catch(nullIfAbsent);
    if (!own) return null;
    const items = presentItems(workspace, {
      workspace: [own],
      "replay-log": own.hasReplayLog ? [await client.call(`GET ${PATHS["replay-log"]}`, { params })] : [],
      source: (await client.call("GET /workspaces/{workspace}/sources", { params })).items,
      queue: await allItemsOf((query) =>
        client.call("GET /workspaces/{workspace}/queues", { params, query }),
      ),
      webhook: (await client.call("GET /workspaces/{workspace}/alerts", { params })).webhooks,
      "client-profile": await allItemsOf((query) =>
        client.call("GET /workspaces/{workspace}/client-profiles", { params, query }),
      ),
    });
    return { items, grants: own.grants };
  }

  put(wanted: Wanted): Promise<unknown> {
    return this.#client.call(`PUT ${PATHS[wanted.kind]}`, { params: paramsOf(wanted), body: wanted.input });
  }

  patch(address: Address<PatchableKind>, body: object): Promise<unknown> {
    return this.#client.call(`PATCH ${PATHS[address.kind]}`, { params: paramsOf(address), body });
  }

  async audit(workspace: string, limit: number): Promise<AuditEntry[]> {
    const input = { params: { workspace }, query: { limit } };
    return (await this.#client.call("GET /workspaces/{workspace}/audit", input)).items;
  }

  /** How many messages would go with it, as of now. */
  async messagesIn(address: Address): Promise<number> {
    if (address.kind !== "queue" && address.kind !== "replay-log") return 0;
    const view = await this.#client
      .call(`GET ${PATHS[address.kind]}`, { params: paramsOf(address) })
      .catch(nullIfAbsent);
    return view ? messagesHeld(view) : 0;
  }

  async delete(address: Address<Exclude<Kind, "workspace">>): Promise<void> {
    await this.#client
      .call(`DELETE ${PATHS[address.kind]}`, { params: paramsOf(address) })
      .catch(nullIfAbsent);
  }
}
