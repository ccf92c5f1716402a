import { MB } from "@respool/contracts";
import { contract, refusedAs } from "@respool/testing/contract";
import { ACTOR, bytesIn, numbered, type Rig } from "@respool/testing/rig";
import { OUTPUT } from "@respool/testing/scripted-destination";
import { expect } from "vitest";

const iso = (ms: number) => new Date(ms).toISOString();

/** A queue whose messages have all been delivered, and are in the log. */
async function delivered(rig: Rig, count: number, settings = {}) {
  await rig.log();
  await rig.queue("q", { subscriptions: ["t"], ...settings });
  const published = await rig.send("q", numbered(count));
  await rig.drain("q");
  return published;
}

contract("a replay starts from the beginning, from a time, or after an id", async (rig) => {
  const [first] = await delivered(rig, 2);
  await rig.advance(1_000);
  const time = iso(rig.clock.now());
  await rig.publish("t", "3");
  await rig.drain("q");
  expect(await rig.replayOf("q")).toEqual({ state: "none", reason: null });

  for (const [request, bodies] of [
    [{ from: "beginning" }, ["1", "2", "3"]],
    [{ from: "time", time }, ["3"]],
    [{ from: "time", time: "2026-01-01T01:00:00.001+01:00" }, ["3"]],
    [{ from: "time", time: "2030-01-01T00:00:00Z" }, []],
    [{ from: "after-id", id: first.id }, ["2", "3"]],
  ]) {
    expect(await rig.preview("q", request)).toMatchObject({
      willArrive: bodies.length,
      first: bodies[0] ? { preview: bodies[0] } : null,
      startsAtOldest: false,
    });
    await rig.replayLog("q", request);
    expect(await rig.drain("q")).toEqual(bodies);
    expect(await rig.replayOf("q")).toMatchObject({
      state: "complete",
      job: { state: "done", delivered: bodies.length },
    });
  }
  expect(await rig.preview("q", { from: "time", time: "2020-01-01T00:00:00Z" })).toMatchObject({
    willArrive: 3,
    startsAtOldest: true,
  });
});

contract(
  "it delivers what the subscriptions match now, and what was sent to the queue by name",
  async (rig) => {
    await rig.log();
    await rig.queue("other");
    await rig.queue("q", { subscriptions: ["old"] });
    await rig.publish("old", "old");
    const { id } = await rig.publish("new", "new", { headers: [["a", "b"]], contentType: "x/y" });
    await rig.send("q", ["mine"]);
    await rig.send("other", ["theirs"]);
    await rig.drain("q");
    await rig.queue("q", { subscriptions: ["new", "$queue/>"] });
    await rig.queue("endpoint", { type: "topic-endpoint", subscriptions: ["old"] });
    await rig.replayLog("q");
    await rig.replayLog("endpoint");

    expect(await rig.receive("q")).toMatchObject([
      { id, body: "new", replayed: true, attempt: 1, headers: { a: "b" }, contentType: "x/y" },
      { body: "mine" },
    ]);
    expect(await rig.drain("endpoint")).toEqual(["old"]);
    expect(await rig.replayOf("q")).toMatchObject({ state: "pending-complete", job: { total: 2, moved: 2 } });
  },
);

contract(
  "it feeds a window outside the queue's limits, holds live messages, copies no body, and survives a restart",
  async (rig) => {
    await delivered(rig, 2_500);
    await rig.queue("q", { subscriptions: ["t"], maxMessages: 2 });
    const { bytes } = (await rig.workspace.describe()).stats;
    await rig.replayLog("q");
    expect((await rig.workspace.describe()).stats).toMatchObject({ bytes, waiting: 1_000 });
    await rig.publish("t", "live 1");

    const window = await rig.receive("q");
    expect(await rig.receive("q")).toEqual([]);
    expect(await rig.replayOf("q")).toMatchObject({ state: "active" });
    await rig.ack("q", window);
    await rig.restart();
    await rig.publish("t", "live 2");
    expect(await rig.drain("q")).toEqual([...numbered(1_500, 1_001), "live 1", "live 2"]);
    expect(await rig.replayOf("q")).toMatchObject({ state: "complete" });
    expect((await rig.audit())[0]).toBe("queue.replay 2500");
  },
);

contract(
  "live messages flow once the end is reached, while replayed ones are still unacknowledged",
  async (rig) => {
    await delivered(rig, 1);
    await rig.replayLog("q");
    const replayed = await rig.receive("q");
    await rig.publish("t", "live");

    expect(await rig.drain("q")).toEqual(["live"]);
    expect(await rig.replayOf("q")).toMatchObject({ state: "pending-complete" });
    await rig.ack("q", replayed);
    expect(await rig.replayOf("q")).toMatchObject({ state: "complete" });
  },
);

contract("G2: waiting messages come once if the log has them, and go to Overflow if not", async (rig) => {
  await rig.queue("q");
  await rig.send("q", ["unlogged"]);
  await rig.log();
  const [early] = await rig.send("q", ["too early"]);
  await rig.send("q", numbered(2_500));
  const request = { from: "after-id", id: early.id };

  expect(await rig.preview("q", request)).toMatchObject({
    willArrive: 2_500,
    willDisplace: 2,
    overflowHasRoom: true,
  });
  await rig.replayLog("q", request);
  expect((await rig.workspace.queues.get("q")).replay.state).toBe("initializing");
  await rig.advance();
  expect(await rig.stats("q")).toMatchObject({ waiting: 1_000, hidden: 2_500, overflow: 2 });
  expect(await rig.drain("q")).toEqual(numbered(2_500));
  expect(await rig.stats("q")).toMatchObject({ waiting: 0, hidden: 0, bytes: 0 });
  expect((await rig.workspace.overflow.list({ limit: 9 })).items).toMatchObject([
    { preview: "too early", why: "displaced" },
    { preview: "unlogged" },
  ]);
});

const ENDINGS = [
  ["a cancel", /Cancelled by ada/, (rig) => rig.workspace.logReplays.cancel("q", ACTOR)],
  ["a trim", /trim/, (rig) => rig.workspace.replayLog.trim({ all: true }, ACTOR)],
  ["a lower quota", /trim/, (rig) => rig.workspace.replayLog.patch({ maxSpoolMb: 1 / MB }, ACTOR)],
  ["outgoing off", /outgoing/, (rig) => rig.workspace.replayLog.patch({ outgoing: false }, ACTOR)],
  ["deleting the log", /deleted/, (rig) => rig.workspace.replayLog.delete(ACTOR)],
];
for (const [ending, reason, end] of ENDINGS) {
  contract(
    `G2: ${ending} fails a replay, withdraws its messages, and returns those that waited`,
    async (rig) => {
      await delivered(rig, 5);
      await rig.send("q", numbered(2_400, 6));
      await rig.replayLog("q");
      await rig.advance();
      await rig.ack("q", await rig.receive("q", 8));
      const held = await rig.receive("q", 2);
      await rig.publish("t", "live");
      expect((await rig.workspace.replayLog.previewTrim({ all: true })).breaks).toEqual(["q"]);
      await end(rig);

      expect(await rig.replayOf("q")).toMatchObject({
        state: "failed",
        reason: expect.stringMatching(reason),
      });
      expect(await rig.ack("q", held)).toHaveLength(2);
      await rig.restart();
      expect(await rig.drain("q")).toEqual([...numbered(2_397, 9), "live"]);
    },
  );
}

contract("a trim of what a replay has read already leaves it running, with its bodies", async (rig) => {
  await delivered(rig, 3);
  await rig.replayLog("q");
  expect((await rig.workspace.replayLog.previewTrim({ all: true })).breaks).toEqual([]);
  await rig.workspace.replayLog.trim({ all: true }, ACTOR);

  expect(await rig.drain("q")).toEqual(numbered(3));
  expect(await rig.replayOf("q")).toMatchObject({ state: "complete" });
  expect((await rig.workspace.describe()).stats.bytes).toBe(0);
});

contract("a replayed message that fails is one failure, which outlives the log", async (rig) => {
  await rig.log();
  await rig.queue("q");
  await rig.send("q", ["x"]);
  await rig.replayLog("q");
  await rig.fail("q", []);
  await rig.workspace.replayLog.delete(ACTOR);
  const [{ id }] = await rig.failures();

  expect(await rig.replayOf("q")).toMatchObject({ state: "complete", job: { failedAgain: 1 } });
  expect(await rig.stats("q")).toMatchObject({ waiting: 0, hidden: 0, failed: 1 });
  expect((await rig.workspace.failures.get(id)).timeline[1]).toMatchObject({
    type: "replayed-from-log",
    actor: ACTOR,
  });
  expect(String(await rig.workspace.failures.body(id))).toBe("x");
});

contract("G8: a replay skips and counts what is stale, unless that is acknowledged", async (rig) => {
  await delivered(rig, 0, { freshnessMs: 10_000 });
  await rig.send("q", ["past its freshness"]);
  await rig.drain("q");
  await rig.advance(8_000);
  await rig.send("q", ["past its TTL"], { ttlMs: 1_000 });
  await rig.send("q", ["fresh"]);
  await rig.drain("q");
  await rig.advance(2_000);

  expect(await rig.preview("q")).toMatchObject({ willArrive: 1, stale: 2, first: { preview: "fresh" } });
  await rig.replayLog("q");
  expect(await rig.drain("q")).toEqual(["fresh"]);
  expect(await rig.replayOf("q")).toMatchObject({ state: "complete", job: { skipped: 2 } });
  expect(await rig.preview("q", { deliverStale: true })).toMatchObject({ willArrive: 3, stale: 2 });
  await rig.replayLog("q", { deliverStale: true });
  await rig.advance(999);
  expect(await rig.drain("q")).toHaveLength(3);
});

contract("a hidden message does not expire, and does once it is back", async (rig) => {
  await delivered(rig, 0);
  await rig.send("q", ["x"], { ttlMs: 1_000 });
  await rig.replayLog("q");
  await rig.receive("q");
  await rig.advance(2_000);
  expect(await rig.failures()).toEqual([]);

  await rig.workspace.logReplays.cancel("q", ACTOR);
  expect(await rig.drain("q")).toEqual([]);
  expect(await rig.failures()).toMatchObject([{ reason: "expired" }]);
});

contract(
  "an output gets a replayed message under a new idempotency key, in order if the queue is",
  async (rig) => {
    await rig.log();
    await rig.queue("q", { output: OUTPUT, inOrder: true });
    await rig.send("q", numbered(3));
    await rig.advance();
    await rig.replayLog("q");

    expect(await rig.replayOf("q")).toMatchObject({ state: "complete" });
    expect(rig.destination.bodies).toEqual([...numbered(3), ...numbered(3)]);
    expect(new Set(rig.destination.received.map(({ idempotencyKey }) => idempotencyKey)).size).toBe(6);
  },
);

contract("the emergency pause holds a replay that runs", async (rig) => {
  await delivered(rig, 1_500);
  await rig.replayLog("q");
  const window = await rig.receive("q");
  await rig.configure({ paused: true });
  await rig.ack("q", window);

  expect(await rig.replayOf("q")).toMatchObject({ state: "active", job: { moved: 1_000 } });
  await rig.configure({ paused: false });
  expect(await rig.drain("q")).toHaveLength(500);
});

contract("each refusal has its own code, and changes nothing", async (rig) => {
  const refusal = (code, queue = "q", request = {}) =>
    expect(rig.replayLog(queue, request)).rejects.toMatchObject(refusedAs(code));
  await rig.queue("q");
  await rig.queue("partitioned", { partitions: 2 });
  await rig.fail("q", ["failed"]);
  const [unlogged] = await rig.send("q", ["unlogged"]);
  await refusal("no-replay-log");
  await rig.log({ outgoing: false });
  await refusal("outgoing-off");
  await rig.log();
  await rig.send("q", ["logged"]);
  await refusal("partitioned", "partitioned");
  for (const id of [unlogged.id, "nonsense"]) await refusal("not-in-log", "q", { from: "after-id", id });
  await rig.configure({ paused: true });
  await refusal("paused");
  for (const overflow of [
    { enabled: false },
    { enabled: true, maxSpoolMb: (bytesIn("q", "unlogged") - 1) / MB },
  ]) {
    await rig.configure({ paused: false, overflow });
    expect(await rig.preview("q")).toMatchObject({ willDisplace: 1, overflowHasRoom: false });
    await refusal("cannot-displace");
  }
  await expect(rig.workspace.logReplays.cancel("q", ACTOR)).rejects.toMatchObject(refusedAs("no-replay"));
  expect([await rig.browse("q"), await rig.replayOf("q")]).toEqual([
    ["unlogged", "logged"],
    { state: "none", reason: null },
  ]);

  await rig.configure({ overflow: { maxSpoolMb: bytesIn("q", "unlogged") / MB } });
  await rig.replayLog("q");
  await refusal("replay-running");
  await expect(rig.replay(await rig.cause())).rejects.toMatchObject(refusedAs("replay-running"));
});

contract("purging a queue in the middle of a replay leaves nothing, hidden or not", async (rig) => {
  await delivered(rig, 0);
  await rig.send("q", numbered(2_500));
  await rig.replayLog("q");
  await rig.advance();
  await rig.workspace.messages.purge("q", undefined, ACTOR);

  expect(await rig.replayOf("q")).toMatchObject({ state: "failed", reason: "The queue was purged." });
  expect(await rig.stats("q")).toMatchObject({ waiting: 0, hidden: 0, bytes: 0 });
  expect(await rig.logged()).toHaveLength(1_000);
});
