import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkStore } from "@respool/store";
import { folderForTest } from "@respool/testing/command-for-test";
import { databaseForTest } from "@respool/testing/database-for-test";
import { type Facts, fixtureFile } from "@respool/testing/fixture/fixture-files";
import { Scene } from "@respool/testing/fixture/scene";
import { runSql } from "@respool/testing/postgres-server";
import { DELIVERED } from "@respool/testing/scripted-destination";
import { STORES } from "@respool/testing/start-in-process";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { DAY_MS } from "../units.ts";

/** Gives a message a second copy in Overflow, which format 1 counted again. */
const SECOND_COPY = `
  insert into "overflow" select 0, "queueId", "messageId", "size", "publishedAt", "enteredAt", "lifetimeMs", "deadlineAt",
    "keyHash", "mark", "lease", "generation", "subscriber", "workspaceId", "why", "at", null, null, null, null, "history"
    from "overflow" where "why" = 'queue-full';
  update "messages" set "refs" = "refs" + 1 where "id" = (select "messageId" from "overflow" where "id" = 0);
  update "overflowGroups" set "count" = 2 * "count", "bytes" = 2 * "bytes" where "why" = 'queue-full';
  update "queues" set "overflow" = 2 * "overflow", "overflowBytes" = 2 * "overflowBytes" where "name" = 'full';
  update "workspaces" set "overflow" = "overflow" + 1,
    "overflowBytes" = "overflowBytes" + (select "size" from "overflow" where "id" = 0) where "name" = 'default'`;

const PLACES = {
  async SQLite(change) {
    const folder = folderForTest();
    writeFileSync(join(folder, "respool.db"), fixtureFile("format-1", "respool.db"));
    new Sqlite(join(folder, "respool.db")).exec(change).close();
    return { folder };
  },
  async PostgreSQL(change) {
    const url = await databaseForTest();
    await runSql(url, `${fixtureFile("format-1", "postgres.sql")}; set search_path = respool; ${change}`);
    return { url };
  },
};

async function upgraded(store, change) {
  const { now }: Facts = JSON.parse(fixtureFile("format-1", "facts.json").toString());
  const place = await PLACES[store](change);
  const stops: (() => Promise<void>)[] = [];
  onTestFinished(async () => stops[0]?.());
  const scene = await Scene.start((stop) => stops.push(stop), {
    ...("url" in place ? { database: place.url } : place),
    now,
  });
  expect((await checkStore(place)).problems).toEqual([]);
  return scene;
}

test.each(STORES)(
  "on %s, the upgrade recounts Overflow, whose failures get their queue's days and a warning",
  { timeout: 90_000 },
  async (store) => {
    const scene = await upgraded(store, SECOND_COPY);
    const params = { name: "retention" };
    await scene.api.call("patchQueue", { params, body: { failureRetention: { days: 40 } } });
    scene.webhooks.answer = DELIVERED;

    await scene.pass(34 * DAY_MS);
    expect((await scene.api.call("getQueue", { params })).stats).toMatchObject({
      failed: 1,
      failedInOverflow: 1,
    });
    expect(scene.webhooks.received.map(({ type }) => type)).toContain("failures.deleting");
    await scene.pass(6 * DAY_MS);
    expect((await scene.api.call("getQueue", { params })).stats).toMatchObject({ failed: 0, overflow: 0 });
  },
);

test.each(STORES)(
  "on %s, the upgrade deletes no failure in Overflow sooner than format 1 would have",
  { timeout: 90_000 },
  async (store) => {
    const scene = await upgraded(store, `update "overflow" set "failedAt" = "failedAt" - ${40 * DAY_MS}`);
    const inOverflow = async () =>
      (await scene.api.call("getQueue", { params: { name: "retention" } })).stats.failedInOverflow;

    await scene.pass(29 * DAY_MS);
    expect(await inOverflow()).toBe(1);
    await scene.pass(2 * DAY_MS);
    expect(await inOverflow()).toBe(0);
  },
);
