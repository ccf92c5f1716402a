import { sendAllAgainRequest, sourceInput, webhookInput } from "@respool/contracts";
import { contract, refusedAs } from "@respool/testing/contract";
import { ACTOR, ALL, numbered, type Rig } from "@respool/testing/rig";
import { expect } from "vitest";

const RABBIT = { type: "rabbitmq", url: "amqp://rabbit.test", queue: "dead" };
const WATCH_MS = 10_000;
const DAY_MS = 86_400_000;

async function attach(rig: Rig, bodies: string[] = [], more = {}) {
  for (const body of bodies) rig.source.deadLetter(body);
  await rig.workspace.sources.put("rabbit", sourceInput.parse({ ...RABBIT, ...more }), ACTOR);
  await rig.advance();
}

const watches = (rig: Rig, count = 1) => rig.advance(count * (WATCH_MS + 1_000), { stepMs: 1_000 });
const copies = (rig: Rig) => rig.workspace.sentCopies.list(ALL);
const spoolBytes = async (rig: Rig) => (await rig.workspace.describe()).stats.bytes;

async function replayed(rig: Rig, bodies: string[], options = {}) {
  await attach(rig, bodies);
  const job = await rig.replay(await rig.cause(), options);
  await watches(rig);
  return job;
}

contract("a replayed message leaves a copy, which is no failure and goes after its days", async (rig) => {
  const job = await replayed(rig, ["a", "b"]);
  expect(await rig.job(job)).toMatchObject({
    state: "done",
    delivered: 2,
    toSource: { sent: 2, watching: 0 },
  });
  const page = await copies(rig);
  expect(page).toMatchObject({ total: 2, bytes: await spoolBytes(rig) });
  expect(page.items[0]).toMatchObject({ preview: "b", source: "rabbit", origin: "orders", jobId: job.id });
  expect(String(await rig.workspace.sentCopies.body(page.items[0].id))).toBe("b");
  expect([await rig.causes(), (await rig.workspace.describe()).stats.failed]).toEqual([[], 0]);
  expect((await (await rig.otherWorkspace("other")).sentCopies.list(ALL)).total).toBe(0);

  await rig.restart(7 * DAY_MS - 60_000);
  await attach(rig, [], { keepSentDays: 8 });
  await rig.advance(DAY_MS);
  expect((await copies(rig)).total).toBe(2);
  await rig.advance(60_000);
  expect([(await copies(rig)).total, await spoolBytes(rig)]).toEqual([0, 0]);
  expect((await rig.audit())[0]).toBe("sent.delete-old 2");
});

contract("a copy is sent again, unless it is still watched", async (rig) => {
  await replayed(rig, ["a", "b"]);
  const sent = rig.workspace.sentCopies;
  const ids = [(await copies(rig)).items[0].id];
  const again = () => sent.sendAgain({ ids, deliverStale: false }, ACTOR);
  expect(await again()).toEqual({ done: 1, skippedAs: {}, nextCursor: null });
  await rig.advance();
  expect(await again()).toMatchObject({ done: 0, skippedAs: { watched: 1 } });
  expect(rig.source.sent.map(({ body, to }) => `${body} ${to}`)).toEqual([
    "a orders",
    "b orders",
    "b orders",
  ]);
  expect([(await copies(rig)).total, (await rig.audit())[0]]).toEqual([2, "sent.replay 1"]);
});

async function sendAllAgain(rig: Rig) {
  const request = sendAllAgainRequest.parse({ through: (await copies(rig)).through });
  return rig.workspace.sentCopies.sendAllAgain(request, ACTOR);
}

contract(
  "G12: sending all copies again stops once ten have come back, and the rest stay copies",
  async (rig) => {
    await replayed(rig, numbered(300), { stopAfterFailures: 0 });
    const job = await sendAllAgain(rig);
    await rig.advance();
    for (const message of rig.source.sent.slice(300)) rig.source.reject(message);
    await watches(rig);
    expect(await rig.job(job)).toMatchObject({ state: "stopped", failedAgain: 10 });
    expect([rig.source.sent.length, (await copies(rig)).total, (await rig.cause()).count]).toEqual([
      310, 290, 10,
    ]);
  },
);

contract("G12: cancelling that makes copies again of those that have not gone", async (rig) => {
  await replayed(rig, numbered(30), { stopAfterFailures: 0 });
  const before = await copies(rig);
  await rig.workspace.queues.patch("rabbit/orders", { outgoing: false }, ACTOR);
  const job = await sendAllAgain(rig);
  await rig.advance();
  expect((await copies(rig)).total).toBe(20);
  await rig.workspace.jobs.cancel(job.id, ACTOR);
  await rig.workspace.queues.patch("rabbit/orders", { outgoing: true }, ACTOR);
  await watches(rig);
  expect(await rig.job(job)).toMatchObject({ state: "cancelled", moved: 0, takenBack: 10 });
  expect((await copies(rig)).items).toEqual(expect.arrayContaining(before.items));
  expect([rig.source.sent.length, await rig.causes(), await spoolBytes(rig)]).toEqual([30, [], before.bytes]);
});

contract(
  "the copies of several origins are each sent again once, over a restart, unless still watched",
  async (rig) => {
    for (const [index, body] of numbered(60).entries())
      rig.source.deadLetter(body, { origin: { queue: index % 2 ? "orders" : "mails" } });
    await attach(rig);
    for (const cause of await rig.causes()) await rig.replay(cause, { stopAfterFailures: 0 });
    await watches(rig);
    const job = await sendAllAgain(rig);
    await watches(rig);
    await rig.restart();
    await watches(rig, 5);
    expect(await rig.job(job)).toMatchObject({ state: "done", delivered: 60 });
    const again = rig.source.sent.slice(60).map(({ body }) => String(body));
    expect(again.sort()).toEqual(numbered(60).sort());

    await rig.workspace.sentCopies.sendAgain(
      { ids: [(await copies(rig)).items[0].id], deliverStale: false },
      ACTOR,
    );
    await rig.advance();
    const request = { through: (await copies(rig)).through, deliverStale: false, stopAfterFailures: 0 };
    const unbraked = await rig.workspace.sentCopies.sendAllAgain(request, ACTOR);
    await rig.advance();
    expect(await rig.job(unbraked)).toMatchObject({ state: "done", moved: 59, skippedAs: { watched: 1 } });
  },
);

contract("G7: a discard of sent copies takes only those that were seen, and frees the spool", async (rig) => {
  await replayed(rig, numbered(1_001), { stopAfterFailures: 0 });
  const sent = rig.workspace.sentCopies;
  const { through, total } = await copies(rig);
  rig.source.deadLetter("later");
  await rig.advance();
  await rig.test(await rig.cause());
  await rig.advance();
  await expect(sent.discard({ through }, ACTOR)).rejects.toMatchObject(refusedAs("invalid", /confirmCount/));
  await expect(sent.discard({ through, confirmCount: 5 }, ACTOR)).rejects.toMatchObject(
    refusedAs("confirm-count"),
  );
  const { done, nextCursor } = await sent.discard({ through, confirmCount: total }, ACTOR);
  const rest = await sent.discard({ through, confirmCount: total, cursor: nextCursor ?? "" }, ACTOR);
  expect([done, rest.done, rest.nextCursor]).toEqual([1_000, 1, null]);
  expect(await copies(rig)).toMatchObject({ items: [{ preview: "later" }], bytes: await spoolBytes(rig) });
});

contract("a message that comes back on the sixth day replaces its copy", async (rig) => {
  await replayed(rig, ["a"]);
  const [{ id, messageId }] = (await copies(rig)).items;
  await rig.restart(6 * DAY_MS);
  rig.source.reject(rig.source.sent[0]);
  await rig.advance();
  expect([await rig.failures(), (await copies(rig)).total]).toMatchObject([[{ id, messageId }], 0]);
});

contract("an edited message that comes back still has its original beside it", async (rig) => {
  await attach(rig, ["typo"]);
  const { failures } = rig.workspace;
  const { id, revision } = await failures.get((await rig.failures())[0].id);
  await failures.edit(id, { body: "mended", revision, deliverStale: false }, ACTOR);
  await rig.advance();
  rig.source.reject(rig.source.sent[0]);
  await rig.advance();
  expect([await failures.body(id), await failures.original(id)].map(String)).toEqual(["mended", "typo"]);
});

contract("drained failures that lie in Overflow outlast its days", async (rig) => {
  await attach(rig, numbered(3));
  await rig.workspace.queues.patch("rabbit/orders", { failureRetention: { maxMessages: 1 } }, ACTOR);
  await rig.advance(1_000);
  await rig.restart(400 * DAY_MS);
  await rig.advance(10_000);
  expect(await rig.cause()).toMatchObject({ count: 1, overflow: 2 });
});

contract("a return replaces its copy in a full spool", async (rig) => {
  await rig.configure({ maxSpoolMb: 1 });
  await replayed(rig, ["a".repeat(700_000)]);
  rig.source.reject(rig.source.sent[0]);
  await rig.advance();
  expect([(await rig.failures()).length, rig.source.held.size]).toEqual([1, 0]);
});

contract("a watch begins only when a consumer has taken the message", async (rig) => {
  await attach(rig, ["a"]);
  const cause = await rig.test(await rig.cause());
  const seen = async (consumers: number | null, waiting: number | null) => {
    rig.source.origin = { consumers, waiting };
    await watches(rig, 2);
    const { test } = await rig.cause(cause);
    return test?.waitingFor ?? test?.state;
  };
  expect(await seen(0, 50)).toBe("origin-consumer");
  await rig.restart(20 * DAY_MS);
  expect(await seen(0, 50)).toBe("origin-consumer");
  expect((await copies(rig)).items).toMatchObject([{ keptUntil: null }]);
  // The origin is never empty, but all that was ahead has left it.
  for (const waiting of [50, 20, 90]) expect(await seen(1, waiting)).toBe("origin-backlog");
  expect(await seen(1, 70)).toBe("delivered");
});

contract(
  "a watch waits while the origin cannot be looked at, but not where its broker does not tell",
  async (rig) => {
    await attach(rig, numbered(30));
    const job = await rig.replay(await rig.cause());
    const seen = async (origin: Rig["source"]["origin"]) => {
      rig.source.origin = origin;
      await watches(rig, 3);
      return rig.job(job);
    };
    expect(await seen(null)).toMatchObject({
      moved: 10,
      delivered: 0,
      waitingFor: { what: "origin-hidden" },
    });
    expect(await seen({ consumers: 0, waiting: null })).toMatchObject({
      waitingFor: { what: "origin-consumer" },
    });
    // As ActiveMQ answers once a consumer of a wildcard has come.
    expect(await seen({ consumers: null, waiting: null })).toMatchObject({ state: "done", delivered: 30 });
  },
);

contract("a watch starts over when the consumer that held the message goes away", async (rig) => {
  await attach(rig, numbered(30));
  const job = await rig.replay(await rig.cause());
  // By this the command line says "sent" from its first line on.
  expect(job.toSource).toMatchObject({ sent: 0 });
  await rig.advance(WATCH_MS / 2, { stepMs: 1_000 });
  rig.source.origin = { consumers: 0, waiting: 10 };
  await watches(rig, 3);
  expect(await rig.job(job)).toMatchObject({
    state: "running",
    moved: 10,
    delivered: 0,
    waitingFor: { what: "origin-consumer", queue: "orders" },
  });
});

contract("a watch does not end while a return could not be seen", async (rig) => {
  await rig.configure({ maxSpoolMb: 1 });
  await attach(rig, ["a"]);
  await attach(rig, [], { draining: false });
  const cause = await rig.test(await rig.cause());
  const outcome = async () => {
    await watches(rig, 2);
    const { test } = await rig.cause(cause);
    return test?.waitingFor ?? test?.state;
  };
  expect(await outcome()).toBe("draining-off");
  await rig.workspace.sources.delete("rabbit", ACTOR);
  expect(await outcome()).toBe("source-down");
  await attach(rig, ["x".repeat(2_000_000)]);
  expect(await outcome()).toBe("source-room");
  rig.source.deadLetters = { consumers: 1, waiting: 5_000 };
  await rig.configure({ maxSpoolMb: 10 });
  expect(await outcome()).toBe("source-backlog");
  rig.source.deadLetters = { consumers: 1, waiting: 0 };
  expect(await outcome()).toBe("delivered");
});

contract("late returns reopen the result, raise one alert, and lengthen the watch", async (rig) => {
  await rig.workspace.alerts.put("ops", webhookInput.parse({ url: "http://hooks.test/" }), ACTOR);
  const job = await replayed(rig, numbered(10));
  expect(await rig.job(job)).toMatchObject({ state: "done", delivered: 10 });
  await rig.advance(4_000);
  for (const message of rig.source.sent) rig.source.reject(message);
  expect(await rig.job(job)).toMatchObject({
    state: "stopped",
    delivered: 0,
    failedAgain: 10,
    toSource: { cameBackLate: 10 },
  });
  expect(await rig.workspace.sources.get("rabbit")).toMatchObject({ watchMs: WATCH_MS, watchNowMs: 22_500 });

  const cause = await rig.test(await rig.cause());
  await watches(rig, 2);
  expect((await rig.cause(cause)).test).toMatchObject({ state: "waiting", waitingFor: "return" });
  await watches(rig);
  expect((await rig.cause(cause)).test).toMatchObject({ state: "delivered" });
  expect(rig.webhooks.received.filter(({ type }) => type === "replay.came-back")).toMatchObject([
    { data: { source: "rabbit", count: 10 } },
  ]);
  await attach(rig, [], { watchMs: 12_000 });
  expect((await rig.workspace.sources.get("rabbit")).watchNowMs).toBe(12_000);
});

contract("failures that name only a route are not replayed until a queue is named", async (rig) => {
  rig.source.deadLetter("a", { origin: { route: "events" } });
  await attach(rig);
  const cause = await rig.cause();
  const refused = refusedAs("origin-unknown", /output\.queue/);
  expect(cause.needsOrigin).toBe(true);
  await expect(rig.test(cause)).rejects.toMatchObject(refused);
  await expect(rig.replay(cause)).rejects.toMatchObject(refused);
  const { failures } = rig.workspace;
  const { id, revision } = await failures.get((await rig.failures())[0].id);
  await expect(failures.edit(id, { body: "b", revision, deliverStale: false }, ACTOR)).rejects.toMatchObject(
    refused,
  );
  expect(await failures.replay({ ids: [id], deliverStale: false }, ACTOR)).toEqual({
    done: 0,
    skipped: [{ id, code: "origin-unknown" }],
  });
  expect(rig.source.sent).toEqual([]);
  await rig.workspace.queues.patch(cause.queue, { output: { queue: "orders" } }, ACTOR);
  expect((await rig.cause()).needsOrigin).toBeUndefined();
});

contract("failures that name only a route are not resubmitted from Overflow", async (rig) => {
  for (const body of numbered(2)) rig.source.deadLetter(body, { origin: { route: "events" } });
  await attach(rig);
  await rig.workspace.queues.patch("rabbit/via events", { failureRetention: { maxMessages: 1 } }, ACTOR);
  await rig.advance(1_000);
  const { overflow } = rig.workspace;
  const [{ id }] = (await overflow.list(ALL)).items;
  expect(await overflow.resubmit({ ids: [id], deliverStale: false }, ACTOR)).toEqual({
    done: 0,
    skipped: [{ id, code: "origin-unknown" }],
  });
  const job = await overflow.resubmitAll({ deliverStale: false }, ACTOR);
  await rig.advance(1_000);
  expect(await rig.job(job)).toMatchObject({ state: "done", moved: 0, skippedAs: { "origin-unknown": 1 } });
});
