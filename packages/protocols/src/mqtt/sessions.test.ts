import { statsOf } from "@respool/testing/arrange";
import { bodiesOf, type ConnectOptions, publishPacket, RawMqtt } from "@respool/testing/clients/raw-mqtt";
import { commandForTest, folderForTest } from "@respool/testing/command-for-test";
import { serverForFile } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

const server = await serverForFile();

function kept(clientId: string, sessionExpiryInterval = 3_600): ConnectOptions {
  return { clientId, clean: false, properties: { sessionExpiryInterval } };
}

async function queueNames(q: string): Promise<string[]> {
  const { items } = await server.api.call("listQueues");
  return items.map(({ name }) => name).filter((name) => name.includes(q));
}

/** Resolves when the server has finished with the connection. */
async function leave(client: RawMqtt, more: Parameters<RawMqtt["disconnect"]>[0] = {}): Promise<void> {
  await client.disconnect(more);
  await expect.poll(async () => (await server.api.call("listClients")).total).toBe(0);
  await server.broker.core.ping();
}

test.each([4, 5] as const)(
  "level %i: a session's queue gathers messages through a restart",
  async (protocolVersion) => {
    const clientId = `away-${protocolVersion}`;
    const options = { ...kept(clientId), protocolVersion };
    const first = await RawMqtt.connect(server, options);
    await first.subscribe(`${clientId}/#`);
    await first.disconnect();
    const publisher = await RawMqtt.connect(server);
    for (const body of ["1", "2"]) await publisher.publish(clientId, body);

    await server.restart();

    expect(await server.api.call("getQueue", { params: { name: `mqtt/${clientId}` } })).toMatchObject({
      subscriptions: [`${clientId}/#`],
      subscriptionSyntax: "mqtt",
      stats: { waiting: 2 },
    });
    const second = await RawMqtt.connect(server, options);
    expect([first.connack?.sessionPresent, second.connack?.sessionPresent]).toEqual([false, true]);
    expect(bodiesOf(await second.messages(2))).toEqual(["1", "2"]);
  },
);

test("what was not acknowledged comes again, in order and under its packet id, and spends no attempt", async () => {
  const first = await RawMqtt.connect(server, kept("again"));
  await first.publish("again", "retained", { retain: true });
  await first.subscribe("again");
  const retained = await first.next("publish");
  for (const body of ["1", "2", "3"]) await first.publish("again", body);
  const [one, two, three] = await first.messages(3);
  await first.ack("puback", two ?? {}).drop();

  const second = await RawMqtt.connect(server, kept("again"));

  expect(await second.messages(3)).toMatchObject(
    [retained, one, three].map((sent) => ({ messageId: sent?.messageId, payload: sent?.payload, dup: true })),
  );
  const { items } = await server.api.call("browse", { params: { name: "mqtt/again" } });
  expect(items.map(({ attempt }) => attempt)).toEqual([1, 1]);
});

test("a waiting message's expiry runs down, and an expired one is not sent", async () => {
  const first = await RawMqtt.connect(server, kept("aging"));
  await first.subscribe("aging");
  await leave(first);
  const publisher = await RawMqtt.connect(server);
  for (const messageExpiryInterval of [10, 60])
    await publisher.publish("aging", `${messageExpiryInterval}`, { properties: { messageExpiryInterval } });

  server.clock.advance(20_000);

  const second = await RawMqtt.connect(server, kept("aging"));
  expect(await second.next("publish")).toMatchObject({
    payload: Buffer.from("60"),
    properties: { messageExpiryInterval: 40 },
  });
});

test("a session and its queue go when it expires, which DISCONNECT may put off", async () => {
  const client = await RawMqtt.connect(server, kept("expiring", 1));
  await client.subscribe("expiring");
  await leave(client, { properties: { sessionExpiryInterval: 10 } });

  await server.restart(9_000);
  await server.broker.idle();
  expect(await queueNames("expiring")).toEqual(["mqtt/expiring"]);
  server.clock.advance(1_000);
  await server.broker.idle();

  expect(await queueNames("expiring")).toEqual([]);
  expect((await RawMqtt.connect(server, kept("expiring"))).connack?.sessionPresent).toBe(false);
});

test("a second connection takes the session over, and with Clean Start ends it", async () => {
  const first = await RawMqtt.connect(server, kept("twice"));
  await first.subscribe("twice");

  const second = await RawMqtt.connect(server, kept("twice"));
  await second.publish("twice", "to the second");
  expect(await first.rest()).toMatchObject([{ cmd: "disconnect", reasonCode: 0x8e }]);
  expect(bodiesOf(await second.messages(1))).toEqual(["to the second"]);

  const third = await RawMqtt.connect(server, { clientId: "twice" });
  expect(third.connack?.sessionPresent).toBe(false);
  expect(await queueNames("twice")).toEqual([]);
});

test("of many that connect at once with one client id, one stays", async () => {
  const all = await Promise.all(Array.from({ length: 8 }, () => RawMqtt.connect(server, kept("race"))));

  await expect.poll(() => all.filter(({ socket }) => !socket.destroyed).length).toBe(1);
  expect(server.logged).toEqual([]);
});

test("a client id never touches a queue that is not its own, and any id gets a queue", async () => {
  const params = { name: "mqtt/taken" };
  await server.api.call("putQueue", { params, body: {} });
  await server.api.call("publishToQueue", { params, body: "not yours" });

  for (const clientId of ["taken", `taken\n${"ü".repeat(300)}`]) {
    const client = await RawMqtt.connect(server, kept(clientId));
    await client.subscribe("taken");
    await client.publish("taken", "yours");
    expect(bodiesOf(await client.messages(1))).toEqual(["yours"]);
    await RawMqtt.connect(server, { clientId });
  }

  expect(await queueNames("taken")).toEqual(["mqtt/taken"]);
  expect(await statsOf(server.api, params)).toMatchObject({ waiting: 1 });
});

test("deleting a session's queue closes its connection and ends the session", async () => {
  const client = await RawMqtt.connect(server, kept("deleted"));
  await client.subscribe("deleted");

  await server.api.call("deleteQueue", { params: { name: "mqtt/deleted" } });

  expect((await client.next("disconnect")).properties?.reasonString).toContain("mqtt/deleted");
  expect((await RawMqtt.connect(server, kept("deleted"))).connack?.sessionPresent).toBe(false);
});

test("an empty client id is assigned one, but not for a persistent session of 3.1.1", async () => {
  const assigned = await RawMqtt.connect(server, { clientId: "" });
  const old = new RawMqtt(server, 4).send([0x10, 12, 0, 4, ...Buffer.from("MQTT"), 4, 0, 0, 0, 0, 0]);

  expect(assigned.connack?.properties?.assignedClientIdentifier).toMatch(/^auto-/);
  expect(await old.rest()).toMatchObject([{ cmd: "connack", returnCode: 2 }]);
});

test("G1, G3: QoS 2 exchanges in both directions go on after SIGKILL, each message once", async () => {
  const data = folderForTest();
  const before = await commandForTest({ data });
  const subscriber = await RawMqtt.connect(before, kept("subscriber"));
  const publisher = await RawMqtt.connect(before, kept("publisher"));
  await subscriber.subscribe("exact", { qos: 2 });
  const packets = ["received", "unanswered"].map((body, index) =>
    publishPacket("exact", body, { qos: 2, messageId: index + 1 }),
  );
  for (const packet of packets) await publisher.send(packet).next("pubrec");
  const [received = {}, unanswered] = await subscriber.messages(2);
  const { messageId } = await subscriber.ack("pubrec", received).next("pubrel");

  await before.kill("SIGKILL");

  const after = await commandForTest({ data });
  const again = await RawMqtt.connect(after, kept("publisher"));
  for (const packet of packets)
    expect(await again.publish("exact", packet.payload, { ...packet, dup: true })).toBe(0);
  await again.publish("exact", "new", { qos: 2, messageId: 1 });
  const resumed = await RawMqtt.connect(after, kept("subscriber"));
  expect(await resumed.next("pubrel")).toMatchObject({ messageId });
  expect(await resumed.messages(2)).toMatchObject([
    { payload: Buffer.from("unanswered"), messageId: unanswered?.messageId, dup: true },
    { payload: Buffer.from("new"), dup: false },
  ]);
  expect(await statsOf(after.api, { name: "mqtt/subscriber" })).toMatchObject({ waiting: 0, inFlight: 2 });
});
