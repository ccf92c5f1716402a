import { Refusal } from "@respool/contracts";
import type { Arrival, FoundSession } from "@respool/core";
import { holds, type MqttSessionRecord, queueNeeds, sessionDueAt, sessionEndsAt } from "@respool/core";
import { Loop } from "../background/loop.ts";
import type { Clients, ConnectRequest } from "../clients/clients.ts";
import type { ClientConnection } from "../clients/connection.ts";
import type { Context } from "../context.ts";
import { Rpc } from "../nodes/rpc.ts";
import type { Workspaces } from "../workspaces/workspaces.ts";
import { MqttSession } from "./mqtt-session.ts";
import type { SessionLink } from "./session-link.ts";
import { checkedWill, publishWill, type WillRequest } from "./will.ts";

const SWEEP_MS = 250;
const SESSIONS_PER_STEP = 100;
/** A node that does not answer takes two seconds of each, and is given up before they are spent. */
const MOST_REQUESTS = 30;
const BETWEEN_REQUESTS_MS = 500;

type SessionName = Pick<FoundSession, "workspaceId" | "clientId">;

export interface SessionRequest extends Omit<ConnectRequest, "link"> {
  clientId: string;
  cleanStart: boolean;
  /** Null is for ever. */
  expiryMs: number | null;
  will: WillRequest | null;
  receiveMaximum: number;
  link: SessionLink;
}

function keyOf(workspaceId: number, clientId: string): string {
  return `${workspaceId} ${clientId}`;
}

/** A session whose queue a person has deleted has lost messages, and the client must be told that it is gone. */
function isWhole(session: FoundSession): boolean {
  const filters = session.subscriptions.map(({ filter }) => filter);
  return queueNeeds(session, filters, false).every(({ key }) => session.queueKeys.includes(key));
}

/** The MQTT sessions: who has each client id, and what happens when its connection has gone. */
export class Sessions {
  /** Publishes the wills and ends the sessions that are due. */
  readonly sweep: Loop;
  readonly #context: Context;
  readonly #workspaces: Workspaces;
  readonly #clients: Clients;
  readonly #connected = new Map<string, MqttSession>();
  readonly #turns = new Map<string, Promise<unknown>>();
  /** Those that a fault of the store may have left under this node's name, with no connection. */
  readonly #unsaved = new Map<string, SessionName>();
  readonly #giveWay: Rpc<SessionName, string | null>;

  constructor(context: Context, workspaces: Workspaces, clients: Clients) {
    this.#context = context;
    this.#workspaces = workspaces;
    this.#clients = clients;
    this.#giveWay = new Rpc(context.nodes, "give way", (name) =>
      this.#inTurn(keyOf(name.workspaceId, name.clientId), () => this.#letGo(name)),
    );
    this.sweep = new Loop({ name: "sessions of MQTT clients", unit: "sessions" }, context, () =>
      this.#sweep(),
    );
  }

  /** End it with `disconnect`. */
  async connect(request: SessionRequest): Promise<MqttSession> {
    const { caller, workspace, peer, overrides, link } = request;
    let session: MqttSession | undefined;
    const connection = await this.#clients.connect({
      caller,
      workspace,
      peer,
      overrides,
      link: {
        pauseReading: (paused) => link.pauseReading(paused),
        end: (why) => link.end(why),
        sendDirect: (delivery) => session?.sendDirect(delivery),
      },
    });
    try {
      session = await this.#inTurn(keyOf(connection.workspace.id, request.clientId), () =>
        this.#open(connection, request),
      );
      return session;
    } catch (error) {
      await connection.close();
      throw error;
    }
  }

  /** Resolves when its state is on disk, and a will without a delay is published. */
  async disconnect(session: MqttSession): Promise<void> {
    const { connection, clientId } = session;
    const key = keyOf(connection.workspace.id, clientId);
    try {
      await this.#orLetGoLater({ workspaceId: connection.workspace.id, clientId }, () => session.leave());
    } finally {
      if (this.#connected.get(key) === session) this.#connected.delete(key);
    }
    await this.#inTurn(key, () => this.#conclude(connection.workspace.id, clientId));
  }

  async #open(connection: ClientConnection, request: SessionRequest): Promise<MqttSession> {
    const context = this.#context;
    const { clientId, expiryMs, link } = request;
    const workspaceId = connection.workspace.id;
    const key = keyOf(workspaceId, clientId);
    const will = request.will && checkedWill(context, connection, request.will);
    await this.#authorise(connection, clientId);

    const keeps = (found: FoundSession): boolean => !request.cleanStart && found.persistent && isWhole(found);
    const { record, earlier } = await this.#take({ workspaceId, clientId, expiryMs, will }, keeps);
    const session = new MqttSession({ context, connection, link }, record, request.receiveMaximum);

    try {
      if (earlier) await session.resume(record.subscriptions, earlier.queueKeys);
    } catch (error) {
      session.will = null;
      await this.#orLetGoLater(record, () => session.leave());
      throw error;
    }
    this.#connected.set(key, session);
    return session;
  }

  /** MQTT 5, 3.1.4: the connection that has this client id is closed first, on whatever node. */
  async #take(
    arrival: Omit<Arrival, "holder">,
    keeps: (found: FoundSession) => boolean,
  ): Promise<{ record: MqttSessionRecord; earlier: FoundSession | null }> {
    const { store, nodes, clock } = this.#context;
    const name = { workspaceId: arrival.workspaceId, clientId: arrival.clientId };
    for (let requests = 0; requests < MOST_REQUESTS; requests += 1) {
      const holder = await this.#letGo(name);
      if (holder === null) {
        const earlier = await this.#conclude(name.workspaceId, name.clientId, keeps);
        const record = await this.#orLetGoLater(name, () =>
          store.sessions.arrive({ ...arrival, holder: nodes.id }, earlier),
        );
        if (record) return { record, earlier };
      } else {
        await this.#giveWay
          .call(holder, name)
          .catch(() => new Promise((resolve) => clock.after(BETWEEN_REQUESTS_MS, () => resolve(null))));
      }
    }
    throw new Refusal(
      "unavailable",
      "Another node has this client id, and does not give it up. Connect again.",
    );
  }

  /** Ends this node's hold on a session. Says which other node has it, if one does. */
  async #letGo({ workspaceId, clientId }: SessionName): Promise<string | null> {
    const { store, nodes, clock } = this.#context;
    const key = keyOf(workspaceId, clientId);
    await this.#connected.get(key)?.giveWay();
    const found = await store.sessions.find(workspaceId, clientId);
    // With no connection: the store failed to take its leaving, or the answer to its arrival was lost.
    if (found?.holder === nodes.id) await store.sessions.abandon(found, clock.now());
    this.#unsaved.delete(key);
    return found?.holder && found.holder !== nodes.id ? found.holder : null;
  }

  /** Taking a client id ends or reads what is kept under it, which a token that only publishes must not. */
  async #authorise(connection: ClientConnection, clientId: string): Promise<void> {
    const { caller, workspace } = connection;
    if (holds(caller, workspace.name, "messages:consume")) return;
    connection.authorise("messages:publish");
    const found = await this.#context.store.sessions.find(workspace.id, clientId);
    if (found && found.subscriptions.length + found.queueKeys.length > 0)
      connection.authorise("messages:consume");
  }

  /** Does what is due for a session, and ends one that a new connection does not keep. Returns it if it lives on. */
  async #conclude(
    workspaceId: number,
    clientId: string,
    keeps: (found: FoundSession) => boolean = () => true,
  ): Promise<FoundSession | null> {
    const { store, clock, nodes } = this.#context;
    const found = await store.sessions.find(workspaceId, clientId);
    if (!found || found.holder !== null) return null;
    const now = clock.now();
    const ends = sessionEndsAt(found) <= now || !keeps(found);
    const { will } = found;
    if (will && (ends || sessionDueAt(found) <= now)) {
      // Every node sees that it is due, and a direct message has no idempotency key to stop a second copy.
      const held = { ...found, holder: nodes.id };
      return this.#orLetGoLater(found, async () => {
        if (!(await store.sessions.holdForWill(found, held.holder))) return null;
        await publishWill(this.#context, await this.#workspaces.open(found.workspace), will);
        await (ends ? store.sessions.end(held, now) : store.sessions.forgetWill(held));
        return ends ? null : found;
      });
    }
    if (!ends) return found;
    await store.sessions.end(found, now);
    return null;
  }

  async #orLetGoLater<Result>(
    { workspaceId, clientId }: SessionName,
    work: () => Promise<Result>,
  ): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      this.#unsaved.set(keyOf(workspaceId, clientId), { workspaceId, clientId });
      throw error;
    }
  }

  async #sweep(): Promise<number> {
    const { store, clock } = this.#context;
    for (const [key, name] of this.#unsaved)
      await this.#inTurn(
        key,
        async () => this.#unsaved.has(key) && !this.#connected.has(key) && this.#letGo(name),
      );
    const due = await store.sessions.due(clock.now(), SESSIONS_PER_STEP);
    await Promise.all(
      due.map(({ workspaceId, clientId }) =>
        this.#inTurn(keyOf(workspaceId, clientId), () => this.#conclude(workspaceId, clientId)),
      ),
    );
    this.sweep.meter.done += due.length;
    return due.length === SESSIONS_PER_STEP ? 0 : SWEEP_MS;
  }

  /** One thing at a time for each client id. */
  #inTurn<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const turn = (this.#turns.get(key) ?? Promise.resolve()).then(work, work);
    const forget = (): void => {
      if (this.#turns.get(key) === turn) this.#turns.delete(key);
    };
    turn.then(forget, forget);
    this.#turns.set(key, turn);
    return turn;
  }
}
