import { connectAmqp } from "@respool/testing/brokers/amqp-client";
import { RabbitMqServer } from "@respool/testing/brokers/rabbitmq-server";
import { commandForTest } from "@respool/testing/command-for-test";
import { eventually } from "@respool/testing/nodes/nodes-for-test";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";

const params = { name: "shop" };
let rabbit: RabbitMqServer;

// An alarm would stop the tests that share the other broker.
beforeAll(async () => {
  rabbit = await RabbitMqServer.create();
}, 120_000);
afterAll(() => rabbit.remove());

async function arrange(queue: string, deadArguments: object = {}) {
  const { url, username, password } = rabbit;
  const model = await connectAmqp(rabbit);
  onTestFinished(() => model.close());
  const channel = await model.createConfirmChannel();
  await channel.assertQueue(queue, { arguments: deadArguments });
  const { api } = await commandForTest();
  return { api, channel, body: { type: "rabbitmq", url, username, password, queue } as const };
}

test("a quorum queue that drops what is handed back once loses nothing to a full spool, tests and stops", async () => {
  const { api, channel, body } = await arrange("quorum.dead", {
    "x-queue-type": "quorum",
    "x-delivery-limit": 0,
  });
  const total = 4_000;
  for (let count = 0; count < total; count += 1)
    channel.sendToQueue(body.queue, Buffer.alloc(1_000, `${count} `));
  await channel.waitForConfirms();
  const source = () => api.call("getSource", { params });
  const quota = (maxSpoolMb: number | null) => api.call("patchWorkspace", { body: { maxSpoolMb } });

  await quota(0.5);
  await api.call("putSource", { params, body });
  await eventually(async () => expect((await source()).status.state).toBe("no-room"));
  await eventually(async () =>
    expect(await channel.checkQueue(body.queue)).toMatchObject({
      consumerCount: 0,
      messageCount: total - (await source()).taken,
    }),
  );
  expect(await api.call("testSource", { params, body })).toMatchObject({ error: null });

  await quota(null);
  for (let round = 0; round < 10; round += 1) {
    const { taken } = await source();
    while (taken < total && (await source()).taken === taken);
    for (const draining of [false, true])
      await api.call("putSource", { params, body: { ...body, draining } });
  }
  await eventually(async () => expect((await api.call("listCauses")).total).toBe(total));
}, 120_000);

test("a memory alarm is an outage: nothing fails, and each message arrives once", async () => {
  const { api, channel, body } = await arrange("orders.dead");
  await channel.assertQueue("orders");
  const headers = { "NServiceBus.FailedQ": "orders", "NServiceBus.ExceptionInfo.Message": "no stock" };
  for (const order of ["a", "b", "c"]) channel.sendToQueue(body.queue, Buffer.from(order), { headers });
  const arrived: string[] = [];
  const consuming = await connectAmqp(rabbit);
  onTestFinished(() => consuming.close());
  await (await consuming.createChannel()).consume("orders", (one) => arrived.push(String(one?.content)), {
    noAck: true,
  });
  await api.call("putSource", { params, body: { ...body, watchMs: 0 } });
  await eventually(async () => expect((await api.call("listCauses")).total).toBe(3));
  const queue = { name: "shop/orders" };
  const output = {
    type: "source",
    source: "shop",
    queue: "orders",
    concurrency: 100,
    timeoutMs: 1_000,
  } as const;
  await api.call("putQueue", { params: queue, body: { output, maxAttempts: 1 } });

  await rabbit.control("set_vm_memory_high_watermark", "absolute", "1");
  const [{ id }] = (await api.call("listCauses")).items;
  const job = await api.call("replayCause", { params: { id }, body: {} });
  await eventually(async () =>
    expect(JSON.stringify((await api.call("getQueue", { params: queue })).output)).toContain(
      "blocked its publishers",
    ),
  );
  await rabbit.control("set_vm_memory_high_watermark", "0.9");
  await eventually(async () =>
    expect(await api.call("getJob", { params: { id: job.id } })).toMatchObject({
      state: "done",
      failedAgain: 0,
    }),
  );
  expect(arrived.sort()).toEqual(["a", "b", "c"]);
}, 120_000);
