import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { storedMessageId } from "@respool/core";
import { newQueue } from "@respool/testing/arrange";
import { allIds, publishSteadily } from "@respool/testing/clients/steady-publisher";
import { commandForTest, folderForTest } from "@respool/testing/command-for-test";
import { runFromPage } from "@respool/testing/page-commands";
import { storedRows } from "@respool/testing/stored-rows";
import { expect, test } from "vitest";

test("a backup under load, restored over a killed server's folder, has all that was confirmed before it", async () => {
  const cwd = folderForTest();
  const data = join(cwd, "data");
  const server = await commandForTest({ data });
  const params = await newQueue(server.api);
  const { confirmed, stop } = await publishSteadily(server.api, params);

  const before = confirmed.length;
  expect(await runFromPage("backup.md", "respool backup", { cwd })).toMatch(
    /^Wrote .*monday\.db.*\nVerified/,
  );
  await stop();
  expect(confirmed.length).toBeGreaterThan(before);
  expect(readdirSync(cwd).sort()).toEqual(["data", "monday.db"]);
  expect(statSync(join(cwd, "monday.db")).mode & 0o777).toBe(0o600);
  await expect(runFromPage("backup.md", "respool restore", { cwd })).rejects.toThrow(
    /Nothing was restored\. A Respool process is using the data folder/,
  );

  const late = await server.api.call("publishToQueue", { params, body: "after the backup" });
  await server.kill("SIGKILL");
  const said = await runFromPage("backup.md", "respool restore", { cwd });
  const { api } = await commandForTest({ data });
  const restored = await allIds(api, params);
  expect(restored.length).toBeGreaterThanOrEqual(before);
  expect(restored).toEqual(confirmed.slice(0, restored.length));

  const { id } = await api.call("publishToQueue", { params, body: "after the restore" });
  expect(storedMessageId(id)).toBeGreaterThan(storedMessageId(late.id));
  const { messages } = await storedRows({ folder: /is now in (.*)\./.exec(said)?.[1] ?? cwd });
  expect(messages).toHaveLength(confirmed.length + 1);
}, 60_000);
