import { contract, refusedAs } from "@respool/testing/contract";
import { ACTOR, numbered } from "@respool/testing/rig";
import { DELIVERED, OUTPUT, REFUSED } from "@respool/testing/scripted-destination";
import { expect } from "vitest";

contract("a test replays the oldest alone, and the cause reports that message's own outcome", async (rig) => {
  await rig.queue("q");
  await rig.fail("q", numbered(3));
  await rig.send("q", ["live"]);
  const cause = await rig.test(await rig.cause());
  expect(cause).toMatchObject({ count: 2, test: { state: "waiting", waitingFor: "consumer", grewBy: 0 } });

  const [tested, live] = await rig.receive("q");
  await rig.nack("q", [live], "refused", "permanent");
  expect((await rig.cause(cause)).test).toMatchObject({ state: "waiting", waitingFor: "answer", grewBy: 1 });
  await rig.nack("q", [tested], "refused", "permanent");
  expect(await rig.cause(cause)).toMatchObject({
    count: 4,
    test: { state: "failed-again", error: "refused", grewBy: 1 },
  });

  await rig.test(cause);
  expect(await rig.drain("q")).toEqual(["1"]);
  expect((await rig.cause(cause)).test).toMatchObject({
    state: "delivered",
    error: null,
    grewBy: 0,
    messageId: tested.id,
  });
});

contract("a waiting test says what it waits for", async (rig) => {
  await rig.queue("q");
  await rig.fail("q", ["x"]);
  const cause = await rig.test(await rig.cause());
  const test = async () => (await rig.cause(cause)).test;

  await rig.nack("q", await rig.receive("q"), "busy", "transient");
  expect(await test()).toMatchObject({ waitingFor: "retry", error: "busy" });
  await rig.workspace.queues.patch("q", { outgoing: false }, ACTOR);
  expect(await test()).toMatchObject({ waitingFor: "hold" });
  await rig.configure({ paused: true });
  expect(await test()).toMatchObject({ waitingFor: "pause" });
  await rig.workspace.queues.delete("q", ACTOR);
  expect(await test()).toMatchObject({ state: "failed-again", error: expect.stringContaining("removed") });
});

contract(
  "a replay goes to its own queue only, oldest first, ahead of live messages and outside the limits",
  async (rig) => {
    await rig.queue("q", { subscriptions: ["t"] });
    await rig.queue("other", { subscriptions: ["t"] });
    for (const body of numbered(3)) await rig.publish("t", body);
    await rig.fail("q", []);
    await rig.workspace.queues.patch("q", { maxMessages: 2 }, ACTOR);
    await rig.send("q", ["live 1"]);
    const job = await rig.replay(await rig.cause());
    expect(await rig.job(job)).toMatchObject({ state: "running", total: 3, moved: 3, delivered: 0 });
    await rig.send("q", ["live 2"]);

    expect(await rig.drain("q")).toEqual(["1", "2", "3", "live 1", "live 2"]);
    expect(await rig.drain("other")).toEqual(numbered(3));
    expect(await rig.job(job)).toMatchObject({ state: "done", delivered: 3, failedAgain: 0 });
    expect((await rig.audit())[0]).toBe("cause.replay 3");
  },
);

for (const action of ["replay", "discard"]) {
  contract(
    `G7, acting on more than was seen: a ${action} touches the 200 seen and not 5,000 more`,
    async (rig) => {
      await rig.queue("q");
      // These are older than the 200, and fail later.
      await rig.send("q", numbered(10, -9));
      const early = await rig.receive("q");
      await rig.fail("q", numbered(200));
      const seen = await rig.cause();
      await rig.nack("q", early, "refused", "permanent");
      await rig.fail("q", numbered(4_990, 201));
      const job = await (action === "replay" ? rig.replay(seen) : rig.discard(seen, 200));

      expect(await rig.drain("q")).toEqual(action === "replay" ? numbered(200) : []);
      expect(await rig.job(job)).toMatchObject({ state: "done", total: 200, moved: 200 });
      expect((await rig.cause()).count).toBe(5_000);
      expect((await rig.audit())[0]).toBe(`cause.${action} 200`);
    },
  );
}

contract("G7: a mark of another cause, or a made-up one, is refused", async (rig) => {
  await rig.queue("q");
  await rig.fail("q", ["1", "2"], "one thing");
  await rig.fail("q", ["3"], "another");
  const [first, second] = await rig.causes();

  for (const through of [second.through, "zzzz"]) {
    await expect(rig.discard({ ...first, through })).rejects.toMatchObject(refusedAs("invalid", /through/));
  }
});

contract("discarding over 100 needs the count that was shown, though fewer may be left", async (rig) => {
  await rig.queue("q");
  await rig.fail("q", numbered(101));
  const seen = await rig.cause();
  await rig.test(seen);

  await expect(rig.discard(seen)).rejects.toMatchObject(refusedAs("invalid", /confirmCount/));
  for (const wrong of [99, 102])
    await expect(rig.discard(seen, wrong)).rejects.toMatchObject(refusedAs("confirm-count"));
  expect(await rig.job(await rig.discard(seen, 101))).toMatchObject({ state: "done", moved: 100 });
  expect(await rig.drain("q")).toEqual(["1"]);
});

contract(
  "G7: a job keeps at most 1,000 unsettled, and goes on after a restart with none queued twice",
  async (rig) => {
    await rig.queue("q");
    await rig.fail("q", numbered(2_500));
    const job = await rig.replay(await rig.cause(), { stopAfterFailures: 2_000 });
    expect(await rig.job(job)).toMatchObject({ state: "running", moved: 1_000 });
    await rig.ack("q", await rig.receive("q", 300));
    await rig.restart();

    expect(await rig.job(job)).toMatchObject({ moved: 1_300, delivered: 300 });
    expect(await rig.drain("q")).toEqual(numbered(2_200, 301));
    expect(await rig.job(job)).toMatchObject({ state: "done", delivered: 2_500 });
  },
);

contract("with stopAfterFailures 0 a job moves everything without waiting", async (rig) => {
  await rig.queue("q");
  await rig.fail("q", numbered(2_500));

  expect(await rig.job(await rig.replay(await rig.cause(), { stopAfterFailures: 0 }))).toMatchObject({
    state: "done",
    moved: 2_500,
  });
  expect((await rig.stats("q")).waiting).toBe(2_500);
});

contract(
  "on an in-order queue a job sends one at a time, live messages wait, and one repeat stops it",
  async (rig) => {
    rig.destination.answer = () => REFUSED;
    await rig.queue("q", { inOrder: true, output: OUTPUT });
    await rig.send("q", numbered(4));
    await rig.advance();
    rig.destination.received.length = 0;
    rig.destination.answer = (body) => (body === "3" ? REFUSED : DELIVERED);
    const job = await rig.replay(await rig.cause());
    await rig.send("q", ["live"]);

    expect(await rig.job(job)).toMatchObject({ state: "stopped", delivered: 2, failedAgain: 1, moved: 3 });
    expect(rig.destination.bodies).toEqual(["1", "2", "3", "live"]);
  },
);

contract("perSecond paces a job, also when the clock is set back", async (rig) => {
  await rig.queue("q");
  await rig.fail("q", numbered(100));
  const job = await rig.replay(await rig.cause(), { perSecond: 20, stopAfterFailures: 100 });
  await rig.advance(1_000, { stepMs: 50 });
  expect((await rig.job(job)).moved).toBe(22);

  rig.clock.jump(-3_600_000);
  await rig.advance(1_000, { stepMs: 50 });
  expect((await rig.job(job)).moved).toBe(42);
});

contract("a queue runs one replay at a time, and a test or a discard does not count", async (rig) => {
  await rig.queue("q");
  await rig.fail("q", numbered(4), "one thing");
  await rig.fail("q", numbered(3), "another");
  const [first, second] = await rig.causes();
  await rig.test(first);
  await rig.replay(first);

  await expect(rig.replay(second)).rejects.toMatchObject(refusedAs("replay-running"));
  await rig.test(second);
  expect(await rig.job(await rig.discard(second))).toMatchObject({ state: "done", moved: 2 });
});

contract("the emergency pause refuses a replay and holds one that runs, but not a discard", async (rig) => {
  await rig.queue("q");
  await rig.fail("q", numbered(3), "one thing");
  await rig.fail("q", ["x"], "another");
  const [first, second] = await rig.causes();
  const job = await rig.replay(first, { perSecond: 1 });
  await rig.advance();
  await rig.configure({ paused: true });
  await rig.advance(60_000);
  const ids = [(await rig.failures())[0].id];

  expect(await rig.job(job)).toMatchObject({ state: "running", moved: 1 });
  await expect(rig.test(second)).rejects.toMatchObject(refusedAs("paused"));
  await expect(rig.workspace.failures.replay({ ids, deliverStale: false }, ACTOR)).rejects.toMatchObject(
    refusedAs("paused"),
  );
  expect(await rig.job(await rig.discard(second))).toMatchObject({ state: "done" });
  await rig.configure({ paused: false });
  expect((await rig.job(job)).moved).toBe(2);
});

contract(
  "one bad target blocks all: a deleted queue's failures stay, with the reason, and the others go",
  async (rig) => {
    await rig.queue("kept");
    await rig.queue("deleted");
    await rig.fail("kept", ["goes"]);
    await rig.fail("deleted", ["stays"]);
    await rig.workspace.queues.delete("deleted", ACTOR);
    const [stays, goes] = await rig.failures();
    const replay = (more) =>
      rig.workspace.failures.replay({ ids: [stays.id, goes.id], deliverStale: false, ...more }, ACTOR);

    expect(await replay({})).toEqual({ done: 1, skipped: [{ id: stays.id, code: "queue-gone" }] });
    expect(await replay({ toQueue: "kept" })).toEqual({
      done: 1,
      skipped: [{ id: goes.id, code: "not-found" }],
    });
    expect(await rig.drain("kept")).toEqual(["goes", "stays"]);
  },
);

contract(
  "two operators: of two replays of one failure, one delivers and the other is told why not",
  async (rig) => {
    await rig.queue("q");
    await rig.fail("q", ["x"]);
    const [{ id }] = await rig.failures();
    const replay = () => rig.workspace.failures.replay({ ids: [id], deliverStale: false }, ACTOR);

    expect(await Promise.all([replay(), replay()])).toEqual([
      { done: 1, skipped: [] },
      { done: 0, skipped: [{ id, code: "not-found" }] },
    ]);
    expect(await rig.drain("q")).toEqual(["x"]);
  },
);

contract("a replay stops when the queue that it fills is deleted, and the rest stay failed", async (rig) => {
  await rig.queue("q");
  await rig.queue("target", { inOrder: true });
  await rig.fail("q", numbered(3));
  const job = await rig.replay(await rig.cause(), { toQueue: "target" });
  await rig.advance();
  await rig.workspace.queues.delete("target", ACTOR);

  expect(await rig.job(job)).toMatchObject({
    state: "stopped",
    reason: "The queue was deleted.",
    queue: "target",
  });
  expect((await rig.cause()).count).toBe(3);
});

contract("G9, counts disagree: after 192 of 193 are replayed, every count says 1", async (rig) => {
  await rig.queue("q");
  await rig.fail("q", numbered(192));
  const seen = await rig.cause();
  await rig.fail("q", ["193"]);
  await rig.replay(seen);
  await rig.drain("q");

  expect([
    (await rig.workspace.describe()).stats.failed,
    (await rig.stats("q")).failed,
    (await rig.workspace.causes.list({ limit: 1 })).total,
    (await rig.cause()).count,
    (await rig.failures()).length,
  ]).toEqual([1, 1, 1, 1, 1]);
});
