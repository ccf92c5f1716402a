import { DAY_MS } from "@respool/core";
import { contract } from "@respool/testing/contract";
import { ACTOR, numbered, type Rig } from "@respool/testing/rig";
import {
  BUSY,
  DELIVERED,
  LOCKED_OUT,
  OUTPUT,
  REFUSED,
  UNREACHABLE,
} from "@respool/testing/scripted-destination";
import { expect } from "vitest";

const down = async (rig: Rig) => (await rig.workspace.queues.get("q")).output?.down;

contract(
  "an output gets every message, and a permanent answer fails one at once with its reason",
  async (rig) => {
    const tooLarge = { kind: "permanent", reason: "too-large", error: "HTTP 413" };
    rig.destination.answer = (body) => ({ 2: REFUSED, 3: LOCKED_OUT, 4: tooLarge })[body] ?? DELIVERED;
    await rig.queue("q", { output: OUTPUT });
    await rig.send("q", numbered(40));
    await rig.advance();

    expect(rig.destination.bodies).toEqual(numbered(40));
    expect((await rig.causes()).map(({ reason, output }) => `${reason} by ${output}`)).toEqual([
      "refused by destination",
      "permission-lost by destination",
      "too-large by destination",
    ]);
    expect(await rig.stats("q")).toMatchObject({ waiting: 0, inFlight: 0, delivered: 37, failed: 3 });
  },
);

contract("a retry waits as long as the destination asks", async (rig) => {
  rig.destination.answer = () => ({ ...BUSY, retryAfterMs: 90_000 });
  await rig.queue("q", { output: OUTPUT });
  await rig.send("q", ["x"]);
  await rig.advance(89_999);
  expect(rig.destination.received).toHaveLength(1);

  await rig.advance(1);
  expect(rig.destination.received).toMatchObject([{ attempt: 1 }, { attempt: 2 }]);
});

contract(
  "the idempotency key changes by queue and after a permanent failure, and not otherwise",
  async (rig) => {
    const keys = () => new Set(rig.destination.received.map(({ idempotencyKey }) => idempotencyKey)).size;
    rig.destination.answer = () => BUSY;
    await rig.queue("q", { subscriptions: ["t"], output: OUTPUT, maxAttempts: 2, retryDelayMs: 0 });
    await rig.queue("other", { subscriptions: ["t"], output: OUTPUT, maxAttempts: 1, groupFailures: false });
    await rig.publish("t", "x");
    await rig.advance();
    expect([rig.destination.received.length, keys()]).toEqual([3, 2]);

    rig.destination.answer = () => REFUSED;
    await rig.test(await rig.cause());
    await rig.advance();
    expect([rig.destination.received.length, keys()]).toEqual([4, 2]);
    await rig.test(await rig.cause());
    await rig.advance();
    expect([rig.destination.received.length, keys()]).toEqual([5, 3]);
  },
);

contract("an outage fails nothing and spends no attempt, and the backlog flows when it ends", async (rig) => {
  rig.destination.answer = () => UNREACHABLE;
  await rig.queue("q", { output: { ...OUTPUT, concurrency: 4 }, maxAttempts: 2 });
  await rig.send("q", numbered(50));
  await rig.advance(7_000, { stepMs: 500 });

  // Four sends met the outage. Probes then took turns, after one, two and four seconds.
  expect(rig.destination.bodies).toEqual(["1", "2", "3", "4", "1", "2", "3"]);
  expect(await down(rig)).toMatchObject({
    error: "No connection",
    givesUpAt: new Date(rig.clock.now() - 7_000 + DAY_MS).toISOString(),
  });
  expect(await rig.stats("q")).toMatchObject({ waiting: 50, failed: 0 });

  await rig.restart();
  rig.destination.answer = () => DELIVERED;
  await rig.advance(8_000);
  expect(await rig.stats("q")).toMatchObject({ waiting: 0, delivered: 50 });
  expect(await down(rig)).toBeNull();
  expect(new Set(rig.destination.received.map(({ attempt }) => attempt))).toEqual(new Set([1]));
});

contract("an expired token fails only downAfter messages, and holds the rest", async (rig) => {
  rig.destination.answer = () => LOCKED_OUT;
  await rig.queue("q", { output: { ...OUTPUT, downAfter: 3 } });
  await rig.send("q", numbered(100));
  await rig.advance(600_000, { stepMs: 15_000 });

  expect(await rig.stats("q")).toMatchObject({ failed: 3, waiting: 97 });
  expect(await down(rig)).toMatchObject({ error: LOCKED_OUT.error });
});

contract("a good answer between bad ones keeps the output up", async (rig) => {
  rig.destination.answer = (body) => (Number(body) % 3 === 0 ? DELIVERED : BUSY);
  await rig.queue("q", { output: { ...OUTPUT, downAfter: 3 }, maxAttempts: 1 });
  await rig.send("q", numbered(30));
  await rig.advance();

  expect(await rig.stats("q")).toMatchObject({ failed: 20, delivered: 10 });
});

contract("G3: an in-order output probes with its first message only, and keeps the order", async (rig) => {
  rig.destination.answer = () => UNREACHABLE;
  await rig.queue("q", { output: OUTPUT, inOrder: true });
  await rig.send("q", numbered(3));
  await rig.advance(3_000, { stepMs: 1_000 });
  rig.destination.answer = () => DELIVERED;
  await rig.advance(4_000);

  expect(rig.destination.bodies).toEqual(["1", "1", "1", "1", "2", "3"]);
});

contract("each message is given up on after its own wait, and the pause does not count", async (rig) => {
  rig.destination.answer = () => UNREACHABLE;
  await rig.queue("q", { output: { ...OUTPUT, giveUpAfterMs: 10_000 } });
  await rig.send("q", ["early"]);
  await rig.advance(4_000, { stepMs: 1_000 });
  await rig.send("q", ["late"]);
  await rig.configure({ paused: true });
  await rig.advance(DAY_MS);
  await rig.configure({ paused: false });
  await rig.advance(5_000, { stepMs: 1_000 });
  expect(await rig.failures()).toEqual([]);

  await rig.advance(1_000);
  expect(await rig.failures()).toMatchObject([
    { preview: "early", reason: "gave-up-waiting", error: "No connection" },
  ]);
  await rig.advance(4_000, { stepMs: 1_000 });
  expect((await rig.cause()).count).toBe(2);
});

contract("a broker that was off asks the destination again before it gives up", async (rig) => {
  rig.destination.answer = () => UNREACHABLE;
  await rig.queue("q", { output: OUTPUT });
  await rig.send("q", numbered(3));
  await rig.advance();
  rig.destination.answer = () => DELIVERED;
  await rig.restart(2 * DAY_MS);
  await rig.advance();

  expect(await rig.stats("q")).toMatchObject({ delivered: 3, failed: 0 });
});

contract("a test probes an output that is down at once, with the test message", async (rig) => {
  rig.destination.answer = () => LOCKED_OUT;
  await rig.queue("q", { output: { ...OUTPUT, downAfter: 2, concurrency: 1 } });
  await rig.send("q", numbered(4));
  await rig.advance(1_000);
  const cause = await rig.test(await rig.cause());
  await rig.advance();
  expect(rig.destination.bodies).toEqual(["1", "2", "3", "1"]);
  expect((await rig.cause(cause)).test).toMatchObject({
    state: "waiting",
    waitingFor: "output-down",
    error: LOCKED_OUT.error,
  });

  rig.destination.answer = () => DELIVERED;
  await rig.test(await rig.cause());
  await rig.advance();
  expect(await rig.stats("q")).toMatchObject({ delivered: 4 });
});

contract("a new address or secret for an output that is down is tried at once", async (rig) => {
  rig.destination.answer = () => UNREACHABLE;
  await rig.queue("q", { output: OUTPUT });
  await rig.send("q", ["x"]);
  await rig.advance();
  rig.destination.answer = () => DELIVERED;
  await rig.workspace.queues.patch("q", { output: { headers: { Authorization: "Bearer new" } } }, ACTOR);
  await rig.advance();

  expect(await rig.stats("q")).toMatchObject({ delivered: 1 });
});

contract(
  "what a dead process had in flight goes out again at the next start, with no attempt spent",
  async (rig) => {
    await rig.queue("q", { output: OUTPUT, outgoing: false });
    await rig.send("q", ["x"]);
    await rig.broker.stop();
    await rig.workspace.queues.patch("q", { outgoing: true }, ACTOR);
    const queue = await rig.database.read(({ db }) =>
      db.selectFrom("queues").select("id").executeTakeFirstOrThrow(),
    );
    await rig.core.nodes.join({ id: "dead", name: "dead", pid: 1, version: "0", startedAt: 0 });
    await rig.core.delivery.claim({
      queueId: queue.id,
      max: 1,
      maxBytes: 1,
      by: { holder: "dead" },
      now: rig.clock.now(),
    });
    expect((await rig.stats("q")).inFlight).toBe(1);

    await rig.database.engine.peers?.giveUp(0);
    await rig.restart();
    await rig.advance();
    expect(rig.destination.received).toMatchObject([{ attempt: 1, wasUnanswered: true }]);
  },
);

contract("a send with no answer is remembered for as long as its key, and is no event", async (rig) => {
  const silence = { kind: "transient", error: "No answer", retryAfterMs: null, unanswered: true } as const;
  const answers = [silence, BUSY, REFUSED, DELIVERED];
  rig.destination.answer = () => answers.shift() ?? DELIVERED;
  await rig.queue("q", { output: OUTPUT, maxAttempts: 2, retryDelayMs: 0 });
  await rig.send("q", ["x"]);
  await rig.advance();
  const { timeline } = await rig.workspace.failures.get((await rig.failures())[0]?.id ?? "");
  expect(timeline.map(({ type }) => type)).toEqual([
    "published",
    "attempt-failed",
    "attempt-failed",
    "failed",
  ]);
  for (const _ of [1, 2]) {
    await rig.replay(await rig.cause());
    await rig.advance();
  }

  const { received } = rig.destination;
  expect(received.map(({ wasUnanswered }) => wasUnanswered)).toEqual([false, true, true, false]);
  expect(received.map(({ idempotencyKey }) => idempotencyKey === received[0]?.idempotencyKey)).toEqual([
    true,
    true,
    true,
    false,
  ]);
});
