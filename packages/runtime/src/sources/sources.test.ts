import { NO_FAILURE_LIMIT, sourceInput } from "@respool/contracts";
import { MOST_ORIGINS, type OutputAnswer } from "@respool/core";
import { contract, refusedAs } from "@respool/testing/contract";
import { ACTOR, ALL, numbered, type Rig } from "@respool/testing/rig";
import { DELIVERED } from "@respool/testing/scripted-destination";
import { expect } from "vitest";

const RABBIT = {
  type: "rabbitmq",
  url: "amqp://rabbit.test",
  queue: "dead",
  username: "ops",
  password: "hunter2",
};
const WATCH_MS = 10_000;
const GONE: OutputAnswer = {
  kind: "permanent",
  reason: "refused",
  error: 'The queue "orders" no longer exists.',
};

async function attach(rig: Rig, bodies: string[] = [], more = {}) {
  for (const body of bodies) rig.source.deadLetter(body);
  await rig.workspace.sources.put("rabbit", sourceInput.parse({ ...RABBIT, ...more }), ACTOR);
  await rig.advance();
}

const status = async (rig: Rig) => (await rig.workspace.sources.get("rabbit")).status;
const counts = async (rig: Rig) =>
  (await rig.causes()).map(({ queue, sampleError, count }) => [queue, sampleError, count]);
const timeline = async (rig: Rig, id: string) =>
  (await rig.workspace.failures.get(id)).timeline.map(({ type }) => type);

contract("dead letters are grouped by origin and cause, and each is sent to its own origin", async (rig) => {
  await rig.queue("rabbit/billing");
  rig.source.deadLetter("c", { error: "no address" });
  rig.source.deadLetter("d", { origin: { queue: "billing" } });
  rig.source.deadLetter("e", { origin: { route: "events" } });
  rig.source.deadLetter("f", { origin: null });
  rig.source.deadLetter("g", {
    origin: { queue: "a\nb" },
    contentType: "\0",
    headers: [["trace", "x".repeat(99_000)]],
  });
  await attach(rig, ["a", "b"]);

  expect(await counts(rig)).toEqual([
    ["rabbit/orders", "no stock", 2],
    ["rabbit/orders", "no address", 1],
    ["rabbit/billing (2)", "no stock", 1],
    ["rabbit/via events", "no stock", 1],
    ["rabbit/unknown origin", "no stock", 1],
    ["rabbit/other origins", "no stock", 1],
  ]);
  expect(rig.source.held.size).toBe(0);
  expect(await rig.workspace.sources.get("rabbit")).toMatchObject({
    taken: 7,
    hasPassword: true,
    status: { state: "draining" },
  });
  const ids = (await rig.failures()).map(({ id }) => id);
  await rig.workspace.failures.replay({ ids, deliverStale: false }, ACTOR);
  await rig.advance();
  expect(Object.fromEntries(rig.source.sent.map(({ body, to }) => [body, to]))).toEqual({
    a: "orders",
    b: "orders",
    c: "orders",
    d: "billing",
    g: null,
  });
});

contract(
  "an operator names the queue for messages that name only an exchange, also for later ones",
  async (rig) => {
    rig.source.deadLetter("a", { origin: { route: "events" } });
    await attach(rig);
    await rig.workspace.queues.patch("rabbit/via events", { output: { queue: "orders" } }, ACTOR);
    rig.source.deadLetter("b", { origin: { route: "events" } });
    await rig.advance();
    await rig.job(await rig.replay(await rig.cause()));
    expect(rig.source.sent.map(({ to }) => to)).toEqual(["orders", "orders"]);
  },
);

contract("drained failures have no age limit or cap until a person sets one", async (rig) => {
  const retention = async () => (await rig.workspace.queues.get("rabbit/orders")).failureRetention;
  await attach(rig, ["a"]);
  await rig.restart(4_000 * 86_400_000);
  await rig.advance(10_000);
  expect([await retention(), (await rig.cause()).count]).toEqual([NO_FAILURE_LIMIT, 1]);

  const { queues } = rig.workspace;
  await rig.queue("rabbit/orders", { output: { type: "source", source: "rabbit", queue: "orders" } });
  expect(await retention()).toEqual(NO_FAILURE_LIMIT);
  await queues.patch("rabbit/orders", { failureRetention: { days: 30 } }, ACTOR);
  await rig.advance(1_000);
  expect([await retention(), await rig.failures()]).toEqual([{ ...NO_FAILURE_LIMIT, days: 30 }, []]);
  await queues.patch("rabbit/orders", { failureRetention: null }, ACTOR);
  expect(await retention()).toEqual(NO_FAILURE_LIMIT);
});

contract("origins that nobody could list share one queue", async (rig) => {
  for (const queue of numbered(MOST_ORIGINS + 2))
    rig.source.deadLetter(queue, { origin: { queue: queue + "é".repeat(120) } });
  await attach(rig);
  expect((await counts(rig))[0]).toEqual(["rabbit/other origins", "no stock", 2]);
  expect((await rig.workspace.describe()).stats).toMatchObject({
    queues: MOST_ORIGINS + 1,
    failed: MOST_ORIGINS + 2,
  });
});

contract("a test is watched, then counts as delivered, and a late return corrects that", async (rig) => {
  await attach(rig, ["a", "b"]);
  const first = (await rig.failures()).find(({ preview }) => preview === "a");
  const cause = await rig.test(await rig.cause());
  await rig.advance(WATCH_MS - 1_000);
  expect((await rig.cause(cause)).test).toMatchObject({
    state: "waiting",
    waitingFor: "return",
    sentToSource: true,
  });
  await rig.advance(1_000);
  expect((await rig.cause(cause)).test).toMatchObject({
    state: "delivered",
    waitingFor: null,
    sentToSource: true,
  });

  await rig.restart(3_600_000);
  rig.source.reject(rig.source.sent[0]);
  await rig.advance();
  expect(await rig.cause(cause)).toMatchObject({
    count: 2,
    test: { state: "failed-again", error: "no stock", grewBy: 0 },
  });
  expect((await rig.failures())[0]).toMatchObject({ id: first.id, messageId: first.messageId });
  expect(await timeline(rig, first.id)).toEqual([
    "published",
    "drained",
    "failed",
    "tested",
    "came-back",
    "failed",
  ]);
});

contract("a message that is back before its confirm is one failure", async (rig) => {
  await attach(rig, ["a"]);
  const [before] = await rig.failures();
  rig.source.answer = async (message) => {
    rig.source.reject(message, { error: "no address" });
    while (rig.source.held.size > 0) await rig.core.ping();
    return DELIVERED;
  };
  const cause = await rig.test(await rig.cause());
  await rig.advance();
  await rig.advance(WATCH_MS);
  expect((await rig.cause(cause)).test).toMatchObject({ state: "failed-again", error: "no address" });
  expect(await rig.failures()).toMatchObject([
    { id: before.id, messageId: before.messageId, error: "no address" },
  ]);
});

contract("a mark on another body, a second copy and a forged mark are new failures", async (rig) => {
  await attach(rig, ["a"]);
  const cause = await rig.test(await rig.cause());
  await rig.advance();
  const [sent] = rig.source.sent;
  rig.source.reject({ ...sent, body: Buffer.from("derived") });
  rig.source.deadLetter("a", { replayMark: "1.2.3" });
  await rig.advance();
  expect((await rig.cause(cause)).test).toMatchObject({ state: "waiting", grewBy: 2 });
  rig.source.reject(sent);
  rig.source.reject(sent);
  await rig.advance();
  expect(await rig.cause(cause)).toMatchObject({ count: 4, test: { state: "failed-again", grewBy: 3 } });
});

contract("a replay stops when messages come back, and is done when they stay away", async (rig) => {
  await attach(rig, numbered(120));
  const job = await rig.replay(await rig.cause());
  await rig.advance();
  expect(await rig.job(job)).toMatchObject({ state: "running", moved: 10, delivered: 0 });
  for (const message of rig.source.sent.slice(0, 10)) rig.source.reject(message);
  expect(await rig.job(job)).toMatchObject({ state: "stopped", moved: 10, failedAgain: 10 });

  const rest = await rig.replay(await rig.cause());
  await rig.advance(3 * WATCH_MS, { stepMs: WATCH_MS });
  expect(await rig.job(rest)).toMatchObject({ state: "done", delivered: 120, failedAgain: 0 });
  rig.source.reject(rig.source.sent[100]);
  expect(await rig.job(rest)).toMatchObject({ delivered: 119, failedAgain: 1 });
  await rig.advance(7 * 86_400_000);
  expect(await rig.database.read(({ db }) => db.selectFrom("sent").select("id").execute())).toEqual([]);
});

contract("a watch does not end while the dead-letter queue cannot be read", async (rig) => {
  await attach(rig, ["a"]);
  const cause = await rig.test(await rig.cause());
  rig.source.fault = "Cannot connect";
  rig.source.disconnect("The connection was lost");
  await rig.advance(3 * WATCH_MS, { stepMs: 5_000 });
  expect(await status(rig)).toMatchObject({ state: "down", error: "Cannot connect" });
  expect((await rig.cause(cause)).test).toMatchObject({ state: "waiting" });
  rig.source.fault = null;
  await rig.advance(3 * WATCH_MS, { stepMs: 5_000 });
  expect(await status(rig)).toMatchObject({ state: "draining", error: null });
  expect((await rig.cause(cause)).test).toMatchObject({ state: "delivered" });
});

contract("a status that a dead node left behind is corrected", async (rig) => {
  await attach(rig);
  const [{ id }] = await rig.core.drains.sources();
  await rig.core.drains.setStatus(id, { state: "down", error: "No route" }, rig.clock.now());
  await rig.advance(10_000);
  expect(await status(rig)).toMatchObject({ state: "draining", error: null });
});

contract("an origin or a source that is gone leaves the failures in place, with the reason", async (rig) => {
  await attach(rig, ["a", "b"]);
  rig.source.answer = () => GONE;
  const job = await rig.replay(await rig.cause());
  expect(await rig.job(job)).toMatchObject({
    failedAgain: 0,
    toSource: { sent: 0, unsent: 2 },
    notSent: GONE.error,
  });
  expect(await counts(rig)).toEqual([["rabbit/orders", "no stock", 2]]);

  await rig.workspace.sources.delete("rabbit", ACTOR);
  await rig.advance();
  await rig.test(await rig.cause());
  await rig.advance();
  expect(await rig.cause()).toMatchObject({
    count: 2,
    sampleError: "no stock",
    test: {
      state: "failed-again",
      unsent: true,
      error: expect.stringContaining('There is no source "rabbit"'),
    },
  });
});

contract(
  "what is delivered again after a lost acknowledgement is stored once, if it has an id",
  async (rig) => {
    rig.source.losesAcknowledgements = true;
    rig.source.deadLetter("with an id", { identity: "1" });
    await attach(rig, ["without"]);
    rig.source.losesAcknowledgements = false;
    await rig.restart();
    await rig.advance();
    expect((await rig.failures()).map(({ preview }) => preview).sort()).toEqual([
      "with an id",
      "without",
      "without",
    ]);
    expect(rig.source.held.size).toBe(0);
  },
);

contract("with a full spool, the rest stays in the other broker until there is room", async (rig) => {
  await rig.configure({ maxSpoolMb: 1 });
  await attach(
    rig,
    numbered(3).map((text) => text.repeat(400_000)),
  );
  expect(await status(rig)).toMatchObject({
    state: "no-room",
    error: expect.stringMatching(/spool is full/),
  });
  expect(rig.source.held.size).toBe(1);
  await rig.job(await rig.discard(await rig.cause()));
  await rig.advance(1_000);
  expect([rig.source.held.size, (await status(rig)).state, (await rig.cause()).count]).toEqual([
    0,
    "draining",
    1,
  ]);
});

contract("a source that is off or only tested takes nothing, and each change is audited", async (rig) => {
  const { sources, audit } = rig.workspace;
  await attach(rig, ["a"], { draining: false });
  const saved = await sources.get("rabbit");
  expect(await sources.test("rabbit", sourceInput.parse(saved), ACTOR)).toEqual({ error: null, waiting: 1 });
  expect([saved.status.state, rig.source.held.size]).toEqual(["off", 1]);

  await sources.put("rabbit", sourceInput.parse({ ...saved, draining: true }), ACTOR);
  await rig.advance();
  expect((await rig.core.drains.sources())[0].settings.password).toBe("hunter2");
  expect(JSON.stringify([await sources.list(), await audit.list(ALL)])).not.toContain("hunter2");
  await sources.delete("rabbit", ACTOR);
  expect(await rig.audit()).toEqual([
    "source.delete",
    "queue.create",
    "source.change",
    "source.test",
    "source.create",
    "workspace.create",
  ]);
  await expect(sources.get("rabbit")).rejects.toMatchObject(refusedAs("not-found"));
});

contract("a deleted queue's output forgets its password", async (rig) => {
  await rig.queue("out", {
    output: { type: "mqtt", url: "mqtt://broker.test", username: "u", password: "hunter2" },
  });
  await rig.workspace.queues.delete("out", ACTOR);
  expect(await rig.database.read(({ db }) => db.selectFrom("queues").select("config").execute())).toEqual([
    { config: expect.not.stringContaining("hunter2") },
  ]);
});
