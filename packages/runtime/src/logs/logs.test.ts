import { hash } from "node:crypto";
import { Readable } from "node:stream";
import { EVENTS_KEPT, type EventQuery } from "@respool/contracts";
import { DAY_MS } from "@respool/core";
import { contract, refusedAs } from "@respool/testing/contract";
import { ACTOR, ALL, numbered, type Rig } from "@respool/testing/rig";
import { TestClient } from "@respool/testing/test-client";
import { expect } from "vitest";

async function linesOf(rig: Rig, message: { id: string } | undefined) {
  await rig.advance();
  return rig.logWriters.generalLog.lines.filter(({ messageId }) => messageId === message?.id);
}

function eventsOf(rig: Rig, query: EventQuery, workspace = "default") {
  return rig.broker.reports.events({ ...query, workspace });
}

async function lifeOf(rig: Rig, message: { id: string } | undefined) {
  return (await linesOf(rig, message)).map(({ event, why, reason, from }) =>
    `${event} ${why ?? reason ?? from ?? ""}`.trim(),
  );
}

contract("one search for a message's id tells its whole life, in order", async (rig) => {
  await rig.log();
  await rig.queue("orders", { subscriptions: ["shop/>"], maxAttempts: 2, retryDelayMs: 1_000 });
  const message = await rig.publish("shop/order", "body", { headers: [["region", "north"]] });
  await rig.nack("orders", await rig.receive("orders", 1, "packer"), "timed out", "transient");
  await rig.advance(2_000);
  await rig.nack("orders", await rig.receive("orders", 1, "packer"), "timed out", "transient");
  const cause = await rig.cause();
  await rig.test(cause);
  await rig.drain("orders");
  await rig.replayLog("orders");
  await rig.drain("orders");

  const queues = [{ name: "orders", fate: "enter", connected: false }];
  expect(await linesOf(rig, message)).toMatchObject([
    {
      level: "info",
      event: "published",
      workspace: "default",
      by: ACTOR,
      headerNames: ["region"],
      queues,
      logged: true,
    },
    { level: "info", event: "sent", queue: "orders", attempt: 1, to: "packer" },
    { level: "warn", event: "attempt-failed", attempt: 1, error: "timed out", retryInMs: expect.any(Number) },
    { level: "info", event: "sent", attempt: 2 },
    { level: "warn", event: "attempt-failed", attempt: 2, retryInMs: null },
    { level: "warn", event: "failed", reason: "retries-exhausted", causeId: cause.id },
    { level: "info", event: "replayed", from: "failures", by: ACTOR },
    { event: "sent", attempt: 1 },
    { event: "delivered" },
    { event: "replayed", from: "replay-log" },
    { event: "sent" },
    { event: "delivered" },
  ]);
  const { items } = await eventsOf(rig, { ...ALL, messageId: message.id });
  expect(items.map(({ event }) => event).reverse()).toEqual(
    (await linesOf(rig, message)).map(({ event }) => event),
  );
  expect(items.at(-1)?.text).toBe(
    "Published to shop/order by ada (persistent, 4 bytes). Entered the queue orders, which nobody is reading. Kept in the replay log.",
  );
});

contract("G2: each way of leaving without a delivery is in the log", async (rig) => {
  await rig.queue("drops", { onExpiry: "drop" });
  await rig.queue("fails", { failureRetention: { days: 1 } });
  await rig.queue("small", { maxMessages: 1, whenFull: "overflow" });
  const [dropped] = await rig.send("drops", ["a"], { ttlMs: 10 });
  const [discarded, kept] = await rig.send("fails", ["a", "b"], { ttlMs: 10 });
  const [purged, overflowed] = await rig.send("small", ["a", "b"]);
  await rig.advance(1_000);
  const ids = (await rig.failures())
    .filter(({ messageId }) => messageId === discarded?.id)
    .map(({ id }) => id);
  await rig.workspace.failures.discard(ids, ACTOR);
  await rig.configure({ overflow: { enabled: false } });
  const [noRoom] = await rig.send("small", ["c"]);
  await rig.workspace.queues.delete("small", ACTOR);
  await rig.advance(31 * DAY_MS);

  expect(await lifeOf(rig, dropped)).toEqual(["published", "removed expired"]);
  expect(await lifeOf(rig, discarded)).toEqual(["published", "failed expired", "removed discarded"]);
  expect(await lifeOf(rig, kept)).toEqual(["published", "failed expired", "removed retention"]);
  expect(await lifeOf(rig, purged)).toEqual(["published", "removed purged"]);
  expect(await lifeOf(rig, overflowed)).toEqual(["published", "overflowed queue-full", "removed retention"]);
  expect(await lifeOf(rig, noRoom)).toEqual(["published", "removed no-room"]);
});

contract("each way out of Overflow is in the log", async (rig) => {
  await rig.queue("small", { maxMessages: 1, whenFull: "overflow" });
  await rig.queue("fails", { failureRetention: { maxMessages: 1 } });
  const [, resubmitted, discarded] = await rig.send("small", numbered(3));
  const [back] = await rig.send("fails", ["a"]);
  await rig.fail("fails", ["b"]);
  await rig.advance(1_000);
  const { overflow, causes } = rig.workspace;
  await causes.bringBack((await rig.cause()).id, { raiseLimitTo: 2 }, ACTOR);
  await rig.drain("small");
  await overflow.resubmitAll({ queue: "small", deliverStale: false }, ACTOR);
  await rig.advance();
  await overflow.discardAll({ through: (await overflow.summary({})).through }, ACTOR);

  expect(await lifeOf(rig, resubmitted)).toEqual(["published", "overflowed queue-full", "replayed overflow"]);
  expect(await lifeOf(rig, discarded)).toEqual(["published", "overflowed queue-full", "removed discarded"]);
  expect((await lifeOf(rig, back)).slice(-2)).toEqual(["overflowed failure-retention", "brought-back"]);
});

contract("a publish names the subscribers that it matched, or warns that there was none", async (rig) => {
  await rig.queue("read", { subscriptions: ["a"] });
  const client = (await TestClient.connect(rig)).subscribe("a");
  await client.consume("read");
  const heard = await rig.publish("a", "1", { idempotencyKey: "key" });
  await rig.advance();
  await rig.publish("a", "1", { idempotencyKey: "key" });
  const unheard = await rig.publish("b", "2", { direct: true });
  await rig.advance();
  await client.connection.close();

  const { label } = client.connection;
  expect(await linesOf(rig, heard)).toMatchObject([
    { queues: [{ name: "read", connected: true }], subscribers: [{ client: label, fate: "send" }] },
    { event: "sent", to: expect.stringContaining(label) },
    { event: "repeated" },
    { event: "attempt-failed", error: "The consumer left without acknowledging it" },
  ]);
  expect(await linesOf(rig, unheard)).toMatchObject([
    { mode: "direct" },
    { level: "warn", event: "no-subscriber", topic: "b" },
  ]);
  const ofClient = rig.logWriters.generalLog.lines.filter((line) => line.client === label);
  expect(ofClient.map(({ event }) => event)).toEqual(["connected", "disconnected"]);
});

contract(
  "by default no log holds a body or a header's value, and such a log is not imported",
  async (rig) => {
    await rig.queue("orders", { subscriptions: ["pay"] });
    const properties = { partitionKey: "private-key", traceparent: "private-trace" };
    for (const direct of [false, true])
      await rig.publish("pay", "private", {
        direct,
        properties,
        headers: [["authorization", "private-token"]],
      });
    await rig.nack("orders", await rig.receive("orders", 2), "no good", "permanent");
    const cause = await rig.cause();
    await rig.job(await rig.discard(cause, 2));
    expect((await rig.cause(cause)).sampleError).toBeNull();

    const { generalLog, messageAudit } = rig.logWriters;
    expect(JSON.stringify([generalLog.lines, messageAudit.lines])).not.toContain("private");
    const sha256 = hash("sha256", "private");
    const line = { topic: "pay", headerNames: ["authorization"], size: 7, sha256 };
    expect(messageAudit.lines).toMatchObject([line, { ...line, mode: "direct" }]);
    const file = Readable.from([Buffer.from(JSON.stringify(messageAudit.lines[0]))]);
    await expect(rig.workspace.imports.run(file, {}, ACTOR)).rejects.toThrow(
      /1.*no body.*--message-audit-bodies/,
    );
  },
);

contract(
  "with bodies, the message audit log has each stored publish once, byte for byte, and nothing of its fate",
  async (rig) => {
    await rig.broker.logs.patch({ messageAuditBodies: true }, ACTOR);
    await rig.queue("small", { maxMessages: 1 });
    const body = Buffer.from([0x08, 0xff, 0xfe, 0x00, 0x80]);
    const binary = await rig.publish("a", body, {
      idempotencyKey: "key",
      ttlMs: 5,
      headers: [
        ["h", "1"],
        ["h", "2"],
      ],
    });
    await rig.publish("a", body, { idempotencyKey: "key" });
    await rig.send("small", ['{"id":9007199254740993}']);
    for (let again = 0; again < 3; again += 1)
      await expect(rig.send("small", ["refused"])).rejects.toMatchObject(refusedAs("queue-full"));
    await rig.drain("small");

    expect(rig.logWriters.messageAudit.lines).toMatchObject([
      {
        messageId: binary.id,
        topic: "a",
        bodyBase64: body.toString("base64"),
        ttlMs: 5,
        headers: { h: ["1", "2"] },
      },
      { queue: "small", mode: "persistent", body: '{"id":9007199254740993}' },
    ]);
    expect(rig.logWriters.generalLog.lines.filter(({ event }) => event === "refused")).toMatchObject([
      { level: "warn", topic: "$queue/small", error: expect.stringContaining("maxMessages of 1") },
    ]);
  },
);

contract(
  "log settings change at once and are kept, and a flag beats what was set before the start",
  async (rig) => {
    await rig.broker.logs.patch({ level: "warn", messageAudit: "off" }, ACTOR);
    expect(await lifeOf(rig, await rig.publish("a", "1"))).toEqual(["no-subscriber"]);
    expect(rig.logWriters.messageAudit).toMatchObject({ target: "off", lines: [] });
    expect(await rig.audit()).toContain("log-settings.change");

    rig.logFlags = { level: "error", generalLog: undefined };
    await rig.restart(1);
    expect(rig.broker.logs.describe()).toMatchObject({
      level: "error",
      generalLog: "file",
      messageAudit: "off",
    });
    expect(await rig.broker.logs.patch({ level: "debug", messageAudit: null }, ACTOR)).toMatchObject({
      level: "debug",
      messageAudit: "file",
    });
  },
);

contract(
  "the event log keeps the last 1,000 of each workspace apart, and can be switched off",
  async (rig) => {
    const other = await rig.otherWorkspace("other");
    await rig.queue("orders");
    const published = await rig.send("orders", numbered(EVENTS_KEPT + 5));
    await rig.advance();
    const first = await eventsOf(rig, { limit: 600, queue: "orders" });
    const rest = await eventsOf(rig, { limit: 600, cursor: first.nextCursor ?? "" });
    expect([...first.items, ...rest.items].map(({ messageId }) => messageId)).toEqual(
      published
        .slice(5)
        .map(({ id }) => id)
        .reverse(),
    );
    expect(rest.nextCursor).toBeNull();
    expect((await eventsOf(rig, { ...ALL, level: "warn" })).items).toEqual([]);
    expect((await eventsOf(rig, ALL, other.name)).items.map(({ text }) => text)).toEqual([
      "workspace.create by ada: other",
    ]);

    await rig.broker.logs.patch({ eventLog: false }, ACTOR);
    await rig.send("orders", ["more"]);
    await rig.advance();
    expect(await eventsOf(rig, ALL)).toMatchObject({ enabled: false, items: [] });
  },
);

contract("delivery tasks report their state, their work and their last error", async (rig) => {
  rig.destination.answer = () => ({ kind: "unreachable", error: "connection refused" });
  await rig.queue("pushed", { output: { type: "http", url: "http://erp.example/in" } });
  await rig.queue("pulled");
  await rig.queue("unread");
  const [pushed] = await rig.send("pushed", ["a"]);
  await rig.fail("pulled", ["a", "b"], "no such column");
  await rig.advance();
  const tasks = async () => (await rig.broker.reports.deliveryTasks({ ...ALL, workspace: "default" })).items;
  expect(await tasks()).toMatchObject([
    { queue: "pulled", output: null, state: "waiting", done: 2, lastError: { text: "no such column" } },
    {
      queue: "pushed",
      output: "erp.example",
      state: "down",
      done: 1,
      lastError: { text: "connection refused" },
    },
  ]);

  rig.destination.answer = () => ({ kind: "delivered" });
  await rig.advance(2_000);
  expect(await lifeOf(rig, pushed)).toEqual([
    "published",
    "sent",
    "output-down",
    "put-back",
    "sent",
    "output-up",
    "delivered",
  ]);
  await rig.configure({ paused: true });
  expect((await tasks()).map(({ state }) => state)).toEqual(["held", "held"]);
});

contract("sync tasks count their work, for those who may read every workspace", async (rig) => {
  await rig.queue("orders");
  await rig.send("orders", numbered(3), { ttlMs: 10 });
  await rig.advance(1_000);
  await rig.job(await rig.discard(await rig.cause()));
  await expect(rig.database.write(() => Promise.reject(new Error("It broke.")))).rejects.toThrow();
  const task = async (name: string, readsAll: boolean) =>
    (await rig.broker.reports.syncTasks({ ...ALL, readsAll })).items.find((one) => one.name === name);

  expect(await task("expiry", true)).toMatchObject({
    state: "waiting",
    done: 3,
    lastRunAt: new Date(rig.clock.now()).toISOString(),
  });
  expect(await task("jobs", true)).toMatchObject({ done: 3, unit: "messages" });
  expect(await task("commit batching", true)).toMatchObject({
    state: "failing",
    lastError: { text: "It broke." },
  });
  expect(await task("commit batching", false)).toMatchObject({
    state: "failing",
    done: null,
    lastError: null,
  });
});

contract("an edit is told under the message's old id and its new one", async (rig) => {
  await rig.queue("q");
  await rig.fail("q", ["x"]);
  const { id, revision, messageId } = await rig.workspace.failures.get((await rig.failures())[0].id);
  const edited = await rig.workspace.failures.edit(id, { body: "y", revision, deliverStale: false }, ACTOR);
  expect((await lifeOf(rig, { id: messageId })).at(-1)).toBe(`edited ${messageId}`);
  expect(await lifeOf(rig, { id: edited.messageId })).toEqual([`edited ${messageId}`, "replayed failures"]);
});

contract("the text of a search, which is part of a body, stays out of the logs", async (rig) => {
  const q = "DE89370400440532013000";
  await rig.queue("q");
  await rig.send("q", [q]);
  await rig.nack("q", await rig.receive("q"), "no", "permanent");
  const { exports, matches, audit } = rig.workspace;
  await exports.failures({ q }, ACTOR);
  await matches.discard({ q, through: (await matches.search({ q, limit: 1 })).through ?? "" }, ACTOR);
  await rig.advance();

  const { lines } = rig.logWriters.generalLog;
  expect(lines.map(({ action }) => action)).toContain("failures.discard-matches");
  expect(JSON.stringify(lines)).not.toContain(q);
  expect((await audit.list({ ...ALL, target: q })).items).toHaveLength(2);
});
