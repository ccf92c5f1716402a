import { Refusal } from "@respool/contracts";
import type {
  MqttSessionRecord,
  RetainedMessage,
  RetainedOwed,
  SessionSubscription,
  Will,
} from "@respool/core";
import { PacketState, targetOf } from "@respool/core";
import type { ClientConnection } from "../clients/connection.ts";
import type { DirectDelivery } from "../direct/direct-subscriber.ts";
import { retainedPages } from "../retained/retained-pages.ts";
import { addressed, takes } from "./addressing.ts";
import { Inbound } from "./inbound.ts";
import { type Offer, Outbound } from "./outbound.ts";
import { type SessionParts, Subscriptions } from "./subscriptions.ts";

/** The most messages that a client has unacknowledged, whatever its Receive Maximum. */
const MOST_IN_FLIGHT = 500;

export interface SubscribeRequest extends SessionSubscription {
  /** MQTT 5, 3.8.3.1: when it gets the retained messages. */
  sendRetained: "always" | "if-new" | "never";
}

function retainedOffer({ message, expiresAt }: RetainedMessage, by: SessionSubscription[]): Offer {
  return { ...addressed(message, expiresAt, by), retain: true, source: message.topic, settle: null };
}

/** An MQTT session, for as long as one connection has it. */
export class MqttSession {
  readonly clientId: string;
  readonly inbound: Inbound;
  readonly outbound: Outbound;
  /** Whether it was there before this connection. */
  present = false;
  /** A DISCONNECT may change these two. */
  expiryMs: number | null;
  will: Will | null;
  /** It has sent a DISCONNECT that names no error. */
  saidGoodbye = false;
  readonly #parts: SessionParts;
  readonly #packets: PacketState;
  readonly #subscriptions: Subscriptions;
  #sendingRetained = false;
  #leaving: Promise<void> | null = null;

  constructor(parts: Omit<SessionParts, "session">, record: MqttSessionRecord, receiveMaximum: number) {
    const { context, connection, link } = parts;
    const { id, holder, clientId, persistent } = record;
    const window = Math.min(receiveMaximum, MOST_IN_FLIGHT);
    this.clientId = clientId;
    this.expiryMs = record.expiryMs;
    this.will = record.will;
    this.#parts = { ...parts, session: { id, holder, clientId, persistent } };
    this.#packets = new PacketState(record, context.store.sessions);
    this.inbound = new Inbound(connection, this.#packets);
    this.outbound = new Outbound(connection, link, this.#packets, context.clock, window);
    this.#subscriptions = new Subscriptions(this.#parts, this.outbound);
  }

  get connection(): ClientConnection {
    return this.#parts.connection;
  }

  /** Takes up what an earlier connection left. Nothing is sent before `outbound.start`. */
  async resume(subscriptions: readonly SessionSubscription[], queueKeys: readonly string[]): Promise<void> {
    const { context, connection } = this.#parts;
    this.present = true;
    for (const topic of this.outbound.earlierRetained) {
      const retained = await context.store.retained.read(
        connection.workspace.id,
        [topic],
        context.clock.now(),
      );
      if (retained.length === 0) this.outbound.abandon(topic);
      this.outbound.offer(retained.map((one) => retainedOffer(one, [])));
    }
    await this.#subscriptions.resume(subscriptions, queueKeys);
    this.sendRetained();
  }

  /** Says for each why it is refused, or null. The retained messages go when `sendRetained` is called. */
  async subscribe(requests: readonly SubscribeRequest[]): Promise<(Refusal | null)[]> {
    const packets = this.#packets;
    await this.inbound.caughtUp();
    // After a crash, too, it must be known which of a group's messages this member may have.
    if (requests.some(({ filter, qos }) => qos === 2 && targetOf(filter).kind === "share"))
      packets.isSaved = true;
    const results = await this.#subscriptions.add(requests.map(({ sendRetained: _, ...rest }) => rest));
    for (const [index, { filter, sendRetained }] of requests.entries()) {
      const result = results[index];
      if (result instanceof Refusal || targetOf(filter).kind !== "topics") continue;
      const wanted = sendRetained === "always" || (sendRetained === "if-new" && result === "new");
      if (!wanted) continue;
      packets.retainedOwed = [
        ...packets.retainedOwed.filter((owed) => owed.filter !== filter),
        { filter, after: "" },
      ];
    }
    if (packets.retainedOwed.length > 0) await packets.save();
    await this.connection.subscribed();
    return results.map((result) => (result instanceof Refusal ? result : null));
  }

  sendRetained(): void {
    if (!this.#sendingRetained) this.#sendRetained().catch((error) => this.#parts.link.fail(error));
  }

  /** Says for each whether it existed. */
  async unsubscribe(filters: readonly string[]): Promise<boolean[]> {
    await this.inbound.caughtUp();
    const removed = new Set(filters);
    this.#packets.retainedOwed = this.#packets.retainedOwed.filter(({ filter }) => !removed.has(filter));
    return this.#subscriptions.remove(filters);
  }

  sendDirect(delivery: DirectDelivery): void {
    this.#subscriptions.sendDirect(delivery);
  }

  /** For `Sessions`: another connection has come with its client id. */
  giveWay(): Promise<void> {
    if (!this.#leaving) this.#parts.link.takenOver();
    return this.leave();
  }

  /** For `Sessions`. Resolves when all that the connection did is on disk. */
  leave(): Promise<void> {
    const { context, connection, session } = this.#parts;
    this.#leaving ??= (async () => {
      // Asked for first, as closing gives all that the connection holds back to its queues.
      const { inDoubt } = this.outbound;
      const withheld =
        inDoubt.length > 0 &&
        context.store.sessions.withhold(session, this.expiryMs, inDoubt, context.clock.now());
      this.#subscriptions.close(this.saidGoodbye);
      this.outbound.close();
      await Promise.all([withheld, connection.close()]);
      const last = { expiryMs: this.expiryMs, will: this.will, packets: this.#packets.close() };
      await context.store.sessions.leave(session, last, context.clock.now());
    })();
    return this.#leaving;
  }

  async #sendRetained(): Promise<void> {
    const packets = this.#packets;
    this.#sendingRetained = true;
    for (let [owed] = packets.retainedOwed; owed; [owed] = packets.retainedOwed) {
      if ((await this.#sendOwed(owed)) === "closed") return;
      packets.retainedOwed = packets.retainedOwed.filter((other) => other !== owed);
      if (packets.retainedOwed.length === 0) await packets.save();
    }
    this.#sendingRetained = false;
  }

  /** A page at a time, as the client takes them. Each is offered as it is read, so none passes a newer message. */
  async #sendOwed(owed: RetainedOwed): Promise<"done" | "closed"> {
    const { context, connection } = this.#parts;
    for await (const page of retainedPages(context, connection.workspace.id, owed)) {
      const subscription = this.#subscriptions.get(owed.filter);
      if (!subscription) break;
      const taken = page.filter(({ message }) => takes(subscription, message, this.clientId));
      this.outbound.offer(
        taken.map((one) => ({
          ...retainedOffer(one, [subscription]),
          onNumbered: () => {
            owed.after = one.message.topic;
          },
        })),
      );
      if (!(await this.outbound.room())) return "closed";
    }
    return "done";
  }
}
