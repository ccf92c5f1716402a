import { Refusal, topic as topicSchema } from "@respool/contracts";
import {
  type Core,
  expiresAt,
  type Message,
  type MqttSessionRecord,
  type Outcome,
  OWN_QUEUE,
  parseFilter,
  parseInput,
  queueNamedBy,
  type SessionSubscription,
  SubscriptionTree,
} from "@respool/core";
import type { ClientConnection, Clock, DirectDelivery, Held, HeldDelivery, Reader } from "@respool/runtime";
import { addressed, takes } from "./addressing.ts";
import { MQTT_LIMITS } from "./limits.ts";
import type { Offer, Outbound } from "./outbound.ts";
import type { PacketWriter } from "./packet-writer.ts";

/** What the parts of a connected session have in common. */
export interface SessionParts {
  core: Core;
  clock: Clock;
  connection: ClientConnection;
  writer: PacketWriter;
  session: Pick<MqttSessionRecord, "id" | "holder" | "clientId" | "persistent">;
}

export function isShared(filter: string): boolean {
  return parseFilter(filter).kind === "share";
}

/**
 * Feeds a session's messages to its `Outbound`: from direct subscriptions, or from its own queue, those of its
 * `$share/` groups, and those that it names with `$queue/`.
 */
export class Subscriptions {
  readonly #parts: SessionParts;
  readonly #outbound: Outbound;
  readonly #byFilter = new Map<string, { subscription: SessionSubscription; end(): void }>();
  /** By `OWN_QUEUE`, or by filter. */
  readonly #readers = new Map<string, Reader>();
  /** The filters that feed its own queue. */
  #tree: SubscriptionTree<string> | null = null;
  #closed = false;

  constructor(parts: SessionParts, outbound: Outbound) {
    this.#parts = parts;
    this.#outbound = outbound;
  }

  get(filter: string): SessionSubscription | undefined {
    return this.#byFilter.get(filter)?.subscription;
  }

  /** Says for each whether it is new or replaces one (MQTT 5, 3.8.4), or why it is refused. */
  async add(subscriptions: readonly SessionSubscription[]): Promise<("new" | "replaced" | Refusal)[]> {
    const results: ("new" | "replaced" | Refusal)[] = [];
    for (const subscription of subscriptions) {
      const known = this.#byFilter.get(subscription.filter);
      try {
        const end = known?.end ?? (await this.#begin(subscription.filter));
        this.#byFilter.set(subscription.filter, { subscription, end });
        results.push(known ? "replaced" : "new");
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        results.push(error);
      }
    }
    if (!this.#parts.session.persistent && !subscriptions.some(({ filter }) => isShared(filter)))
      return results;
    for (const [key, queue] of await this.#save()) {
      if (key === OWN_QUEUE || this.#byFilter.has(key)) await this.#startReading(key, queue);
    }
    return results;
  }

  /** Says for each whether it existed. */
  async remove(filters: readonly string[]): Promise<boolean[]> {
    const existed = filters.map((filter) => {
      this.#byFilter.get(filter)?.end();
      return this.#byFilter.delete(filter);
    });
    if (existed.includes(true) && (this.#parts.session.persistent || filters.some(isShared)))
      await this.#save();
    return existed;
  }

  sendDirect({ message, expiresAt, subscriptions: matched }: DirectDelivery): void {
    const subscriptions = matched.map(({ pattern }) => this.get(pattern)).filter((one) => one !== undefined);
    if (subscriptions.length === 0) return;
    this.#outbound.offer([
      Object.assign(addressed(message, expiresAt, subscriptions), { source: null, settle: null }),
    ]);
  }

  /** MQTT lets a client that leaves in good order leave messages for its next connection, or for its group. */
  close(inGoodOrder: boolean): void {
    this.#closed = true;
    if (!inGoodOrder) return;
    for (const [key, reader] of this.#readers) {
      if (queueNamedBy(key) === null) void reader.close().catch(() => undefined);
    }
  }

  /** Returns what ends it. */
  async #begin(filter: string): Promise<() => void> {
    const { connection, session } = this.#parts;
    connection.authorise("messages:consume");
    parseInput(topicSchema, filter, "The topic filter");
    if (this.#byFilter.size >= MQTT_LIMITS.subscriptions) {
      const limit = `A session may have ${MQTT_LIMITS.subscriptions} subscriptions.`;
      throw new Refusal("too-large", `${limit} Use a wildcard.`);
    }
    const target = parseFilter(filter);
    if (target.kind === "queue") await this.#startReading(filter, target.name);
    if (target.kind !== "topics") return () => this.#stopReading(filter);
    if (session.persistent) {
      this.#tree ??= new SubscriptionTree();
      return this.#tree.insert(filter, filter, "mqtt");
    }
    const direct = connection.subscribe(filter, "mqtt", (message) => {
      const subscription = this.get(filter);
      return subscription !== undefined && takes(subscription, message, session.clientId);
    });
    return () => connection.unsubscribe(direct);
  }

  /** Returns the names of the session's queues by key. */
  async #save(): Promise<Map<string, string>> {
    const { core, clock, session } = this.#parts;
    // The session may be another connection's by now.
    if (this.#closed) return new Map();
    const subscriptions = [...this.#byFilter.values()].map(({ subscription }) => subscription);
    const leftGroups = [...this.#readers.keys()].filter((key) => isShared(key) && !this.#byFilter.has(key));
    return core.mqttSessions.subscribe(session, subscriptions, leftGroups, clock.now());
  }

  async #startReading(key: string, queue: string): Promise<void> {
    const { connection, session } = this.#parts;
    const prefetch = this.#outbound.window;
    const known = this.#readers.get(key);
    if (known) return known.regulate({ prefetch });
    const madeFor = key === OWN_QUEUE ? "session" : queueNamedBy(key) === null ? "group" : undefined;
    const reader: Reader = await connection.consume(queue, {
      prefetch,
      session: { persistent: session.persistent, madeFor },
      deliver: (deliveries) =>
        this.#outbound.offer(deliveries.flatMap((one) => this.#offer(key, reader, one))),
    });
    this.#readers.set(key, reader);
  }

  /** MQTT 5, 3.10.4: no message is added, and those under way are completed. */
  #stopReading(key: string): void {
    const reader = this.#readers.get(key);
    reader?.regulate({ prefetch: 0 });
    if (reader?.unsettled === 0) this.#closeReader(key, reader);
  }

  #closeReader(key: string, reader: Reader): void {
    this.#readers.delete(key);
    // Closing fails only with the store, and then the queue's turn lapses by itself.
    void reader.close().catch(() => undefined);
  }

  /** Apart from `#offer`, so that what is kept until the acknowledgement does not hold on to the body. */
  #settler(key: string, reader: Reader, held: Held): (outcome: Outcome) => Promise<boolean> {
    return (outcome) => {
      const settled = reader.settle(held, outcome);
      if (reader.prefetch === 0 && reader.unsettled === 0 && this.#readers.get(key) === reader) {
        this.#closeReader(key, reader);
        // A group that it has left kept its queue for these last messages.
        if (isShared(key)) this.#save().catch((error) => this.#parts.writer.fail(error));
      }
      return settled;
    };
  }

  /** The subscriptions by which a queue's message goes. Null if the client is not to have it. */
  #subscriptionsFor(key: string, message: Message): SessionSubscription[] | null {
    const filters = key === OWN_QUEUE ? [...(this.#tree?.match(message.topic).keys() ?? [])] : [key];
    const matched = filters.map((filter) => this.get(filter)).filter((one) => one !== undefined);
    if (key !== OWN_QUEUE || matched.length === 0) return matched;
    const taking = matched.filter((one) => takes(one, message, this.#parts.session.clientId));
    return taking.length > 0 ? taking : null;
  }

  #offer(key: string, reader: Reader, { entry, message, held }: HeldDelivery): Offer[] {
    const settle = this.#settler(key, reader, held);
    const subscriptions =
      this.#subscriptionsFor(key, message) ?? (this.#outbound.mustRepeat(entry.id) ? [] : null);
    if (subscriptions) {
      const { qos, retain, subscriptionIds } = addressed(message, null, subscriptions);
      return [
        { message, expiresAt: expiresAt(entry), qos, retain, subscriptionIds, source: entry.id, settle },
      ];
    }
    void settle({ kind: "delivered" });
    return [];
  }
}
