import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { causeOf, failWaiting, statsOf } from "@respool/testing/arrange";
import { commandForTest, folderForTest } from "@respool/testing/command-for-test";
import { blocksOfPage, runFromPage } from "@respool/testing/page-commands";
import { expect, test } from "vitest";
import { EXIT } from "../terminal/exit-codes.ts";

const PAGE = "command-line.md";

test("the page's commands do what it says, on a server under a base path", async () => {
  const { url, adminToken, api } = await commandForTest({ args: ["--base-path", "/ops/mq"] });
  const cwd = folderForTest();
  const env = { RESPOOL_URL: url.slice(0, -1), RESPOOL_TOKEN: adminToken };
  const params = { name: "orders" };
  expect(blocksOfPage(PAGE)).toHaveLength(3);

  expect(await runFromPage(PAGE, "respool queues set", { cwd, env })).toMatch(
    /^c\w+ +3 {2}Fix first, then replay {2}orders {2}unknown customer ‹id›$/m,
  );
  const swap = { c12: (await causeOf(api, params)).id };
  const replayed = await runFromPage(PAGE, "respool consume", { cwd, env, swap });
  expect(replayed.match(/"order": \d+/g)).toEqual(['"order": 1042', '"order": 1043', '"order": 1044']);
  expect(replayed).toContain("The test message was delivered.");
  expect(replayed).toContain("is done: 2 of 2 delivered.");
  expect(await statsOf(api, params)).toMatchObject({ waiting: 0, inFlight: 0, failed: 0 });

  await api.call("publishToQueue", { params, body: "kept in a file" });
  const { id } = await failWaiting(api, params);
  expect(await runFromPage(PAGE, "respool export", { cwd, env, swap: { c12: id } })).toMatch(
    /1 of 1 discarded.*1 of 1 imported/s,
  );
  expect(statSync(join(cwd, `${id}.jsonl`)).mode & 0o777).toBe(0o600);
  expect((await api.call("listFailures")).items).toMatchObject([{ preview: "kept in a file" }]);
}, 120_000);

test("the page lists every exit code", () => {
  const page = readFileSync(new URL(`../../../../docs/${PAGE}`, import.meta.url), "utf8");
  expect(page.match(/(?<=^\| )\d+(?= \|)/gm)?.map(Number)).toEqual([0, ...Object.values(EXIT)]);
});
