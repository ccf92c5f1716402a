import { Readable } from "node:stream";
import type { ExportedFailure, ImportQuery } from "@respool/contracts";
import { contract, refusedAs } from "@respool/testing/contract";
import { ACTOR, ALL, numbered, type Rig } from "@respool/testing/rig";
import { expect } from "vitest";
import { UPLOAD_SILENCE_MS } from "./uploads.ts";

const publishedAt = "2020-01-01T00:00:00.000Z";

function fileOf(lines: object[]): Buffer {
  return Buffer.from(lines.map((line) => `${JSON.stringify({ publishedAt, ...line })}\n`).join(""));
}

function many(count: number): object[] {
  return numbered(count).map((body) => ({ queue: "orders", body }));
}

function upload(rig: Rig, lines: object[], query: ImportQuery = {}) {
  return rig.workspace.imports.run(Readable.from([fileOf(lines)]), query, ACTOR);
}

async function exported(rig: Rig, queue: string): Promise<ExportedFailure[]> {
  return Readable.from(await rig.workspace.exports.failures({ queue }, ACTOR)).toArray();
}

async function staged(rig: Rig): Promise<number> {
  return (await rig.database.read(({ db }) => db.selectFrom("importRows").select("id").execute())).length;
}

contract("G5: a dead letter keeps its broker's own properties through export and import", async (rig) => {
  await rig.queue("orders");
  await rig.queue("copy");
  const deadLetter = { broker: "rabbitmq", native: "AAEC", reason: "refused", error: "no stock" } as const;
  await rig.fail("orders", ["a"], "no stock", { properties: { deadLetter } });
  await upload(rig, await exported(rig, "orders"), { toQueue: "copy" });
  await rig.advance();
  expect(await exported(rig, "copy")).toMatchObject([{ body: "a", deadLetter }]);
});

contract(
  "G5: an export imports again unchanged, delivers nothing, and replays in publish order",
  async (rig) => {
    await rig.queue("orders");
    await rig.queue("copy");
    const headers = [
      ["b", "1"],
      ["2", "two"],
      ["__proto__", "\0"],
      ["b", "3"],
      ["", "nameless"],
    ] as const;
    const mqtt = { qos: 1, clientId: "scanner", responseTopic: "back", correlationBase64: "AP8=" } as const;
    const properties = { partitionKey: "k", traceparent: "00-ab-cd-01", mqtt };
    const digits = '{"id":9007199254740993,"price":1.10}';
    await rig.fail("orders", [digits, ""], "no lot_code", { contentType: "application/json", ttlMs: 60_000 });
    await rig.fail("orders", ["-"], "unreadable", {
      body: Buffer.from("08FFFE0080", "hex"),
      headers,
      properties,
    });
    const before = await exported(rig, "orders");
    expect(before).toMatchObject([
      { bodyBase64: "CP/+AIA=", headerPairs: headers, ...properties },
      { body: "" },
      { body: digits },
    ]);

    await rig.advance(1_000);
    expect(await upload(rig, before)).toMatchObject({ failures: 0, skipped: { stillFailed: 3 }, job: null });
    await upload(rig, before, { toQueue: "copy" });
    await rig.advance();
    const kept = ({ id, messageId, causeId, queue, failedAt, ...rest }: ExportedFailure) => rest;
    expect((await exported(rig, "copy")).map(kept)).toEqual(before.map(kept));
    expect(await rig.receive("copy")).toEqual([]);

    const ids = (await rig.workspace.failures.list({ ...ALL, queue: "copy" })).items.map(({ id }) => id);
    await rig.workspace.failures.replay({ ids, deliverStale: false }, ACTOR);
    expect((await rig.receive("copy")).map((one) => one.body ?? one.bodyBase64)).toEqual([
      digits,
      "",
      "CP/+AIA=",
    ]);
    expect(await rig.audit()).toContain("failures.import 3");
  },
);

contract("G8: what had expired or was stale needs acknowledging after an import", async (rig) => {
  await rig.queue("orders");
  await rig.queue("fresh", { freshnessMs: 1_000 });
  await upload(rig, [
    { queue: "orders", body: "expired", expiresAt: "2020-01-01T00:01:00Z" },
    { queue: "orders", body: "logged", ttlMs: 1_000 },
    { queue: "orders", body: "stale", stale: true, expiresAt: null },
    { queue: "fresh", body: "old" },
    { queue: "orders", body: "lasting" },
  ]);
  await rig.advance();
  const ids = (await rig.failures()).map(({ id }) => id);
  const { skipped } = await rig.workspace.failures.replay({ ids, deliverStale: false }, ACTOR);
  expect(skipped.map(({ code }) => code)).toEqual(Array(4).fill("stale"));
  expect(await rig.drain("orders")).toEqual(["lasting"]);
});

contract("an import survives a restart, and is not made twice unless asked", async (rig) => {
  await rig.queue("orders");
  const lines = many(2_100);
  expect(await upload(rig, lines, { dryRun: "true" })).toMatchObject({ failures: 2_100, job: null });
  expect(await staged(rig)).toBe(0);
  const { job } = await upload(rig, lines);
  await rig.restart(2 * UPLOAD_SILENCE_MS);
  await rig.advance();
  expect(await rig.workspace.jobs.get(job?.id ?? "")).toMatchObject({ state: "done", moved: 2_100 });
  expect(await rig.causes()).toMatchObject([{ count: 2_100, reason: "moved" }]);

  await upload(rig, many(1));
  await expect(upload(rig, many(1))).rejects.toMatchObject(refusedAs("already-imported"));
  await upload(rig, many(1), { again: "true" });
  await rig.advance(10_000);
  expect([(await rig.stats("orders")).failed, await staged(rig)]).toEqual([2_102, 0]);
});

contract("a bad line, a missing queue or a lack of room imports nothing, and leaves no rows", async (rig) => {
  await rig.queue("orders", { failureRetention: { maxMessages: 2 } });
  const refuses = (lines: object[], code: string, saying: RegExp) =>
    expect(upload(rig, lines)).rejects.toMatchObject(refusedAs(code, saying));
  await refuses([...many(1_001), { queue: "orders", bodyBase64: "!" }], "invalid", /^Line 1002: bodyBase64 /);
  await refuses(
    [...many(1), { queue: "a", body: "" }, { queue: "b", body: "" }],
    "queue-gone",
    /"a" \(line 2\), "b" \(line 3\)/,
  );
  await refuses([{ queue: null, topic: "t", body: "" }], "invalid", /^Line 1: .*toQueue/);
  await refuses(many(3), "over-retention", /"orders" keeps 2 failures, and would have 3/);
  await rig.configure({ maxSpoolMb: 0.001 });
  await refuses([{ queue: "orders", body: "x".repeat(2_000) }], "spool-full", /Nothing was imported/);
  const longError = { queue: "orders", body: "", reason: "refused", error: "e".repeat(4_000) };
  await refuses([longError], "spool-full", /Nothing was imported/);
  await rig.advance(10_000);
  expect([await rig.failures(), await staged(rig)]).toEqual([[], 0]);
});

contract("an upload that falls silent is swept, and cannot be finished afterwards", async (rig) => {
  await rig.queue("orders");
  async function* stalling() {
    yield fileOf(many(1_000));
    expect([await rig.failures(), await staged(rig)]).toEqual([[], 1_000]);
    await rig.advance(UPLOAD_SILENCE_MS + 10_000);
    expect(await staged(rig)).toBe(0);
  }
  await expect(rig.workspace.imports.run(stalling(), {}, ACTOR)).rejects.toMatchObject(
    refusedAs("invalid", /stalled/),
  );
});

contract(
  "logged publishes go to each queue that subscribes, and what is passed over is counted",
  async (rig) => {
    for (const name of ["a", "b"]) await rig.queue(name, { subscriptions: ["orders/>"] });
    const workspace = rig.workspace.name;
    const failure = { reason: "refused", error: "no lot_code" };
    const report = await upload(rig, [
      { workspace, topic: "orders/1", body: "both" },
      { workspace, topic: "other", body: "none" },
      { workspace: "elsewhere", topic: "orders/2", body: "foreign" },
      { queue: "a", topic: "orders/3", body: "overflowed", failure, damaged: false },
      { queue: "a", topic: "orders/4", body: "damaged", failure: null, damaged: true },
    ]);
    expect(report).toMatchObject({
      queues: [
        { queue: "a", count: 2 },
        { queue: "b", count: 1 },
      ],
      skipped: { unrouted: 1, otherWorkspace: 1, damaged: 1 },
    });
    await rig.advance();
    expect(await exported(rig, "a")).toMatchObject([failure, { reason: "moved", topic: "orders/1" }]);
  },
);
