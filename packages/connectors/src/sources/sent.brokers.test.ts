import { randomUUID } from "node:crypto";
import { connectAmqp } from "@respool/testing/brokers/amqp-client";
import { sharedBroker } from "@respool/testing/brokers/shared-brokers";
import { commandForTest } from "@respool/testing/command-for-test";
import { eventually } from "@respool/testing/nodes/nodes-for-test";
import { operatorOf } from "@respool/testing/operator";
import { expect, onTestFinished, test } from "vitest";

test("the command line waits for RabbitMQ's consumer, says sent, and sends again what the origin has lost", async () => {
  const { url, username, password } = sharedBroker("rabbitmq");
  const connection = await connectAmqp({ url, username, password });
  onTestFinished(() => connection.close());
  const channel = await connection.createConfirmChannel();
  const [origin, dead] = [randomUUID(), randomUUID()];
  await channel.assertQueue(dead);
  await channel.assertQueue(origin, { deadLetterExchange: "", deadLetterRoutingKey: dead });
  for (const body of ["a", "b", "c"]) {
    channel.sendToQueue(origin, Buffer.from(body));
    await channel.waitForConfirms();
    const message = await channel.get(origin);
    if (message) channel.reject(message, false);
  }
  const server = await commandForTest();
  const { api } = server;
  const respool = operatorOf(server);
  const source = { type: "rabbitmq", url, username, password, queue: dead, watchMs: 0 } as const;
  await api.call("putSource", { params: { name: "shop" }, body: source });
  await eventually(async () => expect((await api.call("listCauses")).total).toBe(3));
  const [{ id }] = (await api.call("listCauses")).items;

  const testing = respool(["test", id]);
  await testing.printed("was sent, and waits for a consumer");
  const lost: string[] = [];
  const { consumerTag } = await channel.consume(origin, (one) => lost.push(String(one?.content)), {
    noAck: true,
  });
  expect(await testing).toMatchObject({ code: 0, stdout: expect.stringContaining("has not come back") });
  expect((await respool(["replay", id])).stdout).toContain("is done: 2 of 2 sent and not come back.");
  expect(lost.sort()).toEqual(["a", "b", "c"]);
  await channel.cancel(consumerTag);

  expect((await respool(["sent"])).stdout.match(/^f\w+/gm)).toHaveLength(3);
  expect((await respool(["sent", "replay", "--yes"])).code).toBe(2);
  expect((await respool(["sent", "replay", "--cause", id, "--yes", "--detach"])).code).toBe(0);
  await eventually(async () => expect((await channel.checkQueue(origin)).messageCount).toBe(3));
  await eventually(async () => expect((await api.call("listSent")).total).toBe(3));
  expect((await respool(["sent", "discard", "--all", "--yes"])).stdout).toBe("3 messages discarded.\n");
  expect((await api.call("getWorkspace")).stats.bytes).toBe(0);
}, 120_000);
