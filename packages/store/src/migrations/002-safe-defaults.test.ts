import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { failureTexts, outputs } from "./002-safe-defaults.ts";

test("a stored output gets no rate limit, and keeps text that looks like its own", () => {
  const output = { type: "http", headers: { output: '"output":{' } };
  const database = new Sqlite(":memory:");
  database.exec('CREATE TABLE "queues" ("config" TEXT, "hasOutput" INTEGER)');
  database.prepare("INSERT INTO queues VALUES (?, 1)").run(JSON.stringify({ output }));
  for (const statement of outputs) database.exec(String(statement));

  const config = database.prepare("SELECT config FROM queues").pluck().get();
  expect(JSON.parse(String(config))).toEqual({ output: { ...output, perSecond: null } });
});

test("stored errors and histories are counted as new ones are, so that discarding them leaves 0", () => {
  const database = new Sqlite(":memory:");
  database.exec(`CREATE TABLE queues AS SELECT 2 AS id, 5 AS failedBytes, 5 AS overflowBytes;
    CREATE TABLE workspaces AS SELECT 1 AS id, 10 AS bytes, 5 AS overflowBytes`);
  for (const [table, error] of [
    ["failures", "é".repeat(1_000)],
    ["overflow", "e".repeat(1_100)],
  ]) {
    database.exec(`CREATE TABLE ${table} (workspaceId, queueId, error, history)`);
    database.prepare(`INSERT INTO ${table} VALUES (1, 2, ?, ?), (1, 2, NULL, '')`).run(error, "h".repeat(24));
  }
  for (const statement of failureTexts) database.exec(String(statement));

  const row = (table: string) => database.prepare(`SELECT * FROM ${table}`).get();
  expect(row("queues")).toEqual({ id: 2, failedBytes: 1_005, overflowBytes: 105 });
  expect(row("workspaces")).toEqual({ id: 1, bytes: 1_110, overflowBytes: 105 });
});
