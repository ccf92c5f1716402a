import { Refusal } from "@respool/contracts";
import { hasWildcard, type Message, type Qos } from "@respool/core";
import type { Logger } from "@respool/runtime";
import mqttPacket, { type IPublishPacket, type Packet, type UserProperties } from "mqtt-packet";
import type { Wire } from "../wire/wire.ts";
import type { Properties, Version } from "./codec/properties.ts";
import { MQTT_LIMITS } from "./limits.ts";
import { REASON, RETURN_CODES, reasonFor, Violation } from "./reason-codes.ts";

// Its cache is a buffer for each of 65,536 numbers, which is several megabytes in a server that has no MQTT client.
(mqttPacket.writeToStream as { cacheNumbers: boolean }).cacheNumbers = false;

const MOST_STRING_BYTES = 65_535;
const MOST_REASON_CHARACTERS = 1_000;
const LARGEST_PACKET_BYTES = 2 ** 28 - 1;

/** A message as one subscriber gets it. */
export interface Addressed {
  message: Omit<Message, "id" | "sentToQueueId">;
  expiresAt: number | null;
  qos: Qos;
  retain: boolean;
  subscriptionIds: number[];
}

/** Why a message was not sent. */
type Unsendable = { reason: "too-large" | "refused"; error: string } | { reason: "closed" };

type Explained = Extract<
  Packet,
  { cmd: "connack" | "puback" | "pubrec" | "pubrel" | "pubcomp" | "suback" | "unsuback" | "disconnect" }
>;

/** MQTT 5, 1.5.4. A message from another protocol may have any text. */
function fitsString(text: string): boolean {
  return (
    !text.includes("\0") &&
    (text.length * 3 <= MOST_STRING_BYTES || Buffer.byteLength(text) <= MOST_STRING_BYTES)
  );
}

function messageProperties(addressed: Addressed, now: number): NonNullable<IPublishPacket["properties"]> {
  const { message, expiresAt, subscriptionIds } = addressed;
  const { payloadFormat, responseTopic, correlationBase64 } = message.properties.mqtt ?? {};
  // mqtt-packet writes an array of objects one after the other, which keeps their order (MQTT 5, 3.3.2.3.7).
  const pairs = message.headers.map(([name, value]) => ({ [name]: value }));
  const { traceparent } = message.properties;
  if (traceparent && !pairs.some((pair) => "traceparent" in pair)) pairs.push({ traceparent });
  return {
    payloadFormatIndicator: payloadFormat === undefined ? undefined : payloadFormat === 1,
    // MQTT 5, 3.3.2.3.3: less the time that it has waited.
    messageExpiryInterval:
      expiresAt === null
        ? undefined
        : Math.min(Math.max(Math.ceil((expiresAt - now) / 1_000), 1), 2 ** 32 - 1),
    contentType: message.contentType ?? undefined,
    responseTopic,
    correlationData: correlationBase64 === undefined ? undefined : Buffer.from(correlationBase64, "base64"),
    // Given an empty list, mqtt-packet writes no packet at all.
    userProperties: pairs.length > 0 ? (pairs as unknown as UserProperties) : undefined,
    subscriptionIdentifier: subscriptionIds.length > 0 ? subscriptionIds : undefined,
  };
}

/** Writes the server's packets in the client's version, and within the limits that it gave. */
export class PacketWriter {
  version: Version = 4;
  /** The CONNACK has gone, so a fault is told by DISCONNECT. */
  isAccepted = false;
  /** The server has ended the connection. Nothing more is read. */
  hasEnded = false;
  readonly #wire: Wire;
  readonly #logger: Logger;
  #mostBytes = LARGEST_PACKET_BYTES;
  #wantsReasons = true;
  #mostAliases = 0;
  #aliases: Map<string, number> | null = null;

  constructor(wire: Wire, logger: Logger) {
    this.#wire = wire;
    this.#logger = logger;
  }

  /** Takes the properties of CONNECT. */
  applyLimits({ maximumPacketSize, requestProblemInformation, topicAliasMaximum = 0 }: Properties): void {
    this.#mostBytes = maximumPacketSize ?? LARGEST_PACKET_BYTES;
    this.#wantsReasons = requestProblemInformation !== 0;
    this.#mostAliases = Math.min(topicAliasMaximum, MQTT_LIMITS.topicAliases);
  }

  /** False if it is too large for the client, and so was not sent (MQTT 5, 3.1.2.11.4). */
  write(packet: Packet): boolean {
    const bytes = mqttPacket.generate(packet, { protocolVersion: this.version });
    if (bytes.length <= this.#mostBytes) this.#wire.write(bytes);
    return bytes.length <= this.#mostBytes;
  }

  /** Adds a Reason String, if the client takes one here (MQTT 5, 3.1.2.11.7) and the packet has room. */
  explain(packet: Explained, reason: string | undefined): void {
    const isWanted = this.#wantsReasons || packet.cmd === "connack" || packet.cmd === "disconnect";
    const reasonString = reason?.slice(0, MOST_REASON_CHARACTERS).replaceAll("\0", " ");
    if (
      this.version === 5 &&
      isWanted &&
      reasonString &&
      this.write({ ...packet, properties: { reasonString } })
    )
      return;
    this.write(packet);
  }

  /** MQTT 5, 4.13: closes the connection, and says why where the client's version has a way. */
  fail(error: unknown): void {
    const isExpected = error instanceof Refusal || error instanceof Violation;
    if (!isExpected)
      this.#logger.error({ err: error, address: this.#wire.address }, "An MQTT connection failed");
    const reason = isExpected ? error.message : "The server failed. Its log says how.";
    if (!this.isAccepted) {
      const reasonCode = reasonFor(error, "connack");
      const returnCode = RETURN_CODES[reasonCode];
      if (this.version === 5 || returnCode !== undefined)
        this.explain({ cmd: "connack", sessionPresent: false, reasonCode, returnCode }, reason);
    } else if (this.version === 5) {
      this.explain({ cmd: "disconnect", reasonCode: reasonFor(error, "disconnect") }, reason);
    }
    this.end();
  }

  /** Closes it without a word. */
  end(): void {
    this.hasEnded = true;
    this.#wire.end();
  }

  ack(
    cmd: "puback" | "pubrec" | "pubrel" | "pubcomp",
    messageId: number,
    reasonCode: number = REASON.success,
  ): void {
    this.write({ cmd, messageId, reasonCode });
  }

  /** The packet id is 0 at QoS 0. */
  publish(addressed: Addressed, messageId: number, dup: boolean, now: number): Unsendable | null {
    if (!this.#wire.isOpen) return { reason: "closed" };
    const { message, qos, retain } = addressed;
    const { topic, body: payload, headers, contentType } = message;
    // MQTT 5, 3.3.2.1. A client would close the connection, and get the same message after each reconnect.
    if (hasWildcard(topic))
      return { reason: "refused", error: "MQTT cannot carry a topic with + or # in it" };
    const packet: IPublishPacket = { cmd: "publish", topic, payload, qos, retain, dup, messageId };
    if (this.version === 5) {
      if (!fitsString(contentType ?? "") || !headers.every((pair) => pair.every(fitsString)))
        return { reason: "refused", error: "MQTT cannot carry a header with a NUL character, or of 64 KB" };
      packet.properties = messageProperties(addressed, now);
    }
    if (this.#writeWithAlias(packet) || this.write(packet)) return null;
    return { reason: "too-large", error: `The client takes packets of at most ${this.#mostBytes} bytes` };
  }

  /** MQTT 5, 3.3.2.3.4. The first topics that are sent get the aliases, and keep them. */
  #writeWithAlias(packet: IPublishPacket): boolean {
    if (this.#mostAliases === 0) return false;
    this.#aliases ??= new Map();
    const known = this.#aliases.get(packet.topic);
    const topicAlias = known ?? this.#aliases.size + 1;
    if (topicAlias > this.#mostAliases) return false;
    const topic = known ? "" : packet.topic;
    const sent = this.write({ ...packet, topic, properties: { ...packet.properties, topicAlias } });
    if (sent) this.#aliases.set(packet.topic, topicAlias);
    return sent;
  }
}
