import { Refusal } from "@respool/contracts";
import {
  type At,
  type MqttSessionRecord,
  parseFilter,
  type RetainedMessage,
  type RetainedOwed,
  type SessionName,
  type SessionSubscription,
  type Will,
} from "@respool/core";
import { addressed, takes } from "./addressing.ts";
import { Fields } from "./codec/fields.ts";
import { type Frame, PACKET } from "./codec/framer.ts";
import { expiryMsOf } from "./codec/properties.ts";
import { readDisconnect, readSubscribe, readUnsubscribe } from "./codec/read-packets.ts";
import { Inbound } from "./inbound.ts";
import { MQTT_LIMITS } from "./limits.ts";
import { type Offer, Outbound } from "./outbound.ts";
import { PacketState } from "./packet-state.ts";
import { malformed, protocolError, REASON, reasonFor, Violation } from "./reason-codes.ts";
import { isShared, type SessionParts, Subscriptions } from "./subscriptions.ts";

/** The next packet waits for one that returns a promise. */
type Handler = (session: MqttSession, fields: Fields, flags: number) => Promise<void> | void;

/** By packet type, with the flags that it must have (MQTT 5, 2.1.2 and 2.1.3). */
const HANDLERS = new Map<number, { flags: number | "own"; handle: Handler }>([
  [
    PACKET.publish,
    { flags: "own", handle: ({ inbound }, fields, flags) => inbound.onPublish(fields, flags) },
  ],
  [PACKET.pubrel, { flags: 2, handle: ({ inbound }, fields) => inbound.onPubrel(fields) }],
  [PACKET.puback, { flags: 0, handle: ({ outbound }, fields) => outbound.onAck(fields, 1) }],
  [PACKET.pubrec, { flags: 0, handle: ({ outbound }, fields) => outbound.onAck(fields, 2) }],
  [PACKET.pubcomp, { flags: 0, handle: ({ outbound }, fields) => outbound.onPubcomp(fields) }],
  [PACKET.subscribe, { flags: 2, handle: (session, fields) => session.onSubscribe(fields) }],
  [PACKET.unsubscribe, { flags: 2, handle: (session, fields) => session.onUnsubscribe(fields) }],
  [PACKET.pingreq, { flags: 0, handle: (session, fields) => session.onPingreq(fields) }],
  [PACKET.disconnect, { flags: 0, handle: (session, fields) => session.onDisconnect(fields) }],
]);

function retainedOffer({ message, expiresAt }: RetainedMessage, by: SessionSubscription[]): Offer {
  return { ...addressed(message, expiresAt, by), retain: true, source: message.topic, settle: null };
}

/** An MQTT session, for as long as one connection has it. */
export class MqttSession {
  readonly name: SessionName;
  readonly inbound: Inbound;
  readonly outbound: Outbound;
  readonly subscriptions: Subscriptions;
  /** Whether it was there before this connection. */
  present = false;
  will: Will | null;
  readonly #parts: SessionParts;
  readonly #packets: PacketState;
  #expiryMs: number | null;
  /** It has sent a DISCONNECT that names no error. */
  #leftNormally = false;
  #sendingRetained = false;
  #leaving: Promise<void> | null = null;

  constructor(parts: Omit<SessionParts, "session">, record: MqttSessionRecord, receiveMaximum: number) {
    const { core, clock, connection, writer } = parts;
    const { id, holder, clientId, persistent } = record;
    const window = Math.min(receiveMaximum, MQTT_LIMITS.inFlight);
    this.name = { workspaceId: record.workspaceId, clientId };
    this.will = record.will;
    this.#expiryMs = record.expiryMs;
    this.#parts = { ...parts, session: { id, holder, clientId, persistent } };
    this.#packets = new PacketState(record, core.mqttSessions);
    this.inbound = new Inbound(connection, writer, this.#packets, clientId);
    this.outbound = new Outbound(connection, writer, this.#packets, clock, window);
    this.subscriptions = new Subscriptions(this.#parts, this.outbound);
  }

  /** Takes up what an earlier connection left. Nothing is sent before `outbound.start`. */
  async resume(subscriptions: readonly SessionSubscription[], isSubscriber: boolean): Promise<void> {
    this.present = true;
    for (const topic of this.outbound.earlierRetained) {
      const retained = await this.#parts.core.retained.read(this.#at(), [topic]);
      if (retained.length === 0) this.outbound.abandon(topic);
      this.outbound.offer(retained.map((one) => retainedOffer(one, [])));
    }
    // A named queue that has gone meanwhile is left out, or the client could never connect again.
    if (isSubscriber) await this.subscriptions.add(subscriptions);
    this.#startRetained();
  }

  handle({ type, flags, body }: Frame): Promise<void> | void {
    const handler = HANDLERS.get(type);
    if (type === 0) throw malformed("The packet type 0 is reserved.");
    if (!handler) throw protocolError(`A connected client cannot send a packet of type ${type}.`);
    if (handler.flags !== "own" && handler.flags !== flags)
      throw malformed("The packet's reserved flags are wrong.");
    return handler.handle(this, new Fields(body), flags);
  }

  async onSubscribe(fields: Fields): Promise<void> {
    const { connection, writer } = this.#parts;
    const packets = this.#packets;
    const { packetId, requests } = readSubscribe(fields, writer.version);
    await this.inbound.caughtUp();
    // After a crash, too, it must be known which of a group's messages this member may have.
    if (requests.some(({ filter, qos }) => qos === 2 && isShared(filter))) packets.isSaved = true;
    const results = await this.subscriptions.add(requests.map(({ sendRetained: _, ...rest }) => rest));
    for (const [index, { filter, sendRetained }] of requests.entries()) {
      const result = results[index];
      if (result instanceof Refusal || parseFilter(filter).kind !== "topics") continue;
      const wanted = sendRetained === "always" || (sendRetained === "if-new" && result === "new");
      if (!wanted) continue;
      packets.retainedOwed = [
        ...packets.retainedOwed.filter((owed) => owed.filter !== filter),
        { filter, after: "" },
      ];
    }
    if (packets.retainedOwed.length > 0) await packets.save();
    await connection.subscribed();
    const granted = requests.map(({ qos }, index) => {
      const result = results[index];
      if (!(result instanceof Refusal)) return qos;
      return writer.version === 5 ? reasonFor(result, "suback") : REASON.unspecified;
    });
    const refusal = results.find((result) => result instanceof Refusal);
    writer.explain({ cmd: "suback", messageId: packetId, granted }, refusal?.message);
    this.#startRetained();
  }

  async onUnsubscribe(fields: Fields): Promise<void> {
    const { writer } = this.#parts;
    const { packetId, filters } = readUnsubscribe(fields, writer.version);
    await this.inbound.caughtUp();
    const removed = new Set(filters);
    this.#packets.retainedOwed = this.#packets.retainedOwed.filter(({ filter }) => !removed.has(filter));
    const existed = await this.subscriptions.remove(filters);
    const granted = existed.map((did) => (did ? REASON.success : REASON.noSubscriptionExisted));
    writer.write({ cmd: "unsuback", messageId: packetId, granted });
  }

  onPingreq(fields: Fields): void {
    fields.end();
    this.#parts.writer.write({ cmd: "pingresp" });
  }

  onDisconnect(fields: Fields): void {
    const { writer } = this.#parts;
    const { reasonCode, properties } = readDisconnect(fields, writer.version);
    if (properties.sessionExpiry !== undefined) {
      // MQTT 5, 3.14.2.2.2.
      if (this.#expiryMs === 0 && properties.sessionExpiry !== 0)
        throw protocolError("A session that was to end with its connection cannot be given an expiry now.");
      this.#expiryMs = expiryMsOf(properties.sessionExpiry);
    }
    // MQTT 5, 3.14.4: only a normal disconnection takes the will back.
    this.#leftNormally = reasonCode === REASON.success;
    if (this.#leftNormally) this.will = null;
    writer.end();
  }

  /** Another connection has come with its client id. */
  closeForTakeover(): Promise<void> {
    if (!this.#leaving)
      this.#parts.writer.fail(new Violation(REASON.takenOver, "Another connection has this client id now."));
    return this.leave();
  }

  /** Resolves when all that the connection did is on disk. */
  leave(): Promise<void> {
    const { core, clock, connection, session } = this.#parts;
    this.#leaving ??= (async () => {
      // Asked for first, as closing gives all that the connection holds back to its queues.
      const { inDoubt } = this.outbound;
      const withheld =
        inDoubt.length > 0 && core.mqttSessions.withhold(session, this.#expiryMs, inDoubt, clock.now());
      this.subscriptions.close(this.#leftNormally);
      this.outbound.close();
      await Promise.all([withheld, connection.close()]);
      const last = { expiryMs: this.#expiryMs, will: this.will, packets: this.#packets.close() };
      await core.mqttSessions.leave(session, last, clock.now());
    })();
    return this.#leaving;
  }

  #at(): At {
    return { workspaceId: this.name.workspaceId, now: this.#parts.clock.now() };
  }

  #startRetained(): void {
    if (!this.#sendingRetained) this.#sendRetained().catch((error) => this.#parts.writer.fail(error));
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
    for (let after = owed.after; ; ) {
      const { messages, next } = await this.#parts.core.retained.page(this.#at(), owed.filter, after);
      const subscription = this.subscriptions.get(owed.filter);
      if (!subscription) return "done";
      const taken = messages.filter(({ message }) => takes(subscription, message, this.name.clientId));
      this.outbound.offer(
        taken.map((one) => ({
          ...retainedOffer(one, [subscription]),
          onNumbered: () => {
            owed.after = one.message.topic;
          },
        })),
      );
      if (!(await this.outbound.room())) return "closed";
      if (next === null) return "done";
      after = next;
      // Lets other sockets be served during a long scan.
      await new Promise(setImmediate);
    }
  }
}
