import { type Client, holdsText, type Page, type PageQuery, Refusal, soughtText } from "@respool/contracts";
import { type Core, notFound, readCursor, toPage } from "@respool/core";
import type { Clock } from "../clock.ts";
import type { Nodes } from "../nodes/nodes.ts";
import { Rpc } from "../nodes/rpc.ts";
import { type Clients, readClientId } from "./clients.ts";
import type { ClientConnection } from "./connection.ts";

interface DirectoryHost {
  core: Core;
  clock: Clock;
  nodes: Nodes;
}

interface Search {
  workspace: string;
  after: number;
  limit: number;
  sought: string;
}

interface ClientRequest {
  workspace: string;
  id: string;
  disconnectBy: string | null;
}

function mentions(client: Client, sought: string): boolean {
  const texts = [
    client.clientId ?? "",
    client.actor,
    client.address,
    client.protocol,
    ...client.subscriptions,
    ...client.queues,
  ];
  return texts.some((text) => holdsText(text, sought));
}

function numberOf({ id }: { id: string }): number {
  return readClientId(id).number;
}

/** An operator's view of the clients of all nodes. */
export class ClientDirectory {
  readonly #host: DirectoryHost;
  readonly #clients: Clients;
  readonly #search: Rpc<Search, { total: number; found: Client[] }>;
  readonly #request: Rpc<ClientRequest, Client>;

  constructor(host: DirectoryHost, clients: Clients) {
    this.#host = host;
    this.#clients = clients;
    this.#search = new Rpc(host.nodes, "clients", (search) => this.#searchHere(search));
    this.#request = new Rpc(host.nodes, "client", (request) => this.#runHere(request));
  }

  async list(
    workspace: string,
    { q = "", cursor, limit }: PageQuery & { q?: string },
  ): Promise<Page<Client> & { total: number }> {
    const search = {
      workspace,
      after: readCursor(cursor, 1)?.[0] ?? 0,
      limit: limit + 1,
      sought: soughtText(q),
    };
    const answers = [...(await this.#search.callAll(search)), this.#searchHere(search)];
    const found = answers.flatMap((answer) => answer.found).sort((a, b) => numberOf(a) - numberOf(b));
    return {
      total: answers.reduce((sum, { total }) => sum + total, 0),
      ...toPage(
        found,
        limit,
        (client) => [numberOf(client)],
        (client) => client,
      ),
    };
  }

  get(workspace: string, id: string): Promise<Client> {
    return this.#run({ workspace, id, disconnectBy: null });
  }

  async disconnect(workspace: string, id: string, actor: string): Promise<void> {
    await this.#run({ workspace, id, disconnectBy: actor });
  }

  #run(request: ClientRequest): Promise<Client> {
    const { nodeId } = readClientId(request.id);
    return this.#host.nodes.bus.peers.includes(nodeId)
      ? this.#request.call(nodeId, request)
      : this.#runHere(request);
  }

  #openIn(workspace: string): ClientConnection[] {
    return this.#clients.all().filter((one) => one.workspace.name === workspace && !one.isClosing);
  }

  #searchHere({ workspace, after, limit, sought }: Search): { total: number; found: Client[] } {
    const own = this.#openIn(workspace);
    const found = own.filter((one) => numberOf(one) > after && (!sought || mentions(one.describe(), sought)));
    return { total: own.length, found: found.slice(0, limit).map((one) => one.describe()) };
  }

  async #runHere({ workspace, id, disconnectBy: actor }: ClientRequest): Promise<Client> {
    const { core, clock } = this.#host;
    const connection = this.#openIn(workspace).find((one) => one.id === id);
    if (!connection) throw notFound("client", id, "It may have gone already.");
    if (actor !== null) {
      const at = { workspaceId: connection.workspace.id, now: clock.now() };
      await core.audit.add(at, { action: "client.disconnect", target: connection.label }, actor);
      connection.end(new Refusal("disconnected", `Disconnected by ${actor}.`));
    }
    return connection.describe();
  }
}
