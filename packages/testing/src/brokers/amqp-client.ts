import { type ChannelModel, connect } from "amqplib";
import type { BrokerAddress } from "./server-folder.ts";

/** An ordinary application's connection to RabbitMQ. */
export function connectAmqp({ url, username, password }: BrokerAddress): Promise<ChannelModel> {
  return connect(url.replace("//", `//${username}:${password}@`), { noDelay: true });
}
