import { once } from "node:events";
import { readFileSync } from "node:fs";
import { stockClient } from "@respool/testing/clients/mqtt-client";
import { bodiesOf, publishPacket, RawMqtt } from "@respool/testing/clients/raw-mqtt";
import { serverForFile, serverForTest } from "@respool/testing/start-in-process";
import { TEST_TLS } from "@respool/testing/tls/test-tls";
import { describe, expect, test } from "vitest";
import { WebSocket } from "ws";

const server = await serverForFile();
const EVERY_BYTE = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));

describe.each([4, 5] as const)("mqtt.js at protocol level %i", (protocolVersion) => {
  test.each([true, false])("gets each QoS in order, with clean %s", async (clean) => {
    const topic = `qos/${protocolVersion}/${clean}`;
    const properties = { sessionExpiryInterval: clean ? 0 : 60 };
    const { client, next } = await stockClient(server, {
      protocolVersion,
      clean,
      clientId: topic,
      properties,
    });
    await client.subscribeAsync(topic, { qos: 2 });

    await Promise.all(([0, 1, 2] as const).map((qos) => client.publishAsync(topic, EVERY_BYTE, { qos })));

    for (const qos of [0, 1, 2]) expect(await next()).toMatchObject({ topic, qos, payload: EVERY_BYTE });
  });

  test("works over TLS and over a WebSocket", async () => {
    const cert = readFileSync(TEST_TLS.cert);
    const secure = await serverForTest({ tls: { cert, key: readFileSync(TEST_TLS.key) } });
    const options = { protocolVersion, ca: cert };
    const overTls = await stockClient(secure, options, `mqtts://127.0.0.1:${secure.ports.mqtt}`);
    const overWs = await stockClient(secure, options, `${secure.url.replace("http", "wss")}mqtt`);
    await overTls.client.subscribeAsync("to/tls", { qos: 1 });
    await overWs.client.subscribeAsync("to/ws", { qos: 1 });

    await overWs.client.publishAsync("to/tls", EVERY_BYTE, { qos: 1 });
    await overTls.client.publishAsync("to/ws", EVERY_BYTE, { qos: 1 });

    expect((await overTls.next()).payload).toEqual(EVERY_BYTE);
    expect((await overWs.next()).payload).toEqual(EVERY_BYTE);
  });
});

test.each([0, 60])("G5: properties are kept, with a session expiry of %i", async (sessionExpiryInterval) => {
  const { client, next } = await stockClient(server, { properties: { sessionExpiryInterval } });
  const topic = `properties/${sessionExpiryInterval}`;
  const properties = {
    contentType: "text/plain",
    payloadFormatIndicator: true,
    responseTopic: "answers/1",
    correlationData: EVERY_BYTE,
    messageExpiryInterval: 30,
    userProperties: { größe: "ü", tag: ["a", "b"] },
  };
  await client.subscribeAsync(topic, { qos: 1 });

  await client.publishAsync(topic, "hello", { qos: 1, properties });

  expect((await next()).properties).toEqual(properties);
});

test("user properties keep their order, also when names repeat, are numbers or are special in JavaScript", async () => {
  const client = await RawMqtt.connect(server);
  await client.subscribe("order", { qos: 0 });
  const pairs = [{ b: "" }, { 2: "x" }, { ["__proto__"]: "p" }, { 1: "y" }, { b: "z" }];
  const sent = client.encode(
    publishPacket("order", "", { qos: 0, properties: { userProperties: pairs as never } }),
  );

  const echo = new Promise((resolve) => client.socket.once("data", resolve));
  client.send(sent);

  expect(await echo).toEqual(sent);
});

test("overlapping subscriptions give one copy, at the highest QoS and with every identifier", async () => {
  const client = await RawMqtt.connect(server);
  await client.subscribe("overlap/#", { qos: 0, id: 7 });
  await client.subscribe("overlap/+", { qos: 1, id: 268_435_455 });

  await client.publish("overlap/a", "both", { qos: 2 });
  await client.publish("overlap", "parent");

  expect(await client.drain()).toMatchObject([
    { qos: 1, properties: { subscriptionIdentifier: [7, 268_435_455] } },
    { qos: 0, topic: "overlap", properties: { subscriptionIdentifier: 7 } },
  ]);
});

test("* and > are plain text, and a first wildcard skips $ topics", async () => {
  const client = await RawMqtt.connect(server);
  for (const filter of ["plain/*", "plain/>", "+/hidden"]) await client.subscribe(filter);

  for (const topic of ["plain/a", "$sys/hidden", "plain/*", "plain/>"]) await client.publish(topic, topic);

  expect(bodiesOf(await client.drain())).toEqual(["plain/*", "plain/>"]);
});

test.each([0, 60])(
  "No Local and UNSUBSCRIBE hold, with a session expiry of %i",
  async (sessionExpiryInterval) => {
    const topic = `local/${sessionExpiryInterval}`;
    const client = await RawMqtt.connect(server, { properties: { sessionExpiryInterval } });
    const other = await RawMqtt.connect(server);
    await client.subscribe(topic, { nl: true });
    await client.subscribe(`${topic}/gone`);

    expect([await client.unsubscribe(`${topic}/gone`), await client.unsubscribe("never")]).toEqual([0, 0x11]);
    await client.publish(topic, "own");
    await other.publish(`${topic}/gone`, "unsubscribed");
    await other.publish(topic, "other's");

    expect(bodiesOf(await client.messages(1))).toEqual(["other's"]);
  },
);

test("topic aliases work in both directions, within each side's maximum", async () => {
  const client = await RawMqtt.connect(server, { properties: { topicAliasMaximum: 1 } });
  await client.subscribe("alias/+");

  await client.publish("alias/a", "1", { properties: { topicAlias: 64 } });
  await client.publish("", "2", { properties: { topicAlias: 64 } });
  await client.publish("alias/b", "3");

  const messages = await client.messages(3);
  expect(messages.map(({ topic, properties }) => [topic, properties?.topicAlias])).toEqual([
    ["alias/a", 1],
    ["", 1],
    ["alias/b", undefined],
  ]);
});

test.each([0, 60])(
  "Receive Maximum holds messages back, with a session expiry of %i",
  async (sessionExpiryInterval) => {
    const topic = `window/${sessionExpiryInterval}`;
    const client = await RawMqtt.connect(server, {
      properties: { receiveMaximum: 2, sessionExpiryInterval },
    });
    await client.subscribe(topic, { qos: 2 });
    for (const body of ["1", "2", "3"]) await client.publish(topic, body, { qos: 2 });
    const first = await client.next("publish");
    await client.next("publish");

    await client.ack("pubrec", first).next("pubrel");
    await server.broker.idle();
    expect(await client.drain()).toEqual([]);

    expect(bodiesOf(await client.ack("pubcomp", first).messages(1))).toEqual(["3"]);
  },
);

test("a client that passes the server's Receive Maximum at QoS 2 is told so", async () => {
  const client = await RawMqtt.connect(server);
  const length = (client.connack?.properties?.receiveMaximum ?? 0) + 1;

  client.send(
    ...Array.from({ length }, (_, index) => publishPacket("flood", "", { qos: 2, messageId: index + 1 })),
  );

  expect((await client.next("disconnect")).reasonCode).toBe(0x93);
});

test("a message over the client's Maximum Packet Size is left out, and takes no place in its window", async () => {
  const client = await RawMqtt.connect(server, { properties: { maximumPacketSize: 64, receiveMaximum: 1 } });
  await client.subscribe("small");

  await client.publish("small", "x".repeat(64));
  await client.publish("small", "fits");

  expect(bodiesOf(await client.drain())).toEqual(["fits"]);
});

test("a repeated QoS 2 PUBLISH is delivered once, and its packet id is free after PUBREL", async () => {
  const client = await RawMqtt.connect(server);
  await client.subscribe("once", { qos: 0 });
  const packet = publishPacket("once", "first", { qos: 2 });

  await client.send(packet, { ...packet, dup: true }).next("pubrec");
  await client.next("pubrec");
  await client.publish("once", "first", { qos: 2, dup: true });
  await client.publish("once", "second", { qos: 2 });

  expect(bodiesOf(await client.drain())).toEqual(["first", "second"]);
  expect((await client.ack("pubrel", packet).next("pubcomp")).reasonCode).toBe(0x92);
});

test("deliver-to-one goes to the best priority in turns, and to those with the override", async () => {
  const subscriber = async (userProperties: Record<string, string>): Promise<RawMqtt> => {
    const client = await RawMqtt.connect(server, { properties: { userProperties } });
    await client.subscribe("work");
    return client;
  };
  const watcher = await subscriber({ "dto-override": "true" });
  const workers = [];
  for (const priority of ["1", "1", "2"])
    workers.push(await subscriber({ "dto-override": "false", "dto-priority": priority }));
  const sender = await RawMqtt.connect(server, {
    properties: { userProperties: { "deliver-to-one": "true" } },
  });
  const toAll = { userProperties: { "deliver-to-one": "false" } };

  sender.send(...["a", "b"].map((body) => publishPacket("work", body, { qos: 0 })));
  sender.send(publishPacket("work", "all", { qos: 0, properties: toAll }));

  expect(bodiesOf(await watcher.messages(3))).toEqual(["a", "b", "all"]);
  const got = await Promise.all(workers.map(async (worker) => bodiesOf(await worker.drain())));
  expect(got).toEqual([["a", "all"], ["b", "all"], ["all"]]);
  expect(
    await sender.publish("work", "", { properties: { userProperties: { "deliver-to-one": "true" } } }),
  ).toBe(0x83);
});

test("a WebSocket text frame closes the connection, even if it holds the start of a packet", async () => {
  const socket = new WebSocket(`${server.url.replace("http", "ws")}mqtt`, "mqtt");
  await once(socket, "open");
  socket.send("\x10");

  expect((await once(socket, "close"))[0]).toBe(1000);
});

test("properties that are empty or 0 are passed on as they came", async () => {
  const client = await RawMqtt.connect(server);
  await client.subscribe("e", { qos: 0 });
  const properties = [0x01, 0, 0x03, 0, 0, 0x09, 0, 0, 0x26, 0, 0, 0, 0];
  const rest = [properties.length, ...properties];
  const chunks: Buffer[] = [];
  client.socket.on("data", (chunk) => chunks.push(chunk));

  await client.send([0x30, 3 + rest.length, 0, 1, 0x65, ...rest]).next("publish");

  expect([...Buffer.concat(chunks)].slice(5)).toEqual(rest);
});
