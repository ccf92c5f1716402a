import { newQueue, type QueueParams, receiveAll, statsOf } from "@respool/testing/arrange";
import { bodiesOf, type ConnectOptions, RawMqtt } from "@respool/testing/clients/raw-mqtt";
import { ackOf, stompClient } from "@respool/testing/clients/stomp-socket";
import { type LocalServer, serverForTest } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

const POISON = "11";
const KEPT = { clientId: "device", clean: false, properties: { sessionExpiryInterval: 3_600 } };

interface Run {
  next(): Promise<{ body: string; acknowledge(): void }>;
  crash(): Promise<unknown>;
}

function numbered(count: number): string[] {
  return Array.from({ length: count }, (_, index) => String(index + 1));
}

async function publish({ api }: LocalServer, count: number): Promise<void> {
  await api.call("publishBatch", {
    body: { messages: numbered(count).map((body) => ({ topic: "t", body })) },
  });
}

async function overStomp(server: LocalServer, { name }: QueueParams): Promise<Run> {
  const client = await stompClient(server);
  client.write("SUBSCRIBE", { destination: `/queue/${name}`, id: "s", ack: "client-individual" });
  return {
    async next() {
      const frame = await client.next("MESSAGE");
      return { body: frame.text, acknowledge: () => client.write("ACK", ackOf(frame)) };
    },
    crash: () => client.drop(),
  };
}

async function overMqtt(server: LocalServer, filter: string, options: ConnectOptions): Promise<Run> {
  const client = await RawMqtt.connect(server, options);
  if (!client.connack?.sessionPresent) await client.subscribe(filter);
  return {
    async next() {
      const packet = await client.next("publish");
      return { body: String(packet.payload), acknowledge: () => client.ack("puback", packet) };
    },
    crash: () => client.drop(),
  };
}

/** Starts the consumer again ten seconds after each crash, and gives what it has acknowledged. */
async function consumeAll(
  server: LocalServer,
  params: QueueParams,
  count: number,
  start: () => Promise<Run>,
  poison = POISON,
) {
  const handled: string[] = [];
  let run = await start();
  await publish(server, count);
  while (handled.length < count - 1 || (await statsOf(server.api, params)).failed === 0) {
    const { body, acknowledge } = await run.next();
    if (body !== poison) {
      acknowledge();
      // As time passes, more than one at a time are sent.
      if (handled.push(body) > 50) server.clock.advance(100);
      continue;
    }
    await run.crash();
    await expect.poll(() => statsOf(server.api, params)).toMatchObject({ inFlight: 0, consumers: 0 });
    server.clock.advance(10_000);
    run = await start();
  }
  return handled;
}

async function expectOnlyPoisonFailed({ api }: LocalServer, handled: string[], count: number): Promise<void> {
  expect(handled).toEqual(numbered(count).filter((body) => body !== POISON));
  expect((await api.call("listFailures")).items).toMatchObject([
    { preview: POISON, error: "The consumer left without acknowledging it" },
  ]);
}

test("G11: of 1,000 messages for a STOMP consumer, only the one that crashes it fails", async () => {
  const server = await serverForTest();
  const params = await newQueue(server.api, { subscriptions: ["t"] });
  const handled = await consumeAll(server, params, 1_000, () => overStomp(server, params));

  await expectOnlyPoisonFailed(server, handled, 1_000);
});

test.each([
  ["a named queue", "$queue/q", "q", {}],
  ["a named queue, in a persistent session", "$queue/q", "q", KEPT],
  ["a shared subscription", "$share/g/t", "mqtt-share/g/t", KEPT],
  ["a persistent session", "t", "mqtt/device", KEPT],
])("G11: only the message that crashes an MQTT client fails, with %s", async (_, filter, name, options) => {
  const server = await serverForTest();
  if (name === "q") await server.api.call("putQueue", { params: { name }, body: { subscriptions: ["t"] } });
  const handled = await consumeAll(server, { name }, 30, () => overMqtt(server, filter, options));

  await expectOnlyPoisonFailed(server, handled, 30);
});

test("G11: the first message of a new MQTT session fails if it crashes the client, and holds nothing back", async () => {
  const server = await serverForTest();
  const handled = await consumeAll(
    server,
    { name: "mqtt/device" },
    5,
    () => overMqtt(server, "t", KEPT),
    "1",
  );

  expect(handled).toEqual(["2", "3", "4", "5"]);
  expect((await server.api.call("listFailures")).items).toMatchObject([{ preview: "1" }]);
});

test("G11: an MQTT session that never acknowledges keeps its messages, their order and their packet ids", async () => {
  const server = await serverForTest();
  const params = { name: "mqtt/device" };
  let client = await RawMqtt.connect(server, KEPT);
  await client.subscribe("t");
  await publish(server, 3);
  const ids = (await client.messages(3)).map(({ messageId }) => messageId);
  for (const _ of numbered(12)) {
    await client.drop();
    await expect.poll(() => statsOf(server.api, params)).toMatchObject({ inFlight: 0, consumers: 0 });
    client = await RawMqtt.connect(server, KEPT);
    expect(await client.next("publish")).toMatchObject({ messageId: ids[0], dup: true });
  }
  server.clock.advance(2_000);

  const rest = await client.messages(2);
  expect([bodiesOf(rest), rest.map(({ messageId }) => messageId)]).toEqual([["2", "3"], ids.slice(1)]);
});

test("a STOMP and an MQTT consumer that hang are told why they are disconnected, and fail nothing", async () => {
  const server = await serverForTest();
  const { api, clock } = server;
  const params = await newQueue(api, { subscriptions: ["t"], maxAttempts: 1, consumerTimeoutMs: 60_000 });
  const stomp = await stompClient(server, { "client-id": "till" });
  await stomp.ask("SUBSCRIBE", { destination: `/queue/${params.name}`, id: "s", ack: "client" });
  const mqtt = await RawMqtt.connect(server, { clientId: "oven" });
  await mqtt.subscribe(`$queue/${params.name}`);
  await publish(server, 2);
  await Promise.all([stomp.messages(1), mqtt.messages(1)]);
  clock.advance(30_000);
  await expect
    .poll(async () =>
      (await api.call("getAttention")).stuckConsumers.items[0]?.stats.stuck?.map(({ name }) => name),
    )
    .toEqual([expect.stringContaining("stomp till"), expect.stringContaining("mqtt oven")]);

  clock.advance(30_000);
  expect(await stomp.next()).toMatchObject({
    command: "ERROR",
    text: expect.stringContaining("consumerTimeoutMs"),
  });
  expect(await mqtt.rest()).toMatchObject([{ cmd: "disconnect", reasonCode: 0x98 }]);
  await expect.poll(async () => (await statsOf(api, params)).waiting).toBe(2);
  expect(await receiveAll(api, params)).toMatchObject([{ attempt: 1 }, { attempt: 1 }]);
});
