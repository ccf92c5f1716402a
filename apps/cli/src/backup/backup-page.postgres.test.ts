import { storedMessageId } from "@respool/core";
import { newQueue } from "@respool/testing/arrange";
import { allIds, publishSteadily } from "@respool/testing/clients/steady-publisher";
import { commandForTest, folderForTest } from "@respool/testing/command-for-test";
import { startLocalServer } from "@respool/testing/local-server";
import { runFromPage } from "@respool/testing/page-commands";
import { databaseForTest } from "@respool/testing/shared-postgres";
import { expect, onTestFinished, test } from "vitest";

test("pg_dump under load and pg_restore, as the manual gives them, keep all that was confirmed before", async () => {
  const cwd = folderForTest();
  const env = { DATABASE: await databaseForTest(), NEW_DATABASE: await databaseForTest() };
  const server = await startLocalServer({}, onTestFinished, env.DATABASE);
  const params = await newQueue(server.api);
  const { confirmed, stop } = await publishSteadily(server.api, params);
  await expect(
    runFromPage("backup.md", "respool backup", { cwd, env: { RESPOOL_DATABASE: env.DATABASE } }),
  ).rejects.toThrow(/No backup was made\..*use pg_dump/);

  const before = confirmed.length;
  await runFromPage("backup.md", "pg_dump", { cwd, env });
  await stop();
  const late = await server.api.call("publishToQueue", { params, body: "after the dump" });
  expect(await runFromPage("backup.md", "pg_restore", { cwd, env })).toContain("are sound");

  const { api } = await commandForTest({ args: ["--database", env.NEW_DATABASE] });
  const restored = await allIds(api, params);
  expect(restored.length).toBeGreaterThanOrEqual(before);
  expect(restored).toEqual(confirmed.slice(0, restored.length));
  const { id } = await api.call("publishToQueue", { params, body: "after the restore" });
  expect(storedMessageId(id)).toBeGreaterThan(storedMessageId(late.id));
}, 60_000);
