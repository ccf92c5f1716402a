import { causeOf, newQueue, only, receiveAll, statsOf } from "@respool/testing/arrange";
import { stockClient } from "@respool/testing/clients/mqtt-client";
import { bodiesOf, publishPacket, RawMqtt } from "@respool/testing/clients/raw-mqtt";
import { serverForFile } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

const server = await serverForFile();
const { api } = server;

async function groupQueues(group: string): Promise<string[]> {
  const { items } = await api.call("listQueues");
  return items.map(({ name }) => name).filter((name) => name.startsWith(`mqtt-share/${group}/`));
}

test("G5: a binary body and its headers go to HTTP and come from it unchanged", async () => {
  const params = await newQueue(api);
  const body = Buffer.from("08FFFE0080", "hex");
  const [contentType, headers] = ["application/x-thing", { site: "Zürich", tag: ["a", "b"] }];
  const properties = { contentType, userProperties: headers };
  const message = { contentType, headers, bodyBase64: body.toString("base64") };
  const { client, next } = await stockClient(server);
  await client.subscribeAsync("from/http", { qos: 2 });

  await client.publishAsync(`$queue/${params.name}`, body, { qos: 1, properties });
  const messages = (["persistent", "direct"] as const).map((mode) => ({
    ...message,
    topic: "from/http",
    mode,
  }));
  await api.call("publishBatch", { body: { messages } });

  expect(only(await receiveAll(api, params))).toMatchObject(message);
  for (const qos of [1, 0]) expect(await next()).toMatchObject({ payload: body, properties, qos });
});

test.each([
  [1, "puback"],
  [2, "pubrec"],
] as const)(
  "at QoS %i, a %s with an error fails the message with its words, and it replays",
  async (qos, cmd) => {
    const params = await newQueue(api);
    const consumer = await RawMqtt.connect(server);
    await consumer.subscribe(`$queue/${params.name}`, { qos });
    await consumer.publish(`$queue/${params.name}`, "order", { qos });

    const { messageId } = await consumer.next("publish");
    consumer.send({ cmd, messageId, reasonCode: 0x83, properties: { reasonString: "unknown customer 42" } });

    await expect.poll(() => statsOf(api, params)).toMatchObject({ failed: 1 });
    const cause = await causeOf(api, params);
    expect(cause).toMatchObject({ reason: "refused", sampleError: "unknown customer 42" });
    await api.call("replayCause", { params: cause, body: { through: cause.through } });
    const replayed = await consumer.next("publish");
    expect(replayed.payload.toString()).toBe("order");
    consumer.ack(cmd, replayed);
    await expect.poll(() => statsOf(api, params)).toMatchObject({ failed: 0, waiting: 0, inFlight: 0 });
  },
);

test("G2: a message that MQTT cannot carry to this client becomes a failure that says why", async () => {
  const params = await newQueue(api, { subscriptions: ["odd/>"] });
  const consumer = await RawMqtt.connect(server, {
    properties: { maximumPacketSize: 100, receiveMaximum: 1 },
  });
  await consumer.subscribe(`$queue/${params.name}`);
  const messages = [
    { topic: "odd/c++", body: "wildcard" },
    { topic: "odd/large", body: "x".repeat(100) },
    { topic: "odd/plain", body: "fine" },
  ];

  await api.call("publishBatch", { body: { messages } });

  expect(bodiesOf(await consumer.messages(1))).toEqual(["fine"]);
  const { items } = await api.call("listFailures", { query: { queue: params.name } });
  expect(items.map(({ reason, error }) => [reason, error])).toEqual([
    ["too-large", "The client takes packets of at most 100 bytes"],
    ["refused", "MQTT cannot carry a topic with + or # in it"],
  ]);
});

test("a consumer that drops spends an attempt, and one that unsubscribes can still acknowledge", async () => {
  const params = await newQueue(api, { retryDelayMs: 0 });
  const filter = `$queue/${params.name}`;
  await api.call("publishToQueue", { params, body: "x" });
  const [first, second] = [await RawMqtt.connect(server), await RawMqtt.connect(server)];
  await first.subscribe(filter);
  await first.next("publish");
  await first.drop();

  await second.subscribe(filter);
  const message = await second.next("publish");
  expect(only((await api.call("browse", { params })).items).attempt).toBe(2);
  await second.unsubscribe(filter);
  second.ack("puback", message);

  await expect.poll(() => statsOf(api, params)).toMatchObject({ waiting: 0, inFlight: 0, consumers: 0 });
});

test("MQTT 5 is told of a full or missing queue, in the order of its publishes", async () => {
  const { name } = await newQueue(api, { maxMessages: 1 });
  const client = await RawMqtt.connect(server);
  const topics = [`$queue/${name}`, `$queue/${name}`, "$queue/missing", "x".repeat(1_025), "fine"];

  client.send(...topics.map((topic, index) => publishPacket(topic, "", { messageId: index + 1 })));

  for (const [index, reasonCode] of [0, 0x97, 0x90, 0x90, 0].entries())
    expect(await client.next("puback")).toMatchObject({ messageId: index + 1, reasonCode });
  expect(await client.subscribe("$queue/missing")).toBe(0x8f);
});

test("MQTT 3.1.1 gets its PUBACK when there is room, which its own acknowledgement may make", async () => {
  const { name } = await newQueue(api, { maxMessages: 1 });
  const client = await RawMqtt.connect(server, { protocolVersion: 4 });
  await client.publish(`$queue/${name}`, "1");

  client.send(publishPacket(`$queue/${name}`, "2", { messageId: 2 }));
  await client.subscribe(`$queue/${name}`);
  const first = await client.next("publish");
  expect(await client.drain()).toEqual([]);

  expect(await client.ack("puback", first).next("puback")).toMatchObject({ messageId: 2 });
  expect(bodiesOf(await client.messages(1))).toEqual(["2"]);
});

test("a $share/ group takes turns, gets back what a member held, and goes with its last member", async () => {
  const filter = "$share/workers/jobs/+";
  const [first, second] = [await RawMqtt.connect(server), await RawMqtt.connect(server)];
  for (const member of [first, second]) await member.subscribe(filter);

  for (const body of ["1", "2"]) await second.publish("jobs/a", body);
  const [dropped, held] = [await first.next("publish"), await second.next("publish")];
  expect(bodiesOf([dropped, held]).sort()).toEqual(["1", "2"]);
  await first.drop();
  const takenUp = await second.next("publish");
  expect(takenUp.payload).toEqual(dropped.payload);

  await second.unsubscribe(filter);
  expect(await groupQueues("workers")).toEqual(["mqtt-share/workers/jobs/+"]);
  second.ack("puback", held).ack("puback", takenUp);
  await expect.poll(() => groupQueues("workers")).toEqual([]);
  expect(await second.drain()).toEqual([]);
});

test("a $share/ group keeps messages for a member whose session lives on", async () => {
  const options = { clientId: "member", clean: false, properties: { sessionExpiryInterval: 60 } };
  const member = await RawMqtt.connect(server, options);
  await member.subscribe("$share/night/shift");
  await member.disconnect();

  await (await RawMqtt.connect(server)).publish("shift", "waited");

  expect(bodiesOf(await (await RawMqtt.connect(server, options)).messages(1))).toEqual(["waited"]);
});
