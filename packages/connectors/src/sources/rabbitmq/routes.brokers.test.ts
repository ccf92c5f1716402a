import { randomUUID } from "node:crypto";
import { connectAmqp } from "@respool/testing/brokers/amqp-client";
import { MODEST_ACCOUNT } from "@respool/testing/brokers/server-folder";
import { sharedBroker } from "@respool/testing/brokers/shared-brokers";
import type { GetMessage } from "amqplib";
import { describe, expect, onTestFinished, test } from "vitest";
import { replayOf, SourceRig, someSource } from "../../testing/source-rig.ts";

const DELIVERED = { kind: "delivered" };

/** Topic exchanges on both sides, with no dead-letter routing key, and a second queue on the same key. */
async function setUp(account: object = {}) {
  const broker = sharedBroker("rabbitmq");
  const model = await connectAmqp(broker);
  onTestFinished(() => model.close());
  const channel = await model.createConfirmChannel();
  const shop = randomUUID();
  const [dlx, queue, beside, dead, key] = ["dlx", "orders", "audit", "dead", "order.created"].map(
    (name) => `${shop}.${name}`,
  ) as [string, string, string, string, string];
  for (const exchange of [shop, dlx]) await channel.assertExchange(exchange, "topic");
  const declareOrigin = () => channel.assertQueue(queue, { deadLetterExchange: dlx });
  await declareOrigin();
  for (const name of [beside, dead]) await channel.assertQueue(name);
  for (const name of [queue, beside]) await channel.bindQueue(name, shop, `${shop}.order.*`);
  for (const start of ["", "error."]) await channel.bindQueue(dead, dlx, `${start}${shop}.order.*`);

  const rig = new SourceRig();
  const source = someSource({ ...broker, ...account, queue: dead });
  const { letters } = rig.drain(source);
  const get = async (name = queue): Promise<GetMessage> => {
    for (;;) {
      const message = await channel.get(name);
      if (message) return message;
    }
  };
  async function reject() {
    const message = await get();
    channel.reject(message, false);
    return { seenKey: message.fields.routingKey, letter: await letters.next() };
  }
  /** As Spring's RepublishMessageRecoverer does. */
  async function republish(error: string) {
    const message = await get();
    const { exchange, routingKey } = message.fields;
    const filed = {
      "x-exception-message": error,
      "x-original-exchange": exchange,
      "x-original-routingKey": routingKey,
    };
    channel.publish(dlx, `error.${routingKey}`, message.content, {
      headers: { ...message.properties.headers, ...filed },
    });
    channel.ack(message);
    return letters.next();
  }
  const order = (options = {}, as = key): boolean => channel.publish(shop, as, Buffer.from("order"), options);
  const depth = async (name: string): Promise<number> => (await channel.checkQueue(name)).messageCount;
  const names = { shop, dlx, queue, beside, dead, key };
  return { ...names, rig, source, channel, letters, declareOrigin, get, order, reject, republish, depth };
}

describe.each([
  ["every right", {}],
  ["only the default exchange", MODEST_ACCOUNT],
])("for a user with %s", (_, account) => {
  test("a replay has its original key, reaches only its origin, and comes back each time that it is rejected", async () => {
    const { rig, source, queue, beside, key, order, reject, depth } = await setUp(account);
    order();
    let { letter } = await reject();
    const output = rig.output(source);
    for (const _ of [1, 2, 3]) {
      expect(await output.send(replayOf(letter, "rabbitmq"))).toEqual(DELIVERED);
      const again = await reject();
      expect(again).toMatchObject({ seenKey: key, letter: { origin: { queue }, replayMark: "mark-1" } });
      letter = again.letter;
    }
    expect(await depth(beside)).toBe(1);
  });

  test("a message that reached its queue by a CC key comes back by it", async () => {
    const { rig, source, beside, key, order, reject, depth } = await setUp(account);
    order({ CC: [key] }, "unbound");
    await rig.output(source).send(replayOf((await reject()).letter, "rabbitmq"));
    expect((await reject()).seenKey).toBe("unbound");
    expect(await depth(beside)).toBe(1);
  });

  test("Spring's error key finds its way again, and an old error is not shown for a new death", async () => {
    const { rig, source, shop, queue, key, order, reject, republish } = await setUp(account);
    order();
    const first = await republish("no stock");
    expect(first.origin).toEqual({ route: `${shop}/${key}` });
    await rig.output(source, queue).send(replayOf(first, "rabbitmq"));
    const second = await republish("no stock");
    expect(second).toMatchObject({ origin: { queue }, error: "no stock" });

    const output = rig.output(source);
    await output.send(replayOf(second, "rabbitmq"));
    const { seenKey, letter } = await reject();
    expect([seenKey, letter.origin, letter.error]).toEqual([key, { queue }, "Rejected by a consumer"]);
    await output.send(replayOf(letter, "rabbitmq"));
    expect(await republish("no stock")).toMatchObject({ origin: { queue }, error: "no stock" });
  });

  test("an origin that is gone is named, and is found again once it is back", async () => {
    const { rig, source, channel, queue, key, order, reject, declareOrigin } = await setUp(account);
    order();
    const replay = replayOf((await reject()).letter, "rabbitmq");
    const output = rig.output(source);
    expect(await output.send(replay)).toEqual(DELIVERED);
    await channel.deleteQueue(queue);
    await declareOrigin();
    expect(await output.send(replay)).toEqual(DELIVERED);
    expect((await reject()).seenKey).toBe(key);
    await channel.deleteQueue(queue);
    expect(await output.send(replay)).toMatchObject({
      error: `The queue "${queue}" no longer exists in RabbitMQ`,
    });
  });
});

test("a queue that is named like the key gets no copy, with or without the origin, and whatever the user's rights", async () => {
  const { rig, source, channel, queue, key, order, reject, depth } = await setUp();
  await channel.assertQueue(key);
  order();
  const replay = replayOf((await reject()).letter, "rabbitmq");
  const [output, modest] = [rig.output(source), rig.output({ ...source, ...MODEST_ACCOUNT })];
  const refused = {
    kind: "permanent",
    error: expect.stringContaining(`the queue "${key}", which would get a copy`),
  };
  expect(await modest.send(replay)).toMatchObject(refused);
  expect(await output.send(replay)).toEqual(DELIVERED);
  expect(await reject()).toMatchObject({ seenKey: key, letter: { origin: { queue } } });

  await channel.deleteQueue(queue);
  expect(await output.send(replay)).toMatchObject({ error: expect.stringContaining("no longer exists") });
  expect(await modest.send(replay)).toMatchObject(refused);
  expect(await depth(key)).toBe(0);
});

test("a message that is parked after a delay queue failed in its work queue, for that queue's reason", async () => {
  const { rig, source, channel, shop, dlx, queue, dead, key, letters, get, order } = await setUp();
  const delay = `${shop}.delay`;
  await channel.unbindQueue(dead, dlx, `${shop}.order.*`);
  await channel.assertQueue(delay, { messageTtl: 1, deadLetterExchange: "", deadLetterRoutingKey: queue });
  await channel.bindQueue(delay, dlx, "#");
  order();
  channel.reject(await get(), false);
  const { content, properties } = await get();
  channel.sendToQueue(dead, content, properties);
  const letter = await letters.next();
  expect(letter).toMatchObject({ origin: { queue }, reason: "refused", error: "Rejected by a consumer" });
  await rig.output(source).send(replayOf(letter, "rabbitmq"));
  expect((await get()).fields.routingKey).toBe(key);
});

test("an origin's consumers and waiting messages are counted", async () => {
  const { rig, source, channel, queue, order } = await setUp();
  order();
  await channel.waitForConfirms();
  expect(await rig.sources.inspect(source, queue)).toEqual({ consumers: 0, waiting: 1 });
  await new Promise((delivered) => channel.consume(queue, delivered));
  expect(await rig.sources.inspect(source, queue)).toEqual({ consumers: 1, waiting: 0 });
  expect(await rig.sources.inspect(source, "nowhere")).toEqual({ consumers: 0, waiting: null });
  expect(await rig.sources.inspect({ ...source, password: "wrong" }, queue)).toBeNull();
});
