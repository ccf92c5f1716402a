import { newQueue, statsOf } from "@respool/testing/arrange";
import { publishPacket, RawMqtt } from "@respool/testing/clients/raw-mqtt";
import { ackOf, stompClient } from "@respool/testing/clients/stomp-socket";
import { cableTo } from "@respool/testing/nodes/cable";
import {
  eventually,
  nodeForTest,
  nodesSeenBy,
  postgresForTest,
  schemaForTest,
} from "@respool/testing/nodes/nodes-for-test";
import type { TestServer } from "@respool/testing/start-server";
import { expect, test } from "vitest";

const AWAY = "The database is not available";

function health({ url }: TestServer) {
  return Promise.all(["healthz", "readyz"].map(async (path) => (await fetch(url + path)).status));
}

function batchOf(body: string) {
  return { body: { messages: [{ topic: "news", body }] } };
}

test("while the database is down, publishes are refused and a node can stop; then consumers go on", async () => {
  const postgres = await postgresForTest();
  const [a, b] = await Promise.all(["a", "b"].map((name) => nodeForTest(postgres.url(), name)));
  const queue = await newQueue(a.api, { subscriptions: ["news"] });
  const [consumer, sender] = [await stompClient(a), await stompClient(a)];
  await consumer.ask("SUBSCRIBE", { id: "1", destination: `/queue/${queue.name}`, ack: "client-individual" });
  const kept = (clientId: string) => ({ clientId, clean: false, properties: { sessionExpiryInterval: 600 } });
  const [device, publisher] = [
    await RawMqtt.connect(a, kept("device")),
    await RawMqtt.connect(a, kept("publisher")),
  ];
  await device.subscribe("news");
  const busy = await RawMqtt.connect(b, kept("of-b"));
  await busy.subscribe("other");
  await busy.publish("other", "never acknowledged");
  await busy.next("publish");

  await postgres.stop("crash");

  expect(await a.api.refusal("publishBatch", batchOf("refused"))).toMatchObject({
    status: 503,
    detail: expect.stringContaining(AWAY),
  });
  expect(
    await sender.refusal("SEND", { destination: "/topic/news", persistent: "true" }, "refused"),
  ).toContain(AWAY);
  expect(await publisher.send(publishPacket("news", "refused")).rest()).toMatchObject([
    { cmd: "disconnect", properties: { reasonString: expect.stringContaining(AWAY) } },
  ]);
  expect((await RawMqtt.connect(a)).connack.reasonCode).toBe(0x88);
  expect(await health(a)).toEqual([200, 503]);
  expect(await b.kill("SIGTERM")).toBe(0);
  await eventually(() => expect(a.output()).toContain(AWAY));

  await postgres.start();

  await eventually(async () => expect(await health(a)).toEqual([200, 200]));
  await eventually(() => a.api.call("publishBatch", batchOf("back")));
  const message = await consumer.next("MESSAGE");
  await consumer.ask("ACK", ackOf(message));
  expect([message.text, `${(await device.next("publish")).payload}`]).toEqual(["back", "back"]);
  expect(await statsOf(a.api, queue)).toMatchObject({ waiting: 0, inFlight: 0 });
  expect((await RawMqtt.connect(a, kept("publisher"))).connack.sessionPresent).toBe(true);
  expect(a.output().match(/"level":"error"/g)).toHaveLength(1);
}, 60_000);

test("when the database's host falls silent, a burst of calls is refused together, and a node can stop", async () => {
  const url = new URL((await schemaForTest()).url);
  const cable = await cableTo(Number(url.port));
  url.port = `${cable.port}`;
  const [a, b] = await Promise.all(["a", "b"].map((name) => nodeForTest(url.href, name)));
  await RawMqtt.connect(b);

  cable.pull();

  const stopped = b.kill("SIGTERM");
  // One after the other, four at a time, these would take minutes.
  const refusals = await Promise.all(Array.from({ length: 200 }, () => a.api.refusal("listQueues")));
  expect(new Set(refusals.map(({ status }) => status))).toEqual(new Set([503]));
  expect(await health(a)).toEqual([200, 503]);
  expect(await stopped).toBe(0);

  cable.plugIn();

  await eventually(() => a.api.call("publishBatch", batchOf("back")));
  expect(await nodesSeenBy(a)).toContain("a up");
}, 60_000);
