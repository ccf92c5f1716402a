import { statsOf } from "@respool/testing/arrange";
import { serverForTest } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";
import { applyTo, configOf, httpTargetOf } from "../../testing/config-for-test.ts";
import { makePlan } from "./plan.ts";
import { prune } from "./prune.ts";

test("every kind is deleted, but not a queue that has gained a message since it was looked at", async () => {
  const server = await serverForTest();
  const target = httpTargetOf(server);
  await applyTo(target, {
    replayLog: {},
    sources: { old: { type: "rabbitmq", url: "amqp://127.0.0.1:1", queue: "dead", draining: false } },
    queues: { orders: {} },
    webhooks: { ops: { url: "http://127.0.0.1:1" } },
    clientProfiles: { workers: {} },
  });
  const plan = await makePlan(configOf({}), target, { prune: true });
  const params = { name: "orders" };
  await server.api.call("publishToQueue", { params, body: "late" });
  await expect(prune(plan, target, {})).rejects.toThrow(/just arrived.*\n.*stopped at the queue "orders"/);
  expect(await statsOf(server.api, params)).toMatchObject({ waiting: 1 });

  await prune(plan, target, { yes: true });
  expect((await target.read("default"))?.items).toMatchObject([{ kind: "workspace" }]);
});
