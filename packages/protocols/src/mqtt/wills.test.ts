import { newQueue, statsOf } from "@respool/testing/arrange";
import {
  bodiesOf,
  type ConnectOptions,
  connectPacket,
  publishPacket,
  RawMqtt,
} from "@respool/testing/clients/raw-mqtt";
import { commandForTest, folderForTest } from "@respool/testing/command-for-test";
import { serverForFile, serverForTest } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

const server = await serverForFile();

function withWill(topic: string, willDelayInterval = 0, sessionExpiryInterval = 0): ConnectOptions {
  const will = { topic, payload: "gone", qos: 1 as const, properties: { willDelayInterval } };
  return { clientId: topic, clean: false, will, properties: { sessionExpiryInterval } };
}

async function watcherOf(topic: string): Promise<RawMqtt> {
  const watcher = await RawMqtt.connect(server);
  await watcher.subscribe(topic);
  return watcher;
}

/** What the watcher has got once the client has gone and this much time has passed. */
async function heardAfter(watcher: RawMqtt, ms: number): Promise<string[]> {
  await expect.poll(async () => (await server.api.call("listClients")).total).toBe(1);
  await server.broker.core.ping();
  await server.broker.idle();
  server.clock.advance(ms);
  await server.broker.idle();
  return bodiesOf(await watcher.drain());
}

test("silence for one and a half keep-alives closes the connection, and publishes its will", async () => {
  const watcher = await watcherOf("silent");
  const properties = { contentType: "text/plain", userProperties: { why: "lost" } };
  const will = { topic: "silent", payload: "gone", qos: 1 as const, retain: true, properties };
  const client = await RawMqtt.connect(server, { keepalive: 10, will });

  for (let pings = 0; pings < 2; pings += 1) {
    server.clock.advance(14_999);
    expect(await client.drain()).toEqual([]);
  }
  server.clock.advance(15_000);

  expect(await client.rest()).toMatchObject([{ cmd: "disconnect", reasonCode: 0x8d }]);
  expect(await watcher.next("publish")).toMatchObject({ qos: 1, properties });
  expect((await (await watcherOf("silent")).next("publish")).retain).toBe(true);
});

test("DISCONNECT takes the will back, also when it comes with CONNECT in one chunk, unless it asks for it", async () => {
  const watcher = await watcherOf("polite");
  const hasty = new RawMqtt(server);
  const goodbye = { cmd: "disconnect", reasonCode: 0 } as const;

  hasty.socket.end(
    hasty.encode(connectPacket(server, withWill("polite")), publishPacket("polite", "bye"), goodbye),
  );
  expect(bodiesOf(await watcher.messages(1))).toEqual(["bye"]);
  expect(await heardAfter(watcher, 1_000)).toEqual([]);

  await (await RawMqtt.connect(server, withWill("polite"))).disconnect({ reasonCode: 0x04 });
  expect(bodiesOf(await watcher.messages(1))).toEqual(["gone"]);
});

test.each([
  ["its delay", 5, 60],
  ["the session's end, if that is sooner", 60, 5],
])("a will waits for %s, and goes once", async (topic, delay, expiry) => {
  const watcher = await watcherOf(topic);
  await (await RawMqtt.connect(server, withWill(topic, delay, expiry))).drop();

  expect(await heardAfter(watcher, 4_000)).toEqual([]);
  expect(await heardAfter(watcher, 1_000)).toEqual(["gone"]);
  expect(await heardAfter(watcher, 60_000)).toEqual([]);
});

test("coming back within the delay cancels the will, and starting clean publishes it", async () => {
  const watcher = await watcherOf("back");
  await (await RawMqtt.connect(server, withWill("back", 5, 60))).drop();
  await (await RawMqtt.connect(server, { ...withWill("back", 5, 60), will: undefined })).drop();
  expect(await heardAfter(watcher, 10_000)).toEqual([]);

  await (await RawMqtt.connect(server, withWill("back", 5, 60))).drop();
  await RawMqtt.connect(server, { clientId: "back" });
  expect(bodiesOf(await watcher.drain())).toEqual(["gone"]);
});

test("a delayed will survives a restart, and a full queue's copy overflows", async () => {
  const open = await newQueue(server.api, { subscriptions: ["restart"] });
  const full = await newQueue(server.api, { subscriptions: ["restart"], maxMessages: 0 });
  await RawMqtt.connect(server, withWill("restart", 5, 60));

  await server.restart(5_000);
  await server.broker.idle();

  expect(await statsOf(server.api, open)).toMatchObject({ waiting: 1 });
  expect(await statsOf(server.api, full)).toMatchObject({ overflow: 1 });
});

test("a will needs the grant to publish, and goes with its token, whose connections close", async () => {
  const watcher = await watcherOf("revoked");
  const tokenWith = (
    grant: "messages:publish" | "messages:consume",
  ): Promise<{ id: string; token: string }> =>
    server.api.call("createToken", { body: { name: "device", grants: { default: [grant] } } });
  const { token: consumerToken } = await tokenWith("messages:consume");
  const { id, token } = await tokenWith("messages:publish");
  const refused = await RawMqtt.connect(server, { ...withWill("revoked"), token: consumerToken });
  const client = await RawMqtt.connect(server, { ...withWill("revoked"), token });

  await server.api.call("revokeToken", { params: { id } });

  expect(refused.connack?.reasonCode).toBe(0x87);
  expect(await client.rest()).toMatchObject([{ cmd: "disconnect", reasonCode: 0x87 }]);
  expect(await heardAfter(watcher, 1_000)).toEqual([]);
});

test("a server's longest keep-alive is told to MQTT 5 clients and holds for them, and not for 3.1.1", async () => {
  const strict = await serverForTest({ mqttMaxKeepAliveSeconds: 30 });
  const clients = await Promise.all([0, 31, 30].map((keepalive) => RawMqtt.connect(strict, { keepalive })));
  const old = await RawMqtt.connect(strict, { protocolVersion: 4, keepalive: 600 });
  expect(clients.map(({ connack }) => connack?.properties?.serverKeepAlive)).toEqual([30, 30, undefined]);

  strict.clock.advance(45_000);

  for (const client of clients) expect(await client.rest()).toMatchObject([{ reasonCode: 0x8d }]);
  expect(await old.drain()).toEqual([]);
});

test("after SIGKILL, a connection's will is published once, and not one that was taken back", async () => {
  const data = folderForTest();
  const first = await commandForTest({ data });
  const queue = await newQueue(first.api, { subscriptions: ["killed/>"] });
  await (await RawMqtt.connect(first, withWill("killed/left"))).disconnect();
  await expect.poll(async () => (await first.api.call("listClients")).total).toBe(0);
  await RawMqtt.connect(first, withWill("killed/connected"));

  await first.kill("SIGKILL");
  const second = await commandForTest({ data });
  await expect.poll(() => statsOf(second.api, queue)).toMatchObject({ waiting: 1 });
  await second.kill("SIGKILL");

  const third = await commandForTest({ data });
  // Taking a client id first does all that is due for it.
  for (const clientId of ["killed/left", "killed/connected"]) await RawMqtt.connect(third, { clientId });
  const { items } = await third.api.call("browse", { params: queue });
  expect(items.map(({ topic }) => topic)).toEqual(["killed/connected"]);
});
