import { Refusal } from "@respool/contracts";
import {
  type Core,
  type FoundSession,
  holds,
  type MqttSessionRecord,
  type SessionName,
  sessionDueAt,
  sessionEndsAt,
} from "@respool/core";
import {
  type ClientConnection,
  type Clock,
  KeyedMutex,
  type Logger,
  type Meter,
  type Nodes,
  Rpc,
  type SyncTaskName,
  type Workspaces,
} from "@respool/runtime";
import type { PacketWriter } from "./packet-writer.ts";
import { MqttSession } from "./session.ts";
import { checkedWill, publishWill, type WillRequest } from "./will.ts";

const SWEEP_MS = 250;
const SESSIONS_PER_STEP = 100;
/** A node that does not answer takes two seconds of each, and is given up before they are spent. */
const MOST_REQUESTS = 30;
const BETWEEN_REQUESTS_MS = 500;

interface SessionRequest {
  clientId: string;
  cleanStart: boolean;
  /** Null is for ever. */
  expiryMs: number | null;
  will: WillRequest | null;
  receiveMaximum: number;
}

/** What client ids need of their node. */
interface ClientIdsHost {
  core: Core;
  clock: Clock;
  nodes: Nodes;
  workspaces: Workspaces;
  maxBodyBytes: number;
  startLoop(task: SyncTaskName, step: (meter: Meter) => Promise<number>): void;
}

function keyOf({ workspaceId, clientId }: SessionName): string {
  return `${workspaceId} ${clientId}`;
}

/** Who has each client id, and what happens when its connection has gone: its will, and its session's end. */
export class ClientIds {
  readonly #host: ClientIdsHost;
  readonly #logger: Logger;
  readonly #connected = new Map<string, MqttSession>();
  readonly #mutex = new KeyedMutex();
  /** Those that a fault of the store may have left under this node's name, with no connection. */
  readonly #unsaved = new Map<string, SessionName>();
  readonly #takeover: Rpc<SessionName, string | null>;

  constructor(host: ClientIdsHost, logger: Logger) {
    this.#host = host;
    this.#logger = logger;
    this.#takeover = new Rpc(host.nodes, "give way", (name) => this.#locked(name, () => this.#release(name)));
    host.startLoop({ name: "sessions of MQTT clients", unit: "sessions" }, async (meter) => {
      const done = await this.#sweep();
      meter.done += done;
      return done === SESSIONS_PER_STEP ? 0 : SWEEP_MS;
    });
  }

  /** End it with `disconnect`. If there is to be no session, it closes the connection. */
  async connect(
    connection: ClientConnection,
    writer: PacketWriter,
    request: SessionRequest,
  ): Promise<MqttSession> {
    const name = { workspaceId: connection.workspace.id, clientId: request.clientId };
    try {
      return await this.#locked(name, () => this.#open(name, connection, writer, request));
    } catch (error) {
      await connection.close();
      throw error;
    }
  }

  /** Resolves when its state is on disk, and a will without a delay is published. */
  async disconnect(session: MqttSession): Promise<void> {
    const { name } = session;
    try {
      await this.#orReleaseLater(name, () => session.leave());
    } finally {
      if (this.#connected.get(keyOf(name)) === session) this.#connected.delete(keyOf(name));
    }
    await this.#locked(name, () => this.#processDue(name));
  }

  async #open(
    name: SessionName,
    connection: ClientConnection,
    writer: PacketWriter,
    request: SessionRequest,
  ): Promise<MqttSession> {
    const { core, clock, maxBodyBytes } = this.#host;
    const will = request.will && checkedWill(connection, request.will, maxBodyBytes);
    await this.#authorise(connection, name);

    // A client whose session has lost messages must be told that it is gone.
    const keeps = (found: FoundSession): boolean =>
      !request.cleanStart && found.persistent && found.hasAllQueues;
    const { record, earlier } = await this.#take(name, { expiryMs: request.expiryMs, will }, keeps);
    const session = new MqttSession({ core, clock, connection, writer }, record, request.receiveMaximum);

    try {
      if (earlier) await session.resume(record.subscriptions, earlier.isSubscriber);
    } catch (error) {
      session.will = null;
      await this.#orReleaseLater(name, () => session.leave());
      throw error;
    }
    this.#connected.set(keyOf(name), session);
    return session;
  }

  /** MQTT 5, 3.1.4: the connection that has this client id is closed first, on whatever node. */
  async #take(
    name: SessionName,
    asked: Pick<MqttSessionRecord, "expiryMs" | "will">,
    keeps: (found: FoundSession) => boolean,
  ): Promise<{ record: MqttSessionRecord; earlier: FoundSession | null }> {
    const { core, nodes, clock } = this.#host;
    for (let requests = 0; requests < MOST_REQUESTS; requests += 1) {
      const holder = await this.#release(name);
      if (holder === null) {
        const earlier = await this.#processDue(name, keeps);
        const record = await this.#orReleaseLater(name, () =>
          core.mqttSessions.arrive({ ...name, ...asked, holder: nodes.id }, earlier),
        );
        if (record) return { record, earlier };
      } else {
        await this.#takeover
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
  async #release(name: SessionName): Promise<string | null> {
    const { core, nodes, clock } = this.#host;
    const key = keyOf(name);
    await this.#connected.get(key)?.closeForTakeover();
    const found = await core.mqttSessions.find(name);
    // With no connection: the store failed to take its leaving, or the answer to its arrival was lost.
    if (found?.holder === nodes.id) await core.mqttSessions.abandon(found, clock.now());
    this.#unsaved.delete(key);
    return found?.holder && found.holder !== nodes.id ? found.holder : null;
  }

  /** Taking a client id ends or reads what is kept under it, which a token that only publishes must not. */
  async #authorise(connection: ClientConnection, name: SessionName): Promise<void> {
    if (holds(connection.caller, connection.workspace.name, "messages:consume")) return;
    connection.authorise("messages:publish");
    const found = await this.#host.core.mqttSessions.find(name);
    if (found?.isSubscriber) connection.authorise("messages:consume");
  }

  /** Does what is due for a session, and ends one that a new connection does not keep. Returns it if it lives on. */
  async #processDue(
    name: SessionName,
    keeps: (found: FoundSession) => boolean = () => true,
  ): Promise<FoundSession | null> {
    const { core, clock, nodes, workspaces } = this.#host;
    const found = await core.mqttSessions.find(name);
    if (!found || found.holder !== null) return null;
    const now = clock.now();
    const ends = sessionEndsAt(found) <= now || !keeps(found);
    const { will } = found;
    if (will && (ends || sessionDueAt(found) <= now)) {
      // Every node sees that it is due, and a direct message has no idempotency key to stop a second copy.
      const held = { ...found, holder: nodes.id };
      return this.#orReleaseLater(name, async () => {
        if (!(await core.mqttSessions.holdForWill(found, held.holder))) return null;
        const { publisher } = await workspaces.open(found.workspace);
        await publishWill(this.#host, this.#logger, publisher, will);
        await (ends ? core.mqttSessions.end(held, now) : core.mqttSessions.forgetWill(held));
        return ends ? null : found;
      });
    }
    if (!ends) return found;
    await core.mqttSessions.end(found, now);
    return null;
  }

  async #orReleaseLater<Result>(name: SessionName, work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      this.#unsaved.set(keyOf(name), name);
      throw error;
    }
  }

  /** Publishes the wills and ends the sessions that are due, and says how many those were. */
  async #sweep(): Promise<number> {
    const { core, clock } = this.#host;
    for (const [key, name] of this.#unsaved)
      await this.#locked(
        name,
        async () => this.#unsaved.has(key) && !this.#connected.has(key) && this.#release(name),
      );
    const due = await core.mqttSessions.due(clock.now(), SESSIONS_PER_STEP);
    await Promise.all(due.map((name) => this.#locked(name, () => this.#processDue(name))));
    return due.length;
  }

  /** One thing at a time for each client id. */
  #locked<Result>(name: SessionName, work: () => Promise<Result>): Promise<Result> {
    return this.#mutex.run(keyOf(name), work);
  }
}
