import { type Job, MB, type OverflowFilter } from "@respool/contracts";
import { contract, refusedAs } from "@respool/testing/contract";
import { ACTOR, ALL, bytesIn, numbered, type Rig } from "@respool/testing/rig";
import { TestClient } from "@respool/testing/test-client";
import { expect } from "vitest";
import { DAY_MS } from "../time.ts";

async function overflowing(rig: Rig, queue: string, bodies: string[], settings: object = {}) {
  await rig.queue(queue, { maxMessages: 1, whenFull: "overflow", ...settings });
  await rig.send(queue, bodies);
}

async function items(rig: Rig, filter: OverflowFilter = {}) {
  return (await rig.workspace.overflow.list({ ...ALL, ...filter })).items;
}

async function previews(rig: Rig, filter: OverflowFilter = {}) {
  return (await items(rig, filter)).map(({ preview }) => preview);
}

function resubmitAll(rig: Rig, request: object = {}): Promise<Job> {
  return rig.workspace.overflow.resubmitAll({ deliverStale: false, ...request }, ACTOR);
}

async function resubmitEach(rig: Rig, request: object = {}) {
  const ids = (await items(rig)).map(({ id }) => id);
  const { done, skipped } = await rig.workspace.overflow.resubmit(
    { ids, deliverStale: false, ...request },
    ACTOR,
  );
  return [done, ...skipped.map(({ code }) => code)];
}

function limit(rig: Rig, queue: string, maxMessages: number) {
  return rig.workspace.queues.patch(queue, { maxMessages }, ACTOR);
}

async function failuresInOverflow(rig: Rig, count: number, kept: number) {
  await rig.queue("q", { failureRetention: { maxMessages: kept, days: 10 } });
  await rig.fail("q", numbered(count), "no such sku");
  await rig.advance(1_000);
  return rig.cause();
}

contract(
  "G9: Overflow is counted and paged by queue and by reason, in its own workspace only",
  async (rig) => {
    await overflowing(rig, "a", ["0", "a1", "a2", "a3"]);
    await failuresInOverflow(rig, 3, 1);
    const { overflow } = rig.workspace;

    expect(await overflow.summary({})).toMatchObject({
      count: 5,
      bytes: bytesIn("a", "a1", "a2", "a3") + bytesIn("q", "1", "2"),
      queues: [
        { queue: "a", count: 3 },
        { queue: "q", count: 2 },
      ],
      whys: [
        { why: "queue-full", count: 3 },
        { why: "failure-retention", count: 2 },
      ],
    });
    expect(await overflow.summary({ why: "failure-retention" })).toMatchObject({
      count: 2,
      queues: [{ queue: "q" }],
    });
    expect(await previews(rig, { why: "failure-retention" })).toEqual(["2", "1"]);
    expect(await previews(rig, { queue: "a", why: "failure-retention" })).toEqual([]);
    expect(await previews(rig, { queue: "unknown" })).toEqual([]);
    const first = await overflow.list({ queue: "a", limit: 2 });
    const rest = await overflow.list({ queue: "a", limit: 2, cursor: first.nextCursor ?? "" });
    expect([...first.items, ...rest.items].map(({ preview }) => preview)).toEqual(["a3", "a2", "a1"]);

    const other = (await rig.otherWorkspace("other")).overflow;
    const id = first.items[0]?.id ?? "";
    expect(await other.summary({})).toMatchObject({ count: 0, queues: [] });
    await expect(other.get(id)).rejects.toMatchObject(refusedAs("not-found"));
    await expect(other.body(id)).rejects.toMatchObject(refusedAs("not-found"));
    expect(await other.discard([id], ACTOR)).toEqual({ done: 0, skipped: [{ id, code: "not-found" }] });
  },
);

contract(
  "G5: bytes, content type and headers are the same when opened, exported and resubmitted",
  async (rig) => {
    await overflowing(rig, "q", numbered(301), { subscriptions: ["t"] });
    const body = Buffer.from([0xff, 0, 0xfe]);
    const { id } = await rig.publish("t", body, { contentType: "x/y", headers: [["Région", "<b>"]] });
    const { overflow } = rig.workspace;
    const { through } = await overflow.summary({});
    const ids = [(await items(rig))[0]?.id ?? ""];
    await rig.send("q", ["later"]);
    const same = { contentType: "x/y", headers: { Région: "<b>" } };

    expect(await overflow.get(ids[0] ?? "")).toMatchObject({ ...same, failure: null });
    expect(await overflow.body(ids[0] ?? "")).toEqual(body);
    const lines = [];
    for await (const line of await rig.workspace.exports.overflow({ through }, ACTOR)) lines.push(line);
    expect((await rig.audit())[0]).toMatch(/^overflow\.export/);
    expect(lines.map((line) => line.body)).toEqual([...numbered(300, 2), undefined]);
    expect(lines.at(-1)).toMatchObject({ ...same, messageId: id, bodyBase64: "/wD+", damaged: false });
    await rig.drain("q");
    await overflow.resubmit({ ids, deliverStale: false }, ACTOR);
    expect(await rig.receive("q")).toMatchObject([{ ...same, id, bodyBase64: "/wD+", attempt: 1 }]);
  },
);

contract(
  "a selection enters within the queue's limits, in publish order, and the rest stays",
  async (rig) => {
    await overflowing(rig, "q", numbered(4));
    expect(await resubmitEach(rig)).toEqual([0, "queue-full", "queue-full", "queue-full"]);
    await limit(rig, "q", 4);
    await rig.send("q", ["5"]);

    expect(await resubmitEach(rig)).toEqual([2, "queue-full"]);
    expect(await rig.drain("q")).toEqual(["1", "2", "3", "5"]);
    expect((await rig.audit())[0]).toBe("overflow.resubmit 2");
    const ids = (await items(rig)).map(({ id }) => id);
    expect(await rig.workspace.overflow.discard(ids, ACTOR)).toEqual({ done: 1, skipped: [] });
    expect((await rig.audit())[0]).toBe("overflow.discard 1");
  },
);

contract(
  "G7: a resubmit waits for room and says so, holds up no other queue, and survives a restart",
  async (rig) => {
    await overflowing(rig, "full", numbered(7), { maxMessages: 2 });
    await overflowing(rig, "free", numbered(2_501));
    await limit(rig, "free", 5_000);
    const { through } = await rig.workspace.overflow.summary({});
    await rig.send("full", ["unseen"]);
    const job = await resubmitAll(rig, { through });

    const waitingFor = { what: "queue-full", queue: "full" };
    expect(await rig.job(job)).toMatchObject({ state: "running", total: 2_505, moved: 2_500, waitingFor });
    await expect(resubmitAll(rig, { queue: "full" })).rejects.toMatchObject(refusedAs("replay-running"));
    expect(await rig.workspace.overflow.summary({ queue: "full" })).toMatchObject({ resubmitting: true });
    const bodies = [];
    for (let round = 0; round < 4; round++) {
      expect((await rig.stats("full")).waiting).toBeLessThanOrEqual(2);
      bodies.push(...(await rig.drain("full")));
      await rig.restart(250);
    }
    expect(bodies).toEqual(numbered(7));
    expect((await rig.workspace.overflow.summary({})).jobs).toMatchObject([{ state: "done", moved: 2_505 }]);
    expect(await previews(rig)).toEqual(["unseen"]);
    expect(await rig.drain("free")).toEqual(numbered(2_501));
    expect((await rig.audit())[0]).toBe("overflow.resubmit 2505");
  },
);

contract(
  "the pause refuses a resubmit and holds a running one, and cancelling leaves the rest",
  async (rig) => {
    await overflowing(rig, "q", numbered(5));
    await limit(rig, "q", 3);
    const job = await resubmitAll(rig);
    await rig.advance();
    await rig.configure({ paused: true });
    await limit(rig, "q", 9);
    await rig.advance(1_000);

    expect(await rig.job(job)).toMatchObject({ moved: 2, waitingFor: { what: "pause" } });
    await expect(resubmitAll(rig)).rejects.toMatchObject(refusedAs("paused"));
    await expect(resubmitEach(rig)).rejects.toMatchObject(refusedAs("paused"));
    expect(await rig.workspace.jobs.cancel(job.id, ACTOR)).not.toHaveProperty("waitingFor");
    await rig.configure({ paused: false });
    await rig.advance(1_000);
    expect(await rig.drain("q")).toEqual(numbered(3));
    expect(await previews(rig)).toEqual(["5", "4"]);
  },
);

contract(
  "G8: stale messages are skipped and counted once, and start their clocks anew when acknowledged",
  async (rig) => {
    await overflowing(rig, "q", ["first"]);
    await rig.send("q", numbered(1_200), { ttlMs: 1_000 });
    await rig.send("q", ["fresh"]);
    await rig.advance(2_000);
    const job = await resubmitAll(rig);
    await rig.advance(1_000, { stepMs: 250 });
    await limit(rig, "q", 2_000);
    await rig.advance(250);

    expect(await rig.job(job)).toMatchObject({
      state: "done",
      moved: 1,
      skipped: 1_200,
      skippedAs: { stale: 1_200 },
    });
    expect(await rig.drain("q")).toEqual(["first", "fresh"]);
    expect((await items(rig))[0]?.stale).toBe(true);
    await resubmitAll(rig, { deliverStale: true });
    expect(await rig.drain("q")).toEqual(numbered(1_200));
  },
);

contract("a resubmit goes round more queues than one step looks at, until the last has room", async (rig) => {
  const queues = numbered(120);
  await Promise.all(queues.map((queue) => overflowing(rig, queue, ["0", "1"])));
  await Promise.all(queues.slice(60).map((queue) => limit(rig, queue, 2)));
  const job = await resubmitAll(rig);
  await rig.advance(2_000, { stepMs: 250 });
  expect(await rig.job(job)).toMatchObject({ state: "running", moved: 60, waitingFor: { queue: "1" } });

  await Promise.all(queues.map((queue) => limit(rig, queue, 2)));
  await rig.advance(250);
  expect(await rig.job(job)).toMatchObject({ state: "done", moved: 120 });
});

contract("the messages of a deleted queue or a slow subscriber need toQueue", async (rig) => {
  await overflowing(rig, "gone", ["0", "orphan"]);
  await rig.workspace.queues.delete("gone", ACTOR);
  (await TestClient.connect(rig)).subscribe("t").connection.setWritable(false);
  await Promise.all(numbered(10_001).map((body) => rig.publish("t", body, { direct: true })));
  await rig.advance();
  await rig.queue("other");

  expect(await rig.workspace.overflow.summary({})).toMatchObject({ count: 2, needQueue: 2 });
  expect(await resubmitEach(rig)).toEqual([0, "queue-gone", "queue-gone"]);
  await expect(resubmitAll(rig)).rejects.toMatchObject(refusedAs("queue-gone", /toQueue/));
  await expect(resubmitAll(rig, { toQueue: "gone" })).rejects.toMatchObject(refusedAs("not-found"));
  await resubmitAll(rig, { toQueue: "other" });
  expect(await rig.drain("other")).toEqual(["orphan", "10001"]);
});

contract(
  "a resubmit passes over what can never enter, and stops when its toQueue is deleted",
  async (rig) => {
    await overflowing(rig, "q", ["damaged", "too large", "ok"], {
      maxSpoolMb: (bytesIn("q", "too large") - 1) / MB,
    });
    await rig.database.write(({ db }) =>
      db
        .updateTable("messages")
        .set({ bodyStart: Buffer.from("damAged") })
        .where("size", "=", bytesIn("q", "damaged"))
        .execute(),
    );
    await rig.drain("q");

    const skippedAs = { damaged: 1, "too-large": 1 };
    expect(await rig.job(await resubmitAll(rig))).toMatchObject({ state: "done", moved: 1, skippedAs });
    expect(await resubmitEach(rig, { deliverStale: true })).toEqual([0, "damaged", "too-large"]);

    await overflowing(rig, "full", ["0"]);
    const job = await resubmitAll(rig, { toQueue: "full" });
    await rig.workspace.queues.delete("full", ACTOR);
    await rig.advance(250);
    expect(await rig.job(job)).toMatchObject({
      state: "stopped",
      moved: 0,
      reason: "The queue was deleted.",
    });
  },
);

contract("a resubmit waits for a log replay, which would displace its messages again", async (rig) => {
  await rig.queue("q");
  await rig.send("q", ["unlogged"]);
  await rig.log();
  await rig.send("q", ["logged"]);
  await rig.replayLog("q");
  await rig.advance();
  const job = await resubmitAll(rig, { why: "displaced" });

  expect(await rig.job(job)).toMatchObject({ moved: 0, waitingFor: { what: "replay-running", queue: "q" } });
  expect(await rig.drain("q")).toEqual(["logged"]);
  await rig.advance(250);
  expect(await rig.drain("q")).toEqual(["unlogged"]);
});

contract(
  "G7: a discard takes only what was seen under its filter, and over 100 needs the count",
  async (rig) => {
    await overflowing(rig, "q", numbered(2_501));
    await overflowing(rig, "other", ["0", "spared"]);
    const { through } = await rig.workspace.overflow.summary({ queue: "q" });
    await rig.send("q", ["unseen"]);
    const discard = (request: object) =>
      rig.workspace.overflow.discardAll({ queue: "q", through, ...request }, ACTOR);

    await expect(discard({})).rejects.toMatchObject(refusedAs("invalid", /confirmCount/));
    await expect(discard({ confirmCount: 2_501 })).rejects.toMatchObject(refusedAs("confirm-count", /2500/));
    for (const wrong of [
      { queue: undefined },
      { through: "x" },
      { through: through.replace(/\..*\./, ".zzzzzz.") },
    ])
      await expect(discard({ confirmCount: 2_500, ...wrong })).rejects.toMatchObject(
        refusedAs("invalid", /through/),
      );
    const job = await discard({ confirmCount: 2_500 });
    await rig.restart();
    expect(await rig.job(job)).toMatchObject({ state: "done", moved: 2_500 });
    expect(await previews(rig)).toEqual(["unseen", "spared"]);
    expect((await rig.audit())[0]).toBe("overflow.discard 2500");
  },
);

contract(
  "failures come back under their cause once the limit has room, and retention leaves them",
  async (rig) => {
    const cause = await failuresInOverflow(rig, 1_502, 2);
    const bringBack = (request: object) => rig.workspace.causes.bringBack(cause.id, request, ACTOR);
    expect(cause).toMatchObject({ count: 2, overflow: 1_500, limitToBringBack: 1_502 });
    expect((await rig.workspace.overflow.get((await items(rig))[0]?.id ?? "")).failure).toMatchObject({
      reason: "refused",
      error: "no such sku",
    });
    await expect(bringBack({})).rejects.toMatchObject(refusedAs("over-retention", /at least 1502/));
    await expect(bringBack({ raiseLimitTo: 1_501 })).rejects.toMatchObject(refusedAs("over-retention"));
    await expect(bringBack({ raiseLimitTo: 1 })).rejects.toMatchObject(refusedAs("invalid"));
    await rig.advance(9 * DAY_MS);

    const job = await bringBack({ raiseLimitTo: 1_502 });
    await rig.restart();
    await rig.advance(9 * DAY_MS);
    expect(await rig.job(job)).toMatchObject({ state: "done", moved: 1_500 });
    expect(await rig.causes()).toMatchObject([
      { id: cause.id, count: 1_500, overflow: 0, limitToBringBack: null },
    ]);
    expect((await rig.audit()).slice(0, 3)).toEqual([
      "failures.delete-old 2",
      "cause.bring-back 1500",
      "queue.change",
    ]);
    const { timeline, error } = await rig.workspace.failures.get((await rig.failures())[0]?.id ?? "");
    expect([error, ...timeline.slice(-3).map(({ type }) => type)]).toEqual([
      "no such sku",
      "failed",
      "overflowed",
      "brought-back",
    ]);
    await expect(bringBack({})).rejects.toMatchObject(refusedAs("cause-empty"));
    // The mark that was seen before they came back does not cover them.
    expect(await rig.job(await rig.discard(cause))).toMatchObject({ moved: 0 });
  },
);

contract("bringing back stops when the queue reaches its limit again", async (rig) => {
  const cause = await failuresInOverflow(rig, 3_002, 2);
  const job = await rig.workspace.causes.bringBack(cause.id, { raiseLimitTo: 3_002 }, ACTOR);
  await rig.workspace.queues.patch("q", { failureRetention: { maxMessages: 2_502 } }, ACTOR);

  expect(await rig.job(job)).toMatchObject({
    state: "stopped",
    moved: 2_500,
    reason: expect.stringContaining("2502"),
  });
  expect(await rig.cause()).toMatchObject({ count: 2_502, overflow: 500 });
});
