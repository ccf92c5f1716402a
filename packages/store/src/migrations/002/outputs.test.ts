import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { outputs } from "./outputs.ts";

test("a stored output gets no rate limit, and keeps text that looks like its own", () => {
  const output = { type: "http", headers: { output: '"output":{' } };
  const database = new Sqlite(":memory:");
  database.exec('CREATE TABLE "queues" ("config" TEXT, "hasOutput" INTEGER)');
  database.prepare("INSERT INTO queues VALUES (?, 1)").run(JSON.stringify({ output }));
  for (const statement of outputs) database.exec(String(statement));

  const config = database.prepare("SELECT config FROM queues").pluck().get();
  expect(JSON.parse(String(config))).toEqual({ output: { ...output, perSecond: null } });
});
