import { MIGRATIONS } from "@respool/store";
import { twoNodes } from "@respool/testing/cluster";
import { refusedAs } from "@respool/testing/contract";
import { ACTOR, ALL, numbered } from "@respool/testing/rig";
import { DELIVERED, OUTPUT, UNREACHABLE } from "@respool/testing/scripted-destination";
import { TestClient } from "@respool/testing/test-client";
import { expect, test, vi } from "vitest";

const DIRECT = { direct: true };
const TO_ONE = { direct: true, deliverToOne: true };

test("nodes that start together migrate once, and list each other until one stops", async () => {
  const { a, b, advance, query } = await twoNodes();
  await advance(1_000);
  expect(await query('select * from "respoolFormat"')).toEqual([{ version: MIGRATIONS.length }]);
  expect(
    a.broker.nodes
      .list()
      .items.map(({ id }) => id)
      .sort(),
  ).toEqual([a.broker.nodes.id, b.broker.nodes.id].sort());

  await b.broker.stop();
  await a.advance(1_000);
  expect(a.broker.nodes.list().items).toMatchObject([{ id: a.broker.nodes.id, state: "up" }]);
});

test("a subscription, a pause and a receipt of one node hold on the other at once", async () => {
  const { a, b } = await twoNodes();
  await b.publish("t", "unrouted");
  await a.queue("q", { subscriptions: ["t"] });
  expect(await b.publish("t", "1", { idempotencyKey: "key" })).toEqual(
    await a.publish("t", "1", { idempotencyKey: "key" }),
  );
  await a.configure({ paused: true });
  expect(await b.receive("q")).toEqual([]);
  await a.configure({ paused: false });
  expect(await a.ack("q", await b.receive("q"))).toEqual([]);
  expect(await b.stats("q")).toMatchObject({ entered: 1, delivered: 1 });

  await a.workspace.queues.delete("q", ACTOR);
  await expect(b.receive("q")).rejects.toMatchObject(refusedAs("not-found"));
});

test.each([
  ["in-order", { inOrder: true }, 1],
  ["partitioned", { partitions: 4 }, 1],
  ["exclusive", { access: "exclusive" }, 3],
])(
  "G3: a queue that is %s has one consumer at a time for a key, across nodes",
  async (_kind, settings, inFlight) => {
    const { a, b, advance } = await twoNodes();
    await a.queue("q", settings);
    const [first, second] = [await TestClient.connect(a), await TestClient.connect(b)];
    const reader = await first.consume("q");
    await b.send("q", numbered(3), { properties: { partitionKey: "key" } });
    await advance();
    await second.consume("q");
    await advance();
    expect([first.bodies, second.bodies]).toEqual([numbered(inFlight), []]);
    expect([await a.stats("q"), await b.stats("q")]).toMatchObject([{ consumers: 2 }, { consumers: 2 }]);

    await reader.close();
    await advance();
    expect(second.bodies).toEqual(numbered(inFlight));
    expect(await b.stats("q")).toMatchObject({ consumers: 1 });
  },
);

test("an output that is down is probed by one node at a time, and an in-order one keeps its order", async () => {
  const { a, b, advance } = await twoNodes();
  const { destination } = a;
  destination.answer = () => UNREACHABLE;
  await a.queue("q", { output: OUTPUT, inOrder: true });
  await b.send("q", numbered(20));
  await advance();
  await advance(1_000);
  expect(destination.bodies).toEqual(["1", "1"]);

  destination.answer = () => DELIVERED;
  await advance(2_000);
  expect(destination.bodies.slice(2)).toEqual(numbered(20));
});

test("a queue runs one replay, whichever nodes are asked, and both take its steps", async () => {
  const { a, b, advance } = await twoNodes();
  await a.queue("q");
  await a.fail("q", numbered(1_500));
  const cause = await b.cause();
  const results = await Promise.allSettled([a.replay(cause), b.replay(cause)]);
  expect(results.filter(({ status }) => status === "rejected")).toMatchObject([
    { reason: refusedAs("replay-running") },
  ]);

  await advance();
  expect(await b.drain("q")).toEqual(numbered(1_500));
});

test("direct messages reach the other node in order, and only the subscribers that they match", async () => {
  const { a, b, advance } = await twoNodes();
  const client = (await TestClient.connect(b)).subscribe("plant/*", "plant/>");
  await client.connection.subscribed();
  for (const body of numbered(5)) await a.publish("plant/oven", body, body === "3" ? {} : DIRECT);
  await a.publish("shop", "other", DIRECT);
  await advance();
  expect(client.direct).toEqual(numbered(5));

  await client.connection.close();
  await advance();
  const { id } = await a.publish("plant/oven", "late", DIRECT);
  await advance();
  const events = await a.broker.reports.events({ ...ALL, workspace: "default", messageId: id });
  expect(events.items[0]?.event).toBe("no-subscriber");
});

test("deliver-to-one takes turns across nodes, and a remote subscriber counts by its network priority", async () => {
  const { a, b, advance } = await twoNodes();
  const takesTurns = { deliverToOneOverride: false, localPriority: 2 };
  const here = (await TestClient.connect(a, takesTurns)).subscribe("t");
  const there = (await TestClient.connect(b, takesTurns)).subscribe("t");
  const bestAtHome = (
    await TestClient.connect(b, { ...takesTurns, localPriority: 1, networkPriority: 3 })
  ).subscribe("t");
  const monitor = (await TestClient.connect(b)).subscribe("t");
  await advance();
  for (const body of numbered(4)) await a.publish("t", body, TO_ONE);
  await advance();
  await b.publish("t", "5", TO_ONE);
  await advance();

  expect([here, there, bestAtHome, monitor].map(({ direct }) => direct.join())).toEqual([
    "1,3",
    "2,4",
    "5",
    "1,2,3,4,5",
  ]);
});

test("nodes tell each other all again when letters between them were lost", async () => {
  const { a, b, advance } = await twoNodes();
  vi.spyOn(b.database.engine.peers, "send").mockResolvedValueOnce(undefined);
  const client = (await TestClient.connect(b)).subscribe("t");
  await b.broker.idle();
  await advance(1_000);
  await a.publish("t", "heard", DIRECT);
  await advance();
  expect(client.direct).toEqual(["heard"]);
});

test("either node lists, shows and disconnects the other's clients, and reports its tasks and events", async () => {
  const { a, b, advance } = await twoNodes();
  const [, there] = [await TestClient.connect(a), await TestClient.connect(b)];
  await advance();
  const { clientDirectory, reports } = a.broker;
  const first = await clientDirectory.list("default", { limit: 1_000 });
  expect(first).toMatchObject({ total: 2, items: [{}, {}] });
  await expect(clientDirectory.get("other", there.connection.id)).rejects.toMatchObject(
    refusedAs("not-found"),
  );
  await clientDirectory.disconnect("default", there.connection.id, ACTOR);
  expect(there.ended).toMatchObject(refusedAs("disconnected"));

  await advance();
  const asked = { ...ALL, workspace: "default", node: b.broker.nodes.id };
  expect(await reports.events(asked)).toMatchObject({
    process: { id: asked.node },
    items: expect.arrayContaining([expect.objectContaining({ event: "disconnected" })]),
  });
  expect((await reports.syncTasks({ ...asked, readsAll: true })).items.map(({ name }) => name)).toContain(
    "hearing from other nodes",
  );
  await expect(reports.logs({ node: "nobody" })).rejects.toMatchObject(refusedAs("not-found"));
});

test("a node that was given up loses what it held, and can settle and claim nothing until it has joined again", async () => {
  const { a, b, advance, giveUpB } = await twoNodes();
  await a.queue("q", { access: "exclusive" });
  await a.send("q", ["1", "2"]);
  const frozen = await TestClient.connect(b);
  const reader = await frozen.consume("q", 1);
  await advance();
  const heir = await TestClient.connect(a);
  const heirsReader = await heir.consume("q", 1);
  const oldId = b.broker.nodes.id;

  await giveUpB();
  expect(heir.fromQueues).toMatchObject([{ entry: { attempts: 0 } }]);
  await heirsReader.close();
  expect(await reader.settle(frozen.fromQueues[0].held, { kind: "delivered" })).toBe(false);
  await b.advance();
  expect(frozen.bodies).toEqual(["1"]);

  await advance(1_000);
  expect(frozen.ended).toMatchObject(refusedAs("unavailable", /taken over/));
  expect(b.broker.nodes.id).not.toBe(oldId);
  const again = await TestClient.connect(b);
  await again.consume("q");
  await advance();
  expect(again.bodies).toEqual(["1", "2"]);
});

test("a node that has lost an MQTT session can change nothing of it", async () => {
  const { a, b, giveUpB } = await twoNodes();
  const arrival = { workspaceId: a.workspace.id, clientId: "device", expiryMs: null, will: null };
  const old = await b.core.mqttSessions.arrive({ ...arrival, holder: b.broker.nodes.id }, null);
  expect(await a.core.mqttSessions.arrive({ ...arrival, holder: a.broker.nodes.id }, old)).toBeNull();
  await giveUpB();
  await expect(b.core.mqttSessions.arrive({ ...arrival, holder: old.holder }, null)).rejects.toMatchObject(
    refusedAs("unavailable"),
  );
  // One that saw no session, and so has not decided whether to keep it, must look again.
  expect(await a.core.mqttSessions.arrive({ ...arrival, holder: a.broker.nodes.id }, null)).toBeNull();
  const left = await a.core.mqttSessions.find(arrival);
  const taken = await a.core.mqttSessions.arrive({ ...arrival, holder: a.broker.nodes.id }, left);

  const packets = { ...old.packets, lastSerial: 9 };
  await expect(b.core.mqttSessions.savePackets(old, packets)).rejects.toMatchObject(refusedAs("unavailable"));
  await expect(b.core.mqttSessions.subscribe(old, [], [], 0)).rejects.toMatchObject(refusedAs("unavailable"));
  await b.core.mqttSessions.leave(old, { expiryMs: 0, will: null, packets }, 0);
  await b.core.mqttSessions.end(old, 0);
  expect(await a.core.mqttSessions.find(arrival)).toMatchObject(taken);
});

test("of the nodes that see that a will is due, one publishes it", async () => {
  const { a, b } = await twoNodes();
  const will = { publication: {}, bodyBase64: "", delayMs: 60_000, tokenId: null };
  const last = { expiryMs: null, will };
  const arrival = { workspaceId: a.workspace.id, clientId: "device", holder: a.broker.nodes.id, ...last };
  const sessions = a.core.mqttSessions;
  const session = await sessions.arrive(arrival, null);
  await sessions.leave(session, last, a.clock.now());
  const seen = await sessions.find(arrival);

  const holds = await Promise.all(
    [a, b].map((rig) => rig.core.mqttSessions.holdForWill(seen, rig.broker.nodes.id)),
  );
  expect(holds.filter(Boolean)).toHaveLength(1);
  await sessions.forgetWill(await sessions.find(arrival));
  expect(await sessions.holdForWill(seen, a.broker.nodes.id)).toBe(false);
  expect(await sessions.find(arrival)).toEqual({ ...seen, will: null });
});
