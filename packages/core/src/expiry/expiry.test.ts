import { contract, refusedAs } from "@respool/testing/contract";
import { ACTOR, numbered } from "@respool/testing/rig";
import { expect } from "vitest";
import { DAY_MS } from "../time.ts";

contract("G8: a claim does not deliver an expired message that the sweep has not reached", async (rig) => {
  await rig.queue("q");
  await rig.send("q", numbered(1_500), { ttlMs: 1_000 });
  await rig.send("q", ["lasting"]);
  await rig.advance();
  rig.clock.jump(1_000);

  expect(await rig.receive("q")).toMatchObject([{ body: "lasting" }]);
  expect(await rig.causes()).toMatchObject([
    { reason: "expired", kind: "needs-acknowledgement", count: 1_500 },
  ]);
});

contract(
  "expiry only at the head: a short TTL behind a long one expires on time, with no consumer",
  async (rig) => {
    await rig.queue("q");
    await rig.send("q", ["an hour"], { ttlMs: 3_600_000 });
    await rig.send("q", ["a second"], { ttlMs: 1_000 });
    await rig.advance(999);
    expect((await rig.stats("q")).waiting).toBe(2);

    await rig.advance(250);
    expect(await rig.stats("q")).toMatchObject({ waiting: 1, expired: 1, failed: 1 });
    expect(await rig.browse("q")).toEqual(["an hour"]);
  },
);

contract("expiry follows the message: a replay with acknowledgement starts the TTL anew", async (rig) => {
  await rig.queue("q");
  await rig.send("q", ["x"], { ttlMs: 1_000 });
  await rig.advance(60_000);
  const cause = await rig.cause();

  await expect(rig.test(cause)).rejects.toMatchObject(refusedAs("needs-acknowledgement", /deliverStale/));
  await expect(rig.replay(cause)).rejects.toMatchObject(refusedAs("needs-acknowledgement"));
  await rig.replay(cause, { deliverStale: true });
  await rig.advance(999);
  expect(await rig.receive("q")).toMatchObject([
    { body: "x", replayed: true, expiresAt: new Date(rig.clock.now() + 1).toISOString() },
  ]);
});

contract("a message in flight is left to its consumer, and expires once it is back", async (rig) => {
  await rig.queue("q");
  await rig.send("q", ["done", "returned"], { ttlMs: 1_000 });
  const [done, returned] = await rig.receive("q");
  await rig.advance(2_000);

  expect(await rig.ack("q", [done])).toEqual([]);
  await rig.nack("q", [returned], "later", "transient");
  await rig.advance(250);
  expect(await rig.failures()).toMatchObject([{ preview: "returned", reason: "expired" }]);
});

contract(
  "each queue gives the same message its own lifetime, and a change affects later messages",
  async (rig) => {
    await rig.configure({ expiry: { defaultTtlMs: 5_000, ttlCeilingMs: 60 * DAY_MS } });
    await rig.queue("plain", { subscriptions: ["t"] });
    await rig.queue("own", { subscriptions: ["t"], expiry: { defaultTtlMs: 2_000, ttlCeilingMs: 3_000 } });
    await rig.publish("t", "none");
    await rig.publish("t", "long", { ttlMs: 90 * DAY_MS });
    await rig.configure({ expiry: null });
    await rig.publish("t", "later");
    const lifetimes = async (queue) =>
      (await rig.receive(queue)).map(({ expiresAt }) => expiresAt && Date.parse(expiresAt) - rig.clock.now());

    expect(await lifetimes("plain")).toEqual([5_000, 60 * DAY_MS, null]);
    expect(await lifetimes("own")).toEqual([2_000, 3_000, 2_000]);
  },
);

contract(
  "G2: a queue that drops what expires counts and records it, but not during the pause",
  async (rig) => {
    await rig.queue("q", { onExpiry: "drop" });
    await rig.send("q", ["1", "2"], { ttlMs: 1_000 });
    await rig.send("q", ["3"], { ttlMs: 2_000 });
    await rig.advance(1_000);
    expect((await rig.audit())[0]).toBe("messages.drop 2");

    await rig.configure({ paused: true });
    await rig.advance(1_000);
    expect(await rig.stats("q")).toMatchObject({ waiting: 0, expired: 3, dropped: 2, failed: 1 });
  },
);

contract(
  "G8: a command older than its queue's freshness fails as stale, and is never dropped",
  async (rig) => {
    await rig.queue("q", { freshnessMs: 1_000, onExpiry: "drop" });
    await rig.send("q", ["command"], { ttlMs: 2_000 });
    await rig.advance(5_000);

    expect(await rig.cause()).toMatchObject({
      reason: "stale",
      template: "Waited longer than its freshness",
      sampleError: null,
    });
  },
);

contract("G8: a freshness set later holds for the messages that are waiting", async (rig) => {
  await rig.queue("q");
  await rig.send("q", ["old"]);
  await rig.advance(5_000);
  await rig.workspace.queues.patch("q", { freshnessMs: 1_000 }, ACTOR);
  await rig.send("q", ["new"]);

  expect(await rig.drain("q")).toEqual(["new"]);
  expect(await rig.failures()).toMatchObject([{ reason: "stale" }]);
});

contract(
  "G8: every other replay skips and counts what is past its deadline, which stays a failure",
  async (rig) => {
    await rig.queue("q");
    await rig.fail("q", ["old 1", "old 2"], "refused", { ttlMs: 1_000 });
    await rig.fail("q", ["lasting 1", "lasting 2"]);
    await rig.advance(DAY_MS);

    await rig.test(await rig.cause());
    const job = await rig.replay(await rig.cause());
    expect(await rig.drain("q")).toEqual(["lasting 1", "lasting 2"]);
    expect(await rig.job(job)).toMatchObject({ state: "done", total: 3, moved: 1, skipped: 2 });
    await expect(rig.test(await rig.cause())).rejects.toMatchObject(refusedAs("needs-acknowledgement"));

    const ids = (await rig.failures()).map(({ id }) => id);
    const select = (deliverStale) => rig.workspace.failures.replay({ ids, deliverStale }, ACTOR);
    expect(await select(false)).toEqual({ done: 0, skipped: ids.map((id) => ({ id, code: "stale" })) });
    expect(await select(true)).toEqual({ done: 2, skipped: [] });
    expect(await rig.drain("q")).toEqual(["old 1", "old 2"]);
  },
);

contract("a new policy can be applied to waiting messages, counted from when they entered", async (rig) => {
  const apply = async (expiry) => {
    await rig.workspace.queues.patch("q", { expiry }, ACTOR);
    return rig.job(await rig.workspace.messages.applyExpiry("q", ACTOR));
  };
  await rig.queue("q", { expiry: { defaultTtlMs: 2_000 } });
  await rig.send("q", numbered(1_500));
  await rig.send("q", ["own TTL"], { ttlMs: 60_000 });
  expect(await apply(null)).toMatchObject({ type: "apply-expiry", state: "done", moved: 1_501 });
  await rig.advance(10_000);
  expect((await rig.stats("q")).waiting).toBe(1_501);

  await apply({ defaultTtlMs: 5_000, ttlCeilingMs: 20_000 });
  await rig.advance(250);
  expect(await rig.browse("q")).toEqual(["own TTL"]);
  await rig.advance(10_000);
  expect(await rig.stats("q")).toMatchObject({ waiting: 0, expired: 1_501 });
});
