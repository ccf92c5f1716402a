import { MB } from "@respool/contracts";
import { MOST_RETAINED } from "@respool/core";
import { bodiesOf, publishPacket, RawMqtt } from "@respool/testing/clients/raw-mqtt";
import { serverForFile } from "@respool/testing/start-in-process";
import { expect, onTestFinished, test } from "vitest";

const server = await serverForFile();
const retain = true;

/** What a subscription is sent from the retained messages. A later one's come after them, and mark the end. */
async function retainedFor(
  client: RawMqtt,
  ...subscription: Parameters<RawMqtt["subscribe"]>
): Promise<string[]> {
  await client.publish("$end", "end", { retain });
  await client.subscribe(...subscription);
  await client.subscribe("$end", { qos: 0 });
  const bodies: string[] = [];
  while (bodies.at(-1) !== "end") bodies.push(...bodiesOf(await client.messages(1)));
  await client.unsubscribe("$end");
  return bodies.slice(0, -1);
}

test("a topic keeps its last retained message through a restart, and an empty one clears it", async () => {
  const publisher = await RawMqtt.connect(server);
  for (const topic of ["site", "site/a", "site/a/b", "site/gone", "site-2/a"]) {
    await publisher.publish(topic, "old", { retain });
    await publisher.publish(topic, topic, { retain });
  }
  await publisher.publish("site/gone", "", { retain });
  await publisher.publish("site/a", "not retained");
  await server.restart();
  const client = await RawMqtt.connect(server);

  expect(await retainedFor(client, "site/#")).toEqual(["site", "site/a", "site/a/b"]);
  expect(await retainedFor(client, "+/a")).toEqual(["site-2/a", "site/a"]);
  expect(await retainedFor(client, "site/a/b")).toEqual(["site/a/b"]);
  expect(await retainedFor(client, "$share/group/site/#")).toEqual([]);
});

test("Retain Handling says whether a subscription gets them", async () => {
  const client = await RawMqtt.connect(server);
  await client.publish("handling", "kept", { retain });

  expect(await retainedFor(client, "handling/#", { rh: 2 })).toEqual([]);
  expect(await retainedFor(client, "handling", { rh: 1 })).toEqual(["kept"]);
  expect(await retainedFor(client, "handling", { rh: 1 })).toEqual([]);
  expect(await retainedFor(client, "handling", { rh: 0 })).toEqual(["kept"]);
});

test("the flag is set on a retained message, and on a live one only with Retain As Published", async () => {
  const [plain, asPublished] = [await RawMqtt.connect(server), await RawMqtt.connect(server)];
  await plain.subscribe("flag");
  await asPublished.subscribe("flag", { rap: true });

  await plain.publish("flag", "x", { retain, qos: 2 });

  expect((await plain.next("publish")).retain).toBe(false);
  expect((await asPublished.next("publish")).retain).toBe(true);
  await plain.subscribe("flag", { id: 3 });
  expect(await plain.next("publish")).toMatchObject({
    retain,
    qos: 1,
    properties: { subscriptionIdentifier: 3 },
  });
});

test("MQTT expiry not reduced: 60 s retained and read 20 s later is 40 s, and is gone in the end", async () => {
  const client = await RawMqtt.connect(server);
  await client.publish("expiring", "x", { retain, properties: { messageExpiryInterval: 60 } });

  server.clock.advance(20_000);
  await client.subscribe("expiring");
  expect((await client.next("publish")).properties?.messageExpiryInterval).toBe(40);

  server.clock.advance(40_000);
  expect(await retainedFor(client, "expiring")).toEqual([]);
});

test("more of them than a page or the client's window all arrive", async () => {
  const client = await RawMqtt.connect(server, { properties: { receiveMaximum: 100 } });
  const topics = Array.from({ length: 1_200 }, (_, index) => `many/${1_000 + index}`);
  client.send(...topics.map((topic, index) => publishPacket(topic, topic, { retain, messageId: index + 1 })));

  await client.subscribe("many/+");

  const got = [];
  while (got.length < topics.length) {
    const message = await client.next("publish");
    got.push(client.ack("puback", message) && message.topic);
  }
  expect(got).toEqual(topics);
});

test("G4: past the limit a retained publish is refused whole, until a topic is cleared or expires", async () => {
  const { bytes } = MOST_RETAINED;
  MOST_RETAINED.bytes = 1.5 * MB;
  onTestFinished(() => void Object.assign(MOST_RETAINED, { bytes }));
  const client = await RawMqtt.connect(server);
  const large = Buffer.alloc(MB);
  await client.subscribe("large/2");
  await client.publish("large/1", large, { retain });

  expect(await client.publish("large/2", large, { retain })).toBe(0x97);
  expect(await client.drain()).toEqual([]);

  await client.publish("large/1", "", { retain });
  expect(await client.publish("large/3", large, { retain, properties: { messageExpiryInterval: 1 } })).toBe(
    0,
  );
  await server.broker.idle();
  server.clock.advance(1_000);
  await server.broker.idle();
  expect(await client.publish("large/4", large, { retain })).toBe(0);
});

test("a session that resumes gets the retained messages that were not yet sent, each once", async () => {
  const properties = { sessionExpiryInterval: 60, receiveMaximum: 2 };
  const options = { clientId: "owed", clean: false, properties };
  const first = await RawMqtt.connect(server, options);
  for (const topic of ["owed/1", "owed/2", "owed/3", "owed/4", "owed/5", "owed-too"])
    await first.publish(topic, topic, { retain });
  await first.subscribe("owed/+", { id: 7 });
  await first.subscribe("owed-too", { id: 8 });
  await first.ack("puback", await first.next("publish")).messages(2);

  await server.restart();

  const second = await RawMqtt.connect(server, options);
  const got = [];
  while (got.length < 5) {
    const message = await second.next("publish");
    second.ack("puback", message);
    got.push([message.topic, message.dup, message.retain, message.properties?.subscriptionIdentifier]);
  }
  expect(got).toEqual([
    ["owed/2", true, true, 7],
    ["owed/3", true, true, 7],
    ["owed/4", false, true, 7],
    ["owed/5", false, true, 7],
    ["owed-too", false, true, 8],
  ]);
  await second.disconnect();
  expect(await retainedFor(await RawMqtt.connect(server, options), "owed/none")).toEqual([]);
});
