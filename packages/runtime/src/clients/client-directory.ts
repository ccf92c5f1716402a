import { type Client, holdsText, type Page, type PageQuery, Refusal, soughtText } from "@respool/contracts";
import { notFound, readCursor, toPage } from "@respool/core";
import type { Context } from "../context.ts";
import { Rpc } from "../nodes/rpc.ts";
import { readClientId } from "./client-id.ts";
import type { Clients } from "./clients.ts";
import type { ClientConnection } from "./connection.ts";

interface Search {
  workspace: string;
  after: number;
  limit: number;
  sought: string;
}

interface Errand {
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
  readonly #context: Context;
  readonly #clients: Clients;
  readonly #search: Rpc<Search, { total: number; found: Client[] }>;
  readonly #errand: Rpc<Errand, Client>;

  constructor(context: Context, clients: Clients) {
    this.#context = context;
    this.#clients = clients;
    this.#search = new Rpc(context.nodes, "clients", (search) => this.#searchHere(search));
    this.#errand = new Rpc(context.nodes, "client", (errand) => this.#runHere(errand));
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

  #run(errand: Errand): Promise<Client> {
    const { nodeId } = readClientId(errand.id);
    return this.#context.nodes.bus.peers.includes(nodeId)
      ? this.#errand.call(nodeId, errand)
      : this.#runHere(errand);
  }

  #openIn(workspace: string): ClientConnection[] {
    return this.#clients.all().filter((one) => one.workspace.name === workspace && !one.isClosing);
  }

  #searchHere({ workspace, after, limit, sought }: Search): { total: number; found: Client[] } {
    const own = this.#openIn(workspace);
    const found = own.filter((one) => numberOf(one) > after && (!sought || mentions(one.describe(), sought)));
    return { total: own.length, found: found.slice(0, limit).map((one) => one.describe()) };
  }

  async #runHere({ workspace, id, disconnectBy: actor }: Errand): Promise<Client> {
    const { store, clock } = this.#context;
    const connection = this.#openIn(workspace).find((one) => one.id === id);
    if (!connection) throw notFound("client", id, "It may have gone already.");
    if (actor !== null) {
      await store.clients.recordDisconnect(connection.workspace.id, connection.label, {
        actor,
        now: clock.now(),
      });
      connection.end(new Refusal("disconnected", `Disconnected by ${actor}.`));
    }
    return connection.describe();
  }
}
