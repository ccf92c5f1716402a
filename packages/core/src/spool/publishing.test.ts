import { MB, queueInput } from "@respool/contracts";
import { contract, refusedAs } from "@respool/testing/contract";
import { ACTOR, ALL, aMessage, bytesIn, numbered } from "@respool/testing/rig";
import { expect } from "vitest";
import { overflowNeedBytes } from "../overflow/overflow-record.ts";
import { DAY_MS } from "../time.ts";

contract("a message enters each matching queue once, and its body is stored once", async (rig) => {
  await rig.queue("all", { subscriptions: ["plant/>", "plant/*/temp"] });
  await rig.queue("temps", { subscriptions: ["plant/*/temp"] });
  await rig.queue("real", { subscriptions: ["plant/>", "!plant/test/>"] });

  expect(await rig.publish("plant/test/temp", "12345")).toMatchObject({ queues: 2 });
  const bytes = "plant/test/temp12345".length;
  expect((await rig.workspace.describe()).stats).toMatchObject({ waiting: 2, bytes, queuedBytes: 2 * bytes });
  expect(await rig.drain("all")).toEqual(["12345"]);
  expect((await rig.workspace.describe()).stats.bytes).toBe(bytes);
  expect(await rig.drain("temps")).toEqual(["12345"]);
  expect((await rig.workspace.describe()).stats.bytes).toBe(0);
});

contract("a message that reaches no queue is confirmed and counted", async (rig) => {
  expect(await rig.publish("nobody/listens", "x")).toMatchObject({ queues: 0 });
  expect((await rig.workspace.describe()).stats).toMatchObject({ published: 1, unrouted: 1, bytes: 0 });
});

contract("a publish is routed by the subscriptions as they are when it commits", async (rig) => {
  await rig.queue("q", { subscriptions: ["old"] });
  await rig.publish("old", "1");
  const changed = rig.workspace.queues.patch("q", { subscriptions: ["new"] }, ACTOR);
  const [, old, fresh] = await Promise.all([changed, rig.publish("old", "2"), rig.publish("new", "3")]);

  expect([old.queues, fresh.queues]).toEqual([0, 1]);
  expect(await rig.drain("q")).toEqual(["1", "3"]);
});

contract("workspaces share nothing", async (rig) => {
  const other = await rig.otherWorkspace("other");
  await other.queues.put("q", queueInput.parse({ subscriptions: [">"] }), ACTOR);
  await rig.queue("q", { subscriptions: [">"] });
  await rig.fail("q", ["mine"]);
  await rig.publish("a", "mine too");
  const [failure] = await rig.failures();
  const cause = await rig.cause();

  expect((await other.queues.get("q")).stats).toMatchObject({ waiting: 0, failed: 0 });
  expect((await other.failures.list({ ...ALL, cause: cause.id })).items).toEqual([]);
  expect(await other.failures.discard([failure.id], ACTOR)).toMatchObject({ done: 0 });
  await expect(other.causes.get(cause.id)).rejects.toMatchObject(refusedAs("not-found"));
  await expect(other.failures.body(failure.id)).rejects.toMatchObject(refusedAs("not-found"));
});

contract("G2: what was confirmed is there after a restart, and no id is used twice", async (rig) => {
  await rig.queue("q");
  const [gone] = await rig.send("q", ["gone"]);
  await rig.drain("q");
  await rig.restart();
  const [kept] = await rig.send("q", ["kept"]);
  await rig.restart();

  expect(kept.id).not.toBe(gone.id);
  expect(await rig.receive("q")).toMatchObject([
    { id: kept.id, body: "kept", attempt: 1, topic: "$queue/q" },
  ]);
});

contract("G4: a publish that one full queue refuses leaves nothing in any queue", async (rig) => {
  await rig.queue("roomy", { subscriptions: ["t"] });
  await rig.queue("small", { subscriptions: ["t"], maxMessages: 2 });
  const batch = numbered(3).map((body) => aMessage({ topic: "t" }, body, { idempotencyKey: body }));

  await expect(rig.workspace.publisher.publish(batch, ACTOR)).rejects.toMatchObject(
    refusedAs("queue-full", /"small".*2/),
  );
  expect((await rig.workspace.describe()).stats).toMatchObject({ waiting: 0, bytes: 0, published: 0 });
  expect(await rig.workspace.publisher.publish(batch.slice(0, 2), ACTOR)).toMatchObject([
    { queues: 2 },
    { queues: 2 },
  ]);
  expect(await rig.browse("roomy")).toEqual(["1", "2"]);
});

contract("G4: a batch that names a missing queue stores nothing", async (rig) => {
  await rig.queue("q");
  const batch = [aMessage({ queue: "q" }, "1"), aMessage({ queue: "missing" }, "2")];

  await expect(rig.workspace.publisher.publish(batch, ACTOR)).rejects.toMatchObject(
    refusedAs("not-found", /"missing"/),
  );
  expect(await rig.browse("q")).toEqual([]);
});

contract("a refused publish does not abort those that share its commit", async (rig) => {
  await rig.queue("q", { maxMessages: 2 });
  const results = await Promise.allSettled(numbered(3).map((body) => rig.send("q", [body])));

  expect(results.map(({ status }) => status)).toEqual(["fulfilled", "fulfilled", "rejected"]);
  expect(await rig.drain("q")).toEqual(["1", "2"]);
});

contract("G4: an idempotency key stores a message once, for 24 hours and across a restart", async (rig) => {
  await rig.queue("q");
  const key = { idempotencyKey: "k" };
  const [first, sameBatch] = await rig.send("q", ["x", "x"], key);
  expect(await rig.drain("q")).toEqual(["x"]);
  await rig.restart(DAY_MS - 1);

  expect([sameBatch, ...(await rig.send("q", ["x"], key))]).toEqual([first, first]);
  expect(await rig.drain("q")).toEqual([]);
  await rig.advance(1);
  await rig.send("q", ["x"], key);
  expect(await rig.drain("q")).toEqual(["x"]);
});

contract("the same idempotency key on two topics is two messages", async (rig) => {
  await rig.queue("q", { subscriptions: [">"] });
  await rig.publish("a", "from a", { idempotencyKey: "1" });
  await rig.publish("b", "from b", { idempotencyKey: "1" });

  expect(await rig.drain("q")).toEqual(["from a", "from b"]);
});

contract("with incoming off, a topic publish passes the queue by and a send is refused", async (rig) => {
  await rig.queue("q", { subscriptions: ["t"], incoming: false });

  expect(await rig.publish("t", "x")).toMatchObject({ queues: 0 });
  await expect(rig.send("q", ["x"])).rejects.toMatchObject(refusedAs("incoming-off"));
  expect(await rig.stats("q")).toMatchObject({ waiting: 0, passedBy: 1 });
});

contract("messages in flight count towards a queue's limits, by number and by size", async (rig) => {
  await rig.queue("few", { maxMessages: 1 });
  await rig.queue("light", { maxSpoolMb: bytesIn("light", "123456", "7890") / MB });
  await rig.send("few", ["1"]);
  await rig.receive("few");
  await rig.send("light", ["123456", "7890"]);

  await expect(rig.send("few", ["2"])).rejects.toMatchObject(refusedAs("queue-full", /maxMessages/));
  await expect(rig.send("light", ["!"])).rejects.toMatchObject(refusedAs("queue-full", /maxSpoolMb/));
});

contract("G2: a full queue can put its copy in Overflow, until that is full too", async (rig) => {
  await rig.configure({ overflow: { maxSpoolMb: overflowNeedBytes(bytesIn("q", "2", "3"), 2) / MB } });
  await rig.queue("q", { maxMessages: 1, whenFull: "overflow" });
  await rig.send("q", numbered(3));

  expect((await rig.workspace.overflow.list(ALL)).items).toMatchObject([
    { preview: "3", why: "queue-full", queue: "q" },
    { preview: "2" },
  ]);
  await expect(rig.send("q", ["4"])).rejects.toMatchObject(refusedAs("overflow-full"));
  await rig.send("q", ["5"], { direct: true });
  expect(await rig.stats("q")).toMatchObject({ waiting: 1, overflow: 2, dropped: 1 });
});

contract("a direct message never causes a refusal: its copy overflows", async (rig) => {
  await rig.queue("q", { maxMessages: 1 });
  await rig.send("q", ["1", "2"], { direct: true });

  expect(await rig.stats("q")).toMatchObject({ waiting: 1, overflow: 1 });
});

contract("G2: with Overflow off, what it would have held is counted and recorded", async (rig) => {
  await rig.configure({ overflow: { enabled: false } });
  await rig.queue("q", { maxMessages: 0, whenFull: "overflow" });
  await rig.send("q", ["1", "2"]);
  await rig.send("q", ["3"]);

  expect(await rig.stats("q")).toMatchObject({ overflow: 0, dropped: 3 });
  expect((await rig.audit())[0]).toBe("messages.drop 3");
});

contract("Overflow is emptied after its days, and the audit trail says how many", async (rig) => {
  await rig.queue("q", { maxMessages: 0, whenFull: "overflow" });
  await rig.send("q", ["1", "2"]);
  await rig.advance(29 * DAY_MS);
  await rig.send("q", ["3"]);
  await rig.advance(DAY_MS);

  expect((await rig.workspace.overflow.list(ALL)).items).toMatchObject([{ preview: "3" }]);
  expect((await rig.audit())[0]).toBe("overflow.delete-old 2");
});

for (const code of ["spool-full", "disk-full"]) {
  contract(
    `on ${code}, publishing is refused, and failing, replaying and consuming make room`,
    async (rig) => {
      await rig.queue("a", { subscriptions: ["t"] });
      await rig.queue("b", { subscriptions: ["t"] });
      await rig.configure({ maxSpoolMb: code === "spool-full" ? "t123456".length / MB : null });
      await rig.publish("t", "123456");
      if (code === "disk-full") rig.storage.freeBytes = MB;

      await expect(rig.publish("t", "7")).rejects.toMatchObject(refusedAs(code));
      await rig.fail("a", []);
      await rig.fail("b", []);
      const [first, second] = await rig.causes();
      await rig.replay(first);
      await rig.discard(second);
      expect(await rig.drain(first.queue)).toEqual(["123456"]);
      rig.storage.freeBytes = Infinity;
      expect(await rig.publish("t", "7")).toMatchObject({ queues: 2 });
    },
  );
}
