import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { openPostgresStore, openSqliteStore } from "@respool/store";
import { folderForTest } from "@respool/testing/command-for-test";
import { freePort } from "@respool/testing/postgres-server";
import { newSchema } from "@respool/testing/shared-postgres";
import { runCommand } from "@respool/testing/start-server";
import { testOn } from "@respool/testing/stores";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished } from "vitest";

const SERVE = ["serve", "--port", "0", "--mqtt-port", "off", "--stomp-port", "off"];

async function expectRefused(args: string[]): Promise<void> {
  const running = runCommand(args);
  onTestFinished(() => void running.child.kill());
  await expect(running, args[0]).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/has format 999, and this Respool/),
  });
}

/** As a newer server leaves it. After a kill, only the WAL tells that the format is newer. */
async function newerFolder(how: "stopped" | "killed"): Promise<string> {
  const [live, killed] = [folderForTest(), folderForTest()];
  await openSqliteStore({ folder: live }).close();
  const database = new Sqlite(join(live, "respool.db"));
  database.exec("CREATE TABLE later (id); PRAGMA user_version = 999");
  cpSync(live, killed, { recursive: true });
  database.close();
  return how === "killed" ? killed : live;
}

/** `-shm` is an index of the WAL, which any reader builds anew. */
function contents(folder: string): Record<string, string> {
  const names = readdirSync(folder).filter((name) => !name.endsWith("-shm"));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "latin1")]));
}

testOn("SQLite").each(["stopped", "killed"] as const)(
  "every command refuses the folder of a newer server that was %s, and changes no byte",
  async (how) => {
    const folder = await newerFolder(how);
    const before = contents(folder);
    expect("respool.db-wal" in before).toBe(how === "killed");
    for (const command of [SERVE, ["check"], ["reset-admin"], ["backup", join(folder, "copy.db")]])
      await expectRefused([...command, "--data", folder]);
    await expectRefused([
      "migrate",
      "--from",
      folder,
      "--to",
      `postgres://127.0.0.1:${await freePort()}/unused`,
    ]);
    expect(contents(folder)).toEqual(before);
  },
  60_000,
);

testOn("SQLite")(
  "a newer server's backup is not restored, and neither it nor the folder changes",
  async () => {
    const [newer, folder] = [await newerFolder("stopped"), folderForTest()];
    await openSqliteStore({ folder }).close();
    const before = [newer, folder].map(contents);

    await expectRefused(["restore", join(newer, "respool.db"), "--data", folder, "--replace"]);
    expect([newer, folder].map(contents)).toEqual(before);
  },
);

testOn("PostgreSQL")(
  "every command refuses a newer version's PostgreSQL schema, and changes no row",
  async () => {
    const { url, name, query, remove } = await newSchema();
    onTestFinished(remove);
    await (await openPostgresStore(url)).close();
    await query('update "respoolFormat" set "version" = 999');
    // `xmin` changes even when a row is written back as it was.
    const rows = () =>
      query(`select tablename, query_to_xml(format('select xmin::text as writer, * from %I', tablename), true, false, '')::text
        from pg_tables where schemaname = '${name}' order by 1`);
    const before = await rows();
    const folder = folderForTest();
    await openSqliteStore({ folder }).close();

    for (const command of [SERVE, ["check"], ["reset-admin"]])
      await expectRefused([...command, "--data", folder, "--database", url]);
    await expectRefused(["migrate", "--from", folder, "--to", url]);
    expect(await rows()).toEqual(before);
  },
  60_000,
);
