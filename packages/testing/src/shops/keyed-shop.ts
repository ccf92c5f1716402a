import { connectAmqp } from "../brokers/amqp-client.ts";
import type { BrokerAddress } from "../brokers/server-folder.ts";
import type { Shop } from "./shop.ts";

export interface KeyedShop extends Pick<Shop, "source" | "order" | "close"> {
  isBroken: boolean;
  rejected: number;
  /** Each as "routing key, order". */
  handled: string[];
  /** By a second queue on the same exchange. */
  seenBeside: number;
  /** Files an order as Spring does, which names the exchange and the key, and no queue. */
  fileByRoute(order: number): Promise<void>;
}

export const routingKeyOf = (order: number): string => (order % 4 === 0 ? "order.paid" : "order.created");

/** A RabbitMQ whose dead-letter exchange drops whatever has lost its routing key. */
export async function keyedShop({ url, username, password }: BrokerAddress): Promise<KeyedShop> {
  const connection = await connectAmqp({ url, username, password });
  const channel = await connection.createConfirmChannel();
  for (const exchange of ["shop", "shop.dlx"]) await channel.assertExchange(exchange, "topic");
  await channel.assertQueue("orders", { deadLetterExchange: "shop.dlx" });
  for (const queue of ["orders.dlq", "audit"]) await channel.assertQueue(queue);
  for (const queue of ["orders", "audit"]) await channel.bindQueue(queue, "shop", "order.*");
  await channel.bindQueue("orders.dlq", "shop.dlx", "order.*");

  const shop: KeyedShop = {
    source: { type: "rabbitmq", url, username, password, queue: "orders.dlq" },
    isBroken: true,
    rejected: 0,
    handled: [],
    seenBeside: 0,
    async order(numbers) {
      for (const order of numbers)
        channel.publish("shop", routingKeyOf(order), Buffer.from(JSON.stringify({ order })), {
          persistent: true,
        });
      await channel.waitForConfirms();
    },
    async fileByRoute(order) {
      const headers = {
        "x-exception-message": "No such lot",
        "x-original-exchange": "shop",
        "x-original-routingKey": routingKeyOf(order),
      };
      channel.sendToQueue("orders.dlq", Buffer.from(JSON.stringify({ order })), { headers });
      await channel.waitForConfirms();
    },
    close: () => connection.close(),
  };
  await channel.consume("audit", () => shop.seenBeside++, { noAck: true });
  await channel.consume("orders", (message) => {
    if (!message) return;
    if (shop.isBroken) {
      shop.rejected += 1;
      return channel.reject(message, false);
    }
    shop.handled.push(`${message.fields.routingKey}, ${JSON.parse(message.content.toString()).order}`);
    channel.ack(message);
  });
  return shop;
}
