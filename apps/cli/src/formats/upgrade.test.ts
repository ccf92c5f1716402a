import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkStore, openPostgresStore, openSqliteStore } from "@respool/store";
import { folderForTest } from "@respool/testing/command-for-test";
import { databaseForTest } from "@respool/testing/database-for-test";
import { fixtureFile } from "@respool/testing/fixture/fixture-files";
import { runSql } from "@respool/testing/postgres-server";
import { STORES } from "@respool/testing/start-in-process";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";

/** What a trim during a log replay left in format 1: a message that nothing needs, and one with a reference too many. */
const LEAK = `
  insert into "messages" select 0, 1, 0, "size", "publishedAt", 0, "checksum", null, null, "topic", null, null, null, "bodyStart", null
    from "messages" where "bodyRest" is null order by "id" limit 1;
  update "messages" set "refs" = "refs" + 1 where "id" = (select min("messageId") from "failures");
  update "workspaces" set "trimmed" = 2, "bytes" = "bytes" + (select "size" from "messages" where "id" = 0) where "name" = 'default'`;

const UPGRADES = {
  async SQLite(change) {
    const folder = folderForTest();
    writeFileSync(join(folder, "respool.db"), fixtureFile("format-1", "respool.db"));
    new Sqlite(join(folder, "respool.db")).exec(change).close();
    await openSqliteStore({ folder }).close();
    return checkStore({ folder });
  },
  async PostgreSQL(change) {
    const url = await databaseForTest();
    await runSql(url, `${fixtureFile("format-1", "postgres.sql")}; set search_path = respool; ${change}`);
    await (await openPostgresStore(url)).close();
    return checkStore({ url });
  },
};

test.each(STORES)(
  "on %s, the upgrade frees the messages that format 1 leaked, and no other",
  async (store) => {
    const { bodies } = await UPGRADES[store]("");

    expect(await UPGRADES[store](LEAK)).toMatchObject({ bodies, problems: [] });
  },
);

test.runIf(STORES.includes("PostgreSQL"))(
  "a database is not upgraded under a node that still runs",
  async () => {
    const heard = (agoMs) =>
      `update "nodes" set "gone" = 0, "name" = 'old', "seenAt" = extract(epoch from clock_timestamp()) * 1000 - ${agoMs}`;

    await expect(UPGRADES.PostgreSQL(heard(0))).rejects.toThrow(
      /older nodes are running on it: old\. Stop them first/,
    );
    expect((await UPGRADES.PostgreSQL(heard(60_000))).problems).toEqual([]);
  },
);
