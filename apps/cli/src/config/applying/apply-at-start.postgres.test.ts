import { startLocalServer } from "@respool/testing/local-server";
import { schemaForTest } from "@respool/testing/nodes/nodes-for-test";
import { expect, onTestFinished, test } from "vitest";
import { configOf } from "../../testing/config-for-test.ts";
import { applyAtStart } from "./apply-at-start.ts";

test("nodes that apply one file at the same moment all start, and each thing is created once", async () => {
  const { url } = await schemaForTest();
  const nodes = await Promise.all([1, 2, 3].map(() => startLocalServer({}, onTestFinished, url)));
  const file = (member: string, other: string): string => `workspaces:
  shop:
    replayLog:
    sources: {old: {type: rabbitmq, url: "amqp://127.0.0.1:1", queue: dead, draining: false, password: p}}
    queues: {a: {subscriptions: [${member}], partitions: 2}, b: {}}
    webhooks: {ops: {url: "http://127.0.0.1:1"}}
    clientProfiles: {one: {members: [${member}]}, two: {members: [${other}]}}`;
  const params = { workspace: "shop" };

  await Promise.all(nodes.map(({ broker }) => applyAtStart(configOf(file("x", "y")), broker)));
  const trail = (await nodes[0]?.api.call("listAudit", { params }))?.items ?? [];
  expect(trail.map(({ action }) => action.split(".")[1])).toEqual(Array(8).fill("create"));

  await Promise.all(nodes.map(({ broker }) => applyAtStart(configOf(file("y", "x")), broker)));
  for (const { broker } of nodes)
    expect(await applyAtStart(configOf(file("y", "x")), broker)).toEqual([
      expect.stringMatching(/^Nothing to change/),
    ]);
}, 60_000);
