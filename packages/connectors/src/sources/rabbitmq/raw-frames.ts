// amqplib decodes header values to JavaScript's types, which loses their own, and has no public way round that.
// This file alone reaches into it, and is why its version is pinned.
import type { Channel, ChannelModel, ConfirmChannel, ConsumeMessage } from "amqplib";
import { Unsendable } from "../broker.ts";
import type { Publication } from "./publication.ts";

interface InnerConnection {
  frameMax: number;
  unparsed: { bytes: Buffer; keepOnly(rest: Buffer): void };
  channels: { buffer: { write(frame: Buffer): void } }[];
  sendMethod(channel: number, method: number, fields: object): void;
  sendContent(channel: number, body: Buffer): void;
}

interface InnerChannel {
  ch: number;
  connection: InnerConnection;
  pushConfirmCallback(callback: (error: Error | null) => void): void;
}

// AMQP 0-9-1, sections 4.2.3 and 4.2.6.1.
const CONTENT_HEADER = 2;
const FRAME_START_BYTES = 7;
const PROPERTIES_AT = 19;
const FRAME_END = 0xce;
const BASIC_CLASS = 60;
const BASIC_PUBLISH = (BASIC_CLASS << 16) | 40;

/** The function returned gives the properties of the message being delivered, on a connection with one channel. */
export function watchProperties(model: ChannelModel): () => Buffer {
  const { unparsed } = model.connection as unknown as InnerConnection;
  const keepOnly = unparsed.keepOnly.bind(unparsed);
  let latest = Buffer.alloc(0);
  unparsed.keepOnly = (rest) => {
    const { bytes } = unparsed;
    if (bytes[0] === CONTENT_HEADER) latest = Buffer.from(bytes.subarray(PROPERTIES_AT, -rest.length - 1));
    keepOnly(rest);
  };
  return () => latest;
}

/** A quorum queue may still deliver after it has confirmed a cancel, which the library takes for a fault. */
export function onEveryDelivery(channel: Channel, deliver: (message: ConsumeMessage) => void): void {
  channel.removeAllListeners("delivery").on("delivery", deliver);
}

/** Publishes as mandatory. Resolves with false on a nack, or if the channel closes. */
export function publishRaw(
  channel: ConfirmChannel,
  { exchange, routingKey, properties, body }: Publication,
): Promise<boolean> {
  const inner = channel as unknown as InnerChannel;
  const { ch, connection } = inner;
  const frame = Buffer.concat([Buffer.alloc(PROPERTIES_AT), properties, Buffer.of(FRAME_END)]);
  // RabbitMQ would close the whole connection.
  if (frame.length > connection.frameMax)
    throw new Unsendable(
      `The headers do not fit in a RabbitMQ frame of ${connection.frameMax} bytes`,
      "too-large",
    );
  frame.writeUInt8(CONTENT_HEADER, 0);
  frame.writeUInt16BE(ch, 1);
  frame.writeUInt32BE(frame.length - FRAME_START_BYTES - 1, 3);
  frame.writeUInt16BE(BASIC_CLASS, FRAME_START_BYTES);
  frame.writeBigUInt64BE(BigInt(body.length), FRAME_START_BYTES + 4);
  connection.sendMethod(ch, BASIC_PUBLISH, { exchange, routingKey, mandatory: true });
  connection.channels[ch]?.buffer.write(frame);
  connection.sendContent(ch, body);
  return new Promise((resolve) => inner.pushConfirmCallback((error) => resolve(!error)));
}
