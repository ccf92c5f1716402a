import { operatorOf } from "@respool/testing/operator";
import { serverForTest } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

test("set limits the rate of an output, and lifts the limit", async () => {
  const respool = operatorOf(await serverForTest());
  const set = (...flags: string[]) => respool(["queues", "set", "q", ...flags]);
  expect((await set("--output-per-second", "5")).stderr).toContain("no output to limit");
  expect((await set("--output-url", "http://127.0.0.1:1/", "--output-per-second", "0.5")).stdout).toContain(
    "0.5 a second",
  );
  expect((await set("--output-per-second", "none")).stdout).not.toContain("Rate limit");
});

test("set changes only what it names, and delete needs --yes", async () => {
  const server = await serverForTest();
  const respool = operatorOf(server);
  const params = { name: "a/b c" };
  await server.api.call("putQueue", { params, body: { subscriptions: ["old"], maxAttempts: 2 } });
  await respool(["queues", "set", params.name, "--subscribe", "new", "--default-ttl", "24h"]);
  expect(await respool(["queues", "delete", params.name])).toMatchObject({ code: 2 });
  expect(JSON.parse((await respool(["queues", "--json"])).stdout)).toMatchObject({
    ...params,
    subscriptions: ["old", "new"],
    maxAttempts: 2,
    expiry: { defaultTtlMs: 86_400_000 },
  });
  await respool(["queues", "delete", params.name, "--yes"]);
  expect((await server.api.call("listQueues")).items).toEqual([]);
});
