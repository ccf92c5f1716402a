import { randomUUID } from "node:crypto";
import { connectAmqp } from "../brokers/amqp-client.ts";
import type { BrokerAddress } from "../brokers/server-folder.ts";
import { forThreeReasons, type Shop } from "./shop.ts";

/** Its own errors are filed as NServiceBus does. */
export async function rabbitMqShop(
  { url, username, password }: BrokerAddress,
  name: string = randomUUID(),
): Promise<Shop> {
  const connection = await connectAmqp({ url, username, password });
  const channel = await connection.createConfirmChannel();
  const [origin, beside, dead] = [name, `${name}.audit`, `${name}.dead`];
  await channel.assertExchange(name, "fanout");
  await channel.assertQueue(dead);
  await channel.assertQueue(beside);
  await channel.assertQueue(origin, { deadLetterExchange: "", deadLetterRoutingKey: dead });
  for (const queue of [origin, beside]) await channel.bindQueue(queue, name, "");

  const shop: Shop = {
    source: { type: "rabbitmq", url, username, password, queue: dead },
    origin,
    judge: forThreeReasons,
    accepted: [],
    turnedDown: 0,
    seenBeside: 0,
    async order(numbers) {
      for (const order of numbers) {
        const properties = { persistent: true, messageId: `order-${order}`, contentType: "application/json" };
        channel.publish(name, "", Buffer.from(JSON.stringify({ order })), properties);
      }
      await channel.waitForConfirms();
    },
    close: () => connection.close(),
  };
  await channel.consume(beside, () => shop.seenBeside++, { noAck: true });
  await channel.consume(origin, (message) => {
    if (!message) return;
    const { order } = JSON.parse(message.content.toString());
    const verdict = shop.judge(order);
    if (verdict === "accept") shop.accepted.push(order);
    else shop.turnedDown += 1;
    if (verdict === "reject") return channel.reject(message, false);
    if (verdict !== "accept") {
      const filed = {
        "NServiceBus.ExceptionInfo.Message": verdict.error,
        "NServiceBus.FailedQ": `${origin}@shop`,
      };
      const headers = { ...message.properties.headers, ...filed };
      channel.sendToQueue(dead, message.content, { ...message.properties, headers });
    }
    channel.ack(message);
  });
  return shop;
}
