import { connectAmqp } from "@respool/testing/brokers/amqp-client";
import type { BrokerAddress } from "@respool/testing/brokers/server-folder";
import type { ChannelModel } from "amqplib";
import { expectCount } from "./harness.ts";
import { expectNumber, kibibyte, loneMs, type Run, timed, WINDOW } from "./socket-traffic.ts";

const QUORUM = { durable: true, arguments: { "x-queue-type": "quorum" } };
const PERSISTENT = { persistent: true };

async function connected<Result>(
  rabbit: BrokerAddress,
  use: (connection: ChannelModel) => Promise<Result>,
): Promise<Result> {
  const connection = await connectAmqp(rabbit);
  return use(connection).finally(() => connection.close());
}

export function rabbitVersion(rabbit: BrokerAddress): Promise<string> {
  return connected(rabbit, async ({ connection }) => connection.serverProperties.version);
}

/** The same work as `passThrough`, on a quorum queue. */
export function rabbitRun(rabbit: BrokerAddress, total: number): Promise<Run> {
  return connected(rabbit, (publishing) =>
    connected(rabbit, async (consuming) => {
      const producer = await publishing.createConfirmChannel();
      const consumer = await consuming.createChannel();
      const { queue } = await producer.assertQueue("bench", QUORUM);
      await consumer.prefetch(WINDOW);
      let [sent, confirmed, received] = [0, 0, 0];
      const run = await timed(total, async () => {
        await new Promise<void>((resolve, reject) => {
          const finishIfAll = (): unknown => confirmed + received === 2 * total && resolve();
          const send = (): unknown =>
            sent < total &&
            producer.sendToQueue(queue, kibibyte(sent++), PERSISTENT, (error) => {
              if (error) return reject(error);
              confirmed += 1;
              send();
              finishIfAll();
            });
          void consumer.consume(
            queue,
            (message) => {
              if (!message) return reject(new Error("RabbitMQ cancelled the consumer."));
              expectNumber(message.content, received++);
              consumer.ack(message);
              finishIfAll();
            },
            { consumerTag: "bench" },
          );
          for (let count = 0; count < WINDOW; count += 1) send();
        });
        // It answers once it has read the acknowledgements before.
        await consumer.checkQueue(queue);
      });
      // Whatever was not acknowledged would now go back to the queue.
      await consumer.cancel("bench");
      await consumer.close();
      expectCount("Left in RabbitMQ", (await producer.checkQueue(queue)).messageCount, 0);
      return run;
    }),
  );
}

export function rabbitLoneConfirmMs(rabbit: BrokerAddress): Promise<number> {
  return connected(rabbit, async (connection) => {
    const channel = await connection.createConfirmChannel();
    const { queue } = await channel.assertQueue("lone", QUORUM);
    const ms = await loneMs((number) => {
      channel.sendToQueue(queue, kibibyte(number), PERSISTENT);
      return channel.waitForConfirms();
    });
    await channel.deleteQueue(queue);
    return ms;
  });
}
