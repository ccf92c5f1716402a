import type { MqttSession } from "@respool/runtime";
import type { InOrder } from "../in-order.ts";
import type { PacketWriter } from "../packet-writer.ts";

/** What the handler of a packet has, once the client is connected. */
export interface Client {
  session: MqttSession;
  writer: PacketWriter;
  acks: InOrder;
  /** The topics that the client has given an alias, by alias. */
  aliases: string[];
  /** Closes the connection, and in MQTT 5 tells the client why. */
  fail(error: unknown): void;
  /** Closes it without a word. */
  close(): void;
}
