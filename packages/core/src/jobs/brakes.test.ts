import { type Job, matchesReplayRequest, sourceInput, webhookInput } from "@respool/contracts";
import { contract, refusedAs } from "@respool/testing/contract";
import { ACTOR, ALL, numbered, type Rig } from "@respool/testing/rig";
import { BUSY, DELIVERED, OUTPUT, REFUSED, UNREACHABLE } from "@respool/testing/scripted-destination";
import { expect } from "vitest";

async function failed(rig: Rig, count: number, settings: object = {}) {
  await rig.queue("q", settings);
  await rig.fail("q", numbered(count));
  return rig.cause();
}

/** A consumer that takes all it can get, and acknowledges it, so many times. Gives the size of each batch. */
async function work(rig: Rig, rounds: number, queue = "q") {
  const sizes: number[] = [];
  for (let round = 0; round < rounds; round += 1) {
    await rig.advance();
    const messages = await rig.receive(queue);
    sizes.push(messages.length);
    await rig.ack(queue, messages);
  }
  await rig.advance();
  return sizes;
}

async function replayAll(rig: Rig, request: object = {}) {
  const { through } = await rig.workspace.matches.search({ q: "refused", limit: 1 });
  const all = matchesReplayRequest.parse({ q: "refused", through, ...request });
  return rig.workspace.matches.replay(all, ACTOR);
}

const cancel = (rig: Rig, job: Job) => rig.workspace.jobs.cancel(job.id, ACTOR);

for (const [name, answer] of Object.entries({ refuses: REFUSED, "is busy": BUSY, "is away": UNREACHABLE })) {
  contract(`G12: an output that still ${name} is sent no more than the threshold`, async (rig) => {
    const cause = await failed(rig, 300);
    await rig.queue("q", { output: { ...OUTPUT, concurrency: 64, giveUpAfterMs: 60_000 } });
    rig.destination.answer = () => answer;
    const job = await rig.replay(cause);
    await rig.advance(120_000, { stepMs: 5_000 });

    expect(new Set(rig.destination.bodies)).toEqual(new Set(numbered(10)));
    expect(await rig.job(job)).toMatchObject({ state: "stopped", moved: 10, failedAgain: 10 });
    expect(await rig.stats("q")).toMatchObject({ waiting: 0, failed: 300 });
  });
}

for (const kind of ["cause", "search"]) {
  contract(`G12: a ${kind}'s replay gives a broken consumer no more than the threshold`, async (rig) => {
    const cause = await failed(rig, 300);
    await rig.queue("other");
    const job = await (kind === "cause"
      ? rig.replay(cause, { toQueue: "other" })
      : replayAll(rig, { toQueue: "other" }));
    await rig.advance();
    const [last, ...others] = await rig.receive("other");
    await rig.nack("other", others, "no", "permanent");

    expect(await rig.job(job)).toMatchObject({ state: "running", moved: 10, failedAgain: 9 });
    await rig.nack("other", [last], "no", "permanent");
    expect(await rig.job(job)).toMatchObject({
      state: "stopped",
      reason: "10 messages failed again.",
      moved: 10,
    });
  });

  contract(
    `G12: a cancel makes all that a ${kind}'s replay has not sent the failures that they were`,
    async (rig) => {
      await rig.queue("q");
      await rig.queue("other", { freshnessMs: 3_600_000 });
      for (const lot of [1, 2, 3]) await rig.fail("q", numbered(10, lot * 10), `refused lot ${lot}`);
      await rig.workspace.alerts.put("ops", webhookInput.parse({ url: "http://hooks.test/key" }), ACTOR);
      await rig.advance(5_000);
      const state = async () => {
        const { through: _, job: __, ...cause } = await rig.cause();
        const failures = await rig.failures();
        const details = await Promise.all(failures.map(({ id }) => rig.workspace.failures.get(id)));
        return {
          cause,
          details: details.map(({ revision: _, ...detail }) => detail),
          stats: await rig.stats("q"),
        };
      };
      const before = await state();
      const request = { toQueue: "other", stopAfterFailures: 50 };
      const job = await (kind === "cause" ? rig.replay(await rig.cause(), request) : replayAll(rig, request));
      await rig.advance(10_000, { stepMs: 5_000 });
      expect(await rig.failures()).toEqual([]);

      expect(await cancel(rig, job)).toMatchObject({
        state: "cancelled",
        moved: 0,
        takenBack: 30,
        failedAgain: 0,
      });
      expect(await state()).toEqual(before);
      expect(await rig.drain("other")).toEqual([]);
      await rig.advance(10_000, { stepMs: 5_000 });
      expect(rig.webhooks.received.filter(({ type }) => type.startsWith("cause"))).toEqual([]);
      expect((await rig.audit())[1]).toMatch(/replay.* 0$/);
    },
  );
}

contract("G12: what is in flight at a cancel may be settled, and is never sent again", async (rig) => {
  const cause = await failed(rig, 300, { ackTimeoutMs: 5_000 });
  const job = await rig.replay(cause);
  await work(rig, 1);
  const [acked, refused, busy, silent] = await rig.receive("q", 4);
  expect(await cancel(rig, job)).toMatchObject({ moved: 14, takenBack: 36 });
  await expect(cancel(rig, job)).rejects.toMatchObject(refusedAs("job-ended"));

  await rig.ack("q", [acked]);
  await rig.nack("q", [refused], "no", "permanent");
  await rig.nack("q", [busy], "busy", "transient");
  await rig.advance(6_000);
  expect(await rig.job(job)).toMatchObject({ moved: 12, delivered: 11, failedAgain: 1, takenBack: 38 });
  expect(await rig.stats("q")).toMatchObject({ waiting: 0, inFlight: 0 });
  expect(await rig.cause(cause)).toMatchObject({ count: 288, cameBackAt: null });
  const [first] = (await rig.workspace.failures.list({ ...ALL, cause: cause.id })).items;
  expect((await rig.workspace.failures.get(first.id)).timeline.slice(-3).map(({ type }) => type)).toEqual([
    "replayed",
    "attempt-failed",
    "taken-back",
  ]);
  await rig.replay(await rig.cause(cause));
  expect(await rig.drain("q")).toEqual([busy.body, silent.body, ...numbered(286, 15)]);
});

contract(
  "G12: a large replay is taken back in steps, across a restart, and none is sent meanwhile",
  async (rig) => {
    const cause = await failed(rig, 2_600);
    const job = await rig.replay(cause, { stopAfterFailures: 0, perSecond: 5_000 });
    await rig.advance(400, { stepMs: 100 });
    const cancelled = await cancel(rig, job);
    const received = await rig.receive("q", 10);
    expect(cancelled).toMatchObject({ state: "cancelled", takenBack: 1_000, endedAt: null });
    await rig.restart();

    expect(received).toEqual([]);
    expect(await rig.job(job)).toMatchObject({ moved: 0, takenBack: 2_500, endedAt: expect.any(String) });
    expect((await rig.cause(cause)).count).toBe(2_600);
  },
);

contract("G12: an output that breaks half-way is sent only what was in flight at the stop", async (rig) => {
  const cause = await failed(rig, 1_000);
  await rig.queue("q", { output: { ...OUTPUT, concurrency: 4 } });
  rig.destination.answer = (body) => (Number(body) > 200 ? REFUSED : DELIVERED);
  const job = await rig.job(await rig.replay(cause));

  expect(job).toMatchObject({ state: "stopped", delivered: 200, moved: rig.destination.received.length });
  expect(job.moved).toBeLessThan(200 + 10 + 4);
  expect(await rig.stats("q")).toMatchObject({ waiting: 0, failed: 800 });
});

for (const recovers of [false, true]) {
  contract(
    `G12: a consumer that asks for retries is given no others, ${recovers ? "until one works" : "and the job stops"}`,
    async (rig) => {
      const job = await rig.replay(await failed(rig, 500, { maxAttempts: 2 }));
      await work(rig, 2);
      await rig.nack("q", await rig.receive("q", 10), "busy", "transient");
      await rig.send("q", ["live"]);
      expect(await rig.drain("q")).toEqual(["live"]);

      await rig.advance(5_000);
      if (recovers) expect(await rig.drain("q")).toEqual(numbered(450, 51));
      else await rig.nack("q", await rig.receive("q"), "busy", "transient");
      expect(await rig.job(job)).toMatchObject(
        recovers ? { state: "done" } : { state: "stopped", moved: 60 },
      );
    },
  );
}

contract("a healthy replay has its full window after four rounds", async (rig) => {
  await rig.replay(await failed(rig, 2_000));

  expect(await work(rig, 5)).toEqual([10, 40, 160, 640, 1_000]);
});

contract("G12: the window does not widen into the buffer of a slow consumer", async (rig) => {
  await rig.replay(await failed(rig, 300));
  const buffer = [];
  for (let handled = 0; handled < 100; handled += 1) {
    await rig.advance();
    buffer.push(...(await rig.receive("q")));
    await rig.advance(100);
    await rig.ack("q", buffer.splice(0, 1));
  }

  expect(buffer.length).toBeLessThan(50);
});

contract("G12: a search's replay starts narrow again in each queue", async (rig) => {
  await failed(rig, 100);
  await rig.queue("second");
  await rig.fail("second", numbered(100));
  await replayAll(rig);

  expect(await rig.drain("q")).toHaveLength(100);
  expect(await rig.receive("second")).toHaveLength(10);
});

contract("G12: to another broker a replay widens tenfold with each watch", async (rig) => {
  for (const body of numbered(300)) rig.source.deadLetter(body);
  const source = sourceInput.parse({ type: "rabbitmq", url: "amqp://rabbit.test", queue: "dead" });
  await rig.workspace.sources.put("rabbit", source, ACTOR);
  await rig.advance();
  const job = await rig.replay(await rig.cause());
  await rig.advance(9_000, { stepMs: 500 });
  expect(rig.source.sent).toHaveLength(10);
  await rig.advance(9_000, { stepMs: 500 });

  expect(await cancel(rig, job)).toMatchObject({ moved: 110 });
  expect((await rig.cause()).count).toBe(190);
});

contract("G7: a discard that was confirmed while failures were out on a replay leaves them", async (rig) => {
  const job = await rig.replay(await failed(rig, 15));
  await rig.advance();
  const seen = await rig.cause();
  await cancel(rig, job);

  expect(await rig.job(await rig.discard(seen))).toMatchObject({ moved: 5 });
  expect((await rig.cause()).count).toBe(10);
});

contract(
  "a message that is taken back unanswered keeps its idempotency key for the next replay",
  async (rig) => {
    const cause = await failed(rig, 1);
    await rig.queue("q", { output: OUTPUT });
    rig.destination.answer = () => BUSY;
    await cancel(rig, await rig.job(await rig.replay(cause)));
    rig.destination.answer = () => DELIVERED;
    await rig.job(await rig.replay(await rig.cause(cause)));

    const [first, second] = rig.destination.received;
    expect(second.idempotencyKey).toBe(first.idempotencyKey);
  },
);

contract("a discard stops the cause's replay with a reason, and spares what that had moved", async (rig) => {
  const job = await rig.replay(await failed(rig, 30));
  await rig.advance();
  await rig.discard(await rig.cause());

  expect(await rig.job(job)).toMatchObject({
    state: "stopped",
    reason: "ada discarded the rest.",
    takenBack: 10,
  });
  expect((await rig.cause()).count).toBe(10);
});

contract(
  "a test and each kind of replay keep the idempotency keys, unless asked for new ones",
  async (rig) => {
    await rig.queue("q", { maxAttempts: 1, output: { ...OUTPUT, downAfter: 1_000 } });
    rig.destination.answer = () => ({ ...BUSY, error: "HTTP 500: refused" });
    await rig.send("q", ["x"]);
    await rig.advance();
    const ways = {
      test: async (options) => rig.test(await rig.cause(), options),
      cause: async (options) => rig.replay(await rig.cause(), options),
      search: (options) => replayAll(rig, options),
      selection: async (options) =>
        rig.workspace.failures.replay(
          { ids: [(await rig.failures())[0].id], deliverStale: false, ...options },
          ACTOR,
        ),
    };

    for (const [way, send] of Object.entries(ways)) {
      for (const newKeys of [undefined, true]) {
        await send({ newKeys });
        await rig.advance();
        const [before, now] = rig.destination.received.splice(0, 2, rig.destination.received[1]);
        expect(now.idempotencyKey !== before.idempotencyKey, way).toBe(newKeys === true);
      }
    }
  },
);
