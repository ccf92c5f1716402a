import { Refusal } from "@respool/contracts";
import type { Publication } from "@respool/core";
import type { ClientConnection } from "@respool/runtime";
import type { Fields } from "./codec/fields.ts";
import { type ApplicationMessage, RELEASE_CODES, readAck, readPublish } from "./codec/read-packets.ts";
import { MQTT_LIMITS } from "./limits.ts";
import type { PacketState } from "./packet-state.ts";
import type { PacketWriter } from "./packet-writer.ts";
import { checkTopics, publicationOf } from "./publication.ts";
import { protocolError, REASON, reasonFor, Violation } from "./reason-codes.ts";

interface Turn {
  act: (() => void) | null;
  next: Turn | null;
}

/** Acknowledgements go in the order of the publishes (MQTT 5, 4.6), also when a later one is refused sooner. */
class InOrder {
  #first: Turn | null = null;
  #last: Turn | null = null;

  /** Takes the next turn. What is given to the function returned runs when all earlier turns have. */
  reserve(): (act: () => void) => void {
    const turn: Turn = { act: null, next: null };
    if (this.#first && this.#last) this.#last.next = turn;
    else this.#first = turn;
    this.#last = turn;
    return (act) => {
      turn.act = act;
      while (this.#first?.act) {
        const { act: due, next } = this.#first;
        // One turn that has reached the old generation would otherwise keep all later ones from being collected.
        this.#first.next = null;
        this.#first = next;
        due();
      }
    };
  }
}

/** Stores what a session's client publishes, and acknowledges it once it is on disk. */
export class Inbound {
  readonly #connection: ClientConnection;
  readonly #writer: PacketWriter;
  readonly #packets: PacketState;
  readonly #clientId: string;
  readonly #acks = new InOrder();
  /** The topics that the client has given an alias, by alias. */
  readonly #aliases: string[] = [];
  /** By packet id, the QoS 2 publishes that are on their way to the disk. */
  readonly #storing = new Map<number, Promise<void>>();
  readonly #fail = (error: unknown): void => this.#writer.fail(error);
  #last: Promise<unknown> | null = null;
  #mayWaitForRoom = 0;

  constructor(connection: ClientConnection, writer: PacketWriter, packets: PacketState, clientId: string) {
    this.#connection = connection;
    this.#writer = writer;
    this.#packets = packets;
    this.#clientId = clientId;
  }

  onPublish(fields: Fields, flags: number): void {
    const writer = this.#writer;
    const message = readPublish(fields, writer.version, flags);
    const { qos, packetId } = message;
    message.topic = this.#resolveAlias(message);
    checkTopics(message);
    if (qos === 2 && writer.version === 5) this.#checkReceiveMaximum(packetId);

    const stored = this.#store(message, packetId);
    if (qos === 0) {
      stored.catch(this.#fail);
      return;
    }
    const cmd = qos === 1 ? "puback" : "pubrec";
    const inTurn = this.#acks.reserve();
    stored.then(
      () => inTurn(() => writer.ack(cmd, packetId)),
      (error) =>
        inTurn(() => {
          // MQTT 3.1.1, 3.3.5: the choice is between confirming what was not stored, and closing.
          if (writer.version === 4 || !(error instanceof Refusal) || error.code === "unavailable")
            writer.fail(error);
          else
            writer.explain(
              { cmd, messageId: packetId, reasonCode: reasonFor(error, "puback") },
              error.message,
            );
        }),
    );
  }

  /** PUBCOMP goes when the packet id is free on disk too. */
  onPubrel(fields: Fields): void {
    const { packetId } = readAck(fields, this.#writer.version, RELEASE_CODES);
    const reasonCode = this.#packets.received.delete(packetId) ? REASON.success : REASON.packetIdNotFound;
    this.#packets.save().then(() => this.#writer.ack("pubcomp", packetId, reasonCode), this.#fail);
  }

  /** Waits for the publishes so far, unless one may be waiting for room that only this client can make. */
  async caughtUp(): Promise<void> {
    if (this.#mayWaitForRoom === 0) await Promise.allSettled([this.#last]);
  }

  /** MQTT 5, 3.3.2.3.4. */
  #resolveAlias({ topic, properties: { topicAlias } }: ApplicationMessage): string {
    if (topicAlias === undefined) return topic;
    if (topicAlias === 0 || topicAlias > MQTT_LIMITS.topicAliases)
      throw new Violation(REASON.aliasInvalid, `A Topic Alias is from 1 to ${MQTT_LIMITS.topicAliases}.`);
    if (topic !== "") this.#aliases[topicAlias] = topic;
    const known = this.#aliases[topicAlias];
    if (known === undefined) throw protocolError(`The Topic Alias ${topicAlias} has no topic yet.`);
    return known;
  }

  /** MQTT 5, 4.9. Too many at QoS 1 are slowed instead, by not reading: mqtt.js, for one, ignores the limit. */
  #checkReceiveMaximum(packetId: number): void {
    const { received } = this.#packets;
    const { receiveMaximum } = MQTT_LIMITS;
    if (received.size - (received.has(packetId) ? 1 : 0) >= receiveMaximum)
      throw new Violation(REASON.receiveMaximumExceeded, `The Receive Maximum is ${receiveMaximum}.`);
  }

  #store(message: ApplicationMessage, packetId: number): Promise<unknown> {
    // MQTT 3.1.1 has no way to refuse a message.
    const waitForRoom = this.#writer.version === 4 && message.qos > 0;
    let publication: Publication;
    try {
      publication = publicationOf(message, this.#clientId);
    } catch (error) {
      return Promise.reject(error);
    }
    if (message.qos < 2) return this.#publish(publication, waitForRoom);
    // MQTT 5, 4.3.3: until its PUBREL, a packet id stands for one message, however often that is sent.
    if (this.#packets.received.get(packetId) === null) return Promise.resolve();
    const storing = this.#storing.get(packetId) ?? this.#publishOnce(packetId, publication, waitForRoom);
    this.#storing.set(packetId, storing);
    return storing;
  }

  #publish(publication: Publication, waitForRoom: boolean): Promise<unknown> {
    const published = this.#connection.publish([publication], { waitForRoom });
    if (waitForRoom) this.#mayWaitForRoom += 1;
    const done = (): void => {
      if (waitForRoom) this.#mayWaitForRoom -= 1;
      if (this.#last === published) this.#last = null;
    };
    published.then(done, done);
    this.#last = published;
    return published;
  }

  async #publishOnce(packetId: number, publication: Publication, waitForRoom: boolean): Promise<void> {
    const packets = this.#packets;
    const serial = packets.received.get(packetId) ?? packets.newSerial();
    packets.received.set(packetId, serial);
    // The serial is on disk no later than the message, so a repeat after a crash gets the same key.
    if (packets.persistent) publication.idempotencyKey = `mqtt ${packets.sessionId} ${serial}`;
    try {
      await Promise.all([packets.save(), this.#publish(publication, waitForRoom)]);
      if (packets.received.get(packetId) === serial) packets.received.set(packetId, null);
    } catch (error) {
      if (error instanceof Refusal && error.code !== "unavailable") packets.received.delete(packetId);
      throw error;
    } finally {
      this.#storing.delete(packetId);
    }
  }
}
