// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the file's own variables
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { type LocalServer, serverForTest } from "@respool/testing/start-in-process";
import { describe, expect, onTestFinished, test } from "vitest";
import { applyTo, configOf, httpTargetOf } from "../../testing/config-for-test.ts";
import { BrokerTarget } from "../broker-target.ts";
import type { Target } from "../target.ts";
import { makePlan } from "./plan.ts";
import { planJson } from "./plan-report.ts";
import { savePlan } from "./save-plan.ts";

const NOTHING = "Nothing to change: the server matches f.";
const params = { name: "orders" };
const http = { type: "http", url: "http://127.0.0.1:1/" };
const source = { type: "rabbitmq", url: "amqp://127.0.0.1:1", queue: "dead", draining: false };

describe.each<[string, (server: LocalServer) => Target]>([
  ["over HTTP", httpTargetOf],
  ["in the server", ({ broker }) => new BrokerTarget(broker)],
])("%s", (_, targetOf) => {
  test("every kind is created and changed, and a second run leaves the audit trail alone", async () => {
    const server = await serverForTest();
    const target = targetOf(server);
    const file = (size: string, format: string, priority: number): string =>
      JSON.stringify({
        workspaces: {
          shop: {
            maxSpoolMb: size,
            replayLog: { maxSpoolMb: size, subscriptions: ["b", "a", "b"] },
            queues: { orders: { maxSpoolMb: size, output: { type: "source", source: "old", name: "old" } } },
            sources: { old: { ...source, watchMs: priority, password: "${KEY}" } },
            webhooks: { ops: { url: "http://127.0.0.1:1/${KEY}", format } },
            clientProfiles: { workers: { localPriority: priority } },
          },
        },
      });
    const env = { KEY: "hunter2" };
    expect(await applyTo(target, file("1 GB", "json", 2), env)).toContain("Applied f: 6 created.");
    const changed = await applyTo(target, file("2 GB", "slack", 3), env);
    expect(changed).toContain("Applied f: 6 changed.");
    expect(changed).toContain('  ~ queue "orders"\n      maxSpoolMb: 1 GB → 2 GB');
    expect(await server.api.call("getQueue", { params: { ...params, workspace: "shop" } })).toMatchObject({
      maxSpoolMb: 2048,
    });

    const trail = await target.audit("shop", 100);
    expect(await applyTo(target, file("2048", "slack", 3), env)).toBe(NOTHING);
    expect(await target.audit("shop", 100)).toEqual(trail);

    const rotated = await applyTo(target, file("2048", "slack", 3), { KEY: "hunter3" });
    expect(rotated).toMatch(/"old"\n +password: changed \(secret\)\n.*"ops"\n +url: changed \(secret\)/);
    expect(rotated).not.toContain("hunter");
  });
});

test("a setting that is left out goes back to its default, but a pause and a hold stay", async () => {
  const server = await serverForTest();
  const { api } = server;
  const target = httpTargetOf(server);
  const orders = { maxAttempts: 9, incoming: false, output: { ...http, name: "erp" } };
  await applyTo(target, { paused: true, maxSpoolMb: 9, queues: { orders }, sources: { old: source } });

  const sources = { old: { ...source, draining: undefined, queue: "other" } };
  const plan = await makePlan(configOf({ queues: { orders: { output: http } }, sources }), target);
  await api.call("patchQueue", { params, body: { outgoing: false } });
  await savePlan(plan, target);
  expect(await api.call("getWorkspace")).toMatchObject({ paused: true, maxSpoolMb: null });
  expect(await api.call("getQueue", { params })).toMatchObject({
    maxAttempts: 5,
    incoming: false,
    outgoing: false,
    output: { name: "127.0.0.1:1" },
  });
  expect((await api.call("listSources")).items).toMatchObject([{ queue: "other", draining: false }]);

  await applyTo(target, { paused: false, queues: { orders: { outgoing: true } } });
  expect(await api.call("getWorkspace")).toMatchObject({ paused: false });
  expect(await api.call("getQueue", { params })).toMatchObject({ outgoing: true, output: null });
});

test("a destination gets the secret that the file last gave, until the file clears it", async () => {
  let seen: IncomingHttpHeaders = {};
  const destination = createServer((request, response) => {
    seen = request.headers;
    response.end();
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void destination.close());
  await once(destination, "listening");
  const url = `http://127.0.0.1:${(destination.address() as AddressInfo).port}/`;
  const server = await serverForTest();
  const sentAfter = async (output: object): Promise<unknown[]> => {
    const file = { queues: { orders: { output: { type: "http", url, ...output } } } };
    await applyTo(httpTargetOf(server), file);
    expect(await applyTo(httpTargetOf(server), file)).toBe(NOTHING);
    await server.api.call("testOutput", { params });
    return [seen.a, seen.b, "webhook-signature" in seen];
  };
  expect(await sentAfter({ headers: { a: "1" }, secret: "s" })).toEqual(["1", undefined, true]);
  expect(await sentAfter({ headers: { a: "2" } })).toEqual(["2", undefined, true]);
  expect(await sentAfter({ concurrency: 1 })).toEqual(["2", undefined, true]);
  expect(await sentAfter({ headers: { b: "3" }, secret: null })).toEqual([undefined, "3", false]);
  expect(await sentAfter({ headers: null })).toEqual([undefined, undefined, false]);
});

test("what comes from a variable is shown as the variable, before and after", async () => {
  const target = httpTargetOf(await serverForTest());
  const orders = { subscriptions: ["a/${KEY}"], output: { ...http, url: `${http.url}?key=\${KEY}` } };
  const first = await applyTo(target, { queues: { orders } }, { KEY: "hunter2" });
  const plan = await makePlan(configOf({ queues: { orders } }, { KEY: "hunter3" }), target);
  expect(planJson(plan, true)).toMatchObject({
    changes: [
      {
        fields: [
          { field: "subscriptions", to: ["a/${KEY}"] },
          { field: "output.url", to: orders.output.url },
        ],
      },
    ],
  });
  const second = await applyTo(target, { queues: { orders } }, { KEY: "hunter3" });
  expect(first + JSON.stringify(planJson(plan, true)) + second).not.toContain("hunter");
});

test("an output can change its type, and two profiles can swap their members", async () => {
  const server = await serverForTest();
  const file = (output: object, a: string, b: string): object => ({
    queues: { orders: { output } },
    clientProfiles: { a: { members: [a] }, b: { members: [b] } },
  });
  await applyTo(httpTargetOf(server), file({ ...http, secret: "s" }, "x", "y"));
  const second = file({ type: "mqtt", url: "mqtt://127.0.0.1:1" }, "y", "x");
  expect(await applyTo(httpTargetOf(server), second)).toContain("output.secret: removed (secret)");
  expect(await applyTo(httpTargetOf(server), second)).toBe(NOTHING);
});

test("members in a list or another letter case move between profiles, and are then unchanged", async () => {
  const server = await serverForTest();
  const target = httpTargetOf(server);
  await applyTo(target, { clientProfiles: { a: { members: ["x"] }, b: { members: ["y", "z"] } } });
  const moved = { clientProfiles: { a: { members: ["x, Y"] }, b: { members: ["z"] } } };
  await applyTo(target, moved);
  expect((await server.api.call("getClientProfile", { params: { name: "a" } })).members).toEqual(["x", "Y"]);
  expect(await applyTo(target, moved)).toBe(NOTHING);
  const twice = { clientProfiles: { a: { members: ["x"] }, b: { members: ["X"] } } };
  await expect(applyTo(target, twice)).rejects.toThrow(/in the client profile "a" too/);
});

test("what the server would refuse is named with its line, and nothing is changed", async () => {
  const server = await serverForTest();
  const target = httpTargetOf(server);
  await applyTo(target, {
    queues: { orders: {} },
    clientProfiles: { old: { members: ["m"] } },
    sources: { legacy: source },
  });
  await server.api.call("publishToQueue", { params, body: "waiting" });
  const trail = await target.audit("default", 100);
  const file = `workspaces:
  default:
    queues:
      fine: {}
      orders: {partitions: 4}
      back: {output: {type: source, source: legcy}}
    webhooks: {ops: {}}
    clientProfiles: {new: {members: [m]}}`;
  await expect(applyTo(target, file)).rejects.toThrow(
    /4 mistakes.*\nf:5:28: partitions .*\nf:6:45: .*Did you mean "legacy".*\nf:7:16: url is required.*\nf:8:38: .*"old"/,
  );
  expect(await target.audit("default", 100)).toEqual(trail);
});

test("a refusal halfway says where it stopped", async () => {
  const names = Array.from({ length: 21 }, (_, index) => `      w${index + 1}: {url: "${http.url}"}`);
  const file = `workspaces:\n  default:\n    webhooks:\n${names.join("\n")}`;
  await expect(applyTo(httpTargetOf(await serverForTest()), file)).rejects.toThrow(
    /20 webhooks.*\nf:24:7: Stopped at the webhook "w21", after 20 of 21 changes/,
  );
});
