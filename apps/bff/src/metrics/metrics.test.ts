import { readFileSync } from "node:fs";
import { MOST_NAMED_QUEUES } from "@respool/core";
import { stockClient } from "@respool/testing/clients/mqtt-client";
import { type LocalServer, serverForTest } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

function scrape(server: LocalServer, token: string | null = server.adminToken) {
  return fetch(`${server.url}metrics`, { headers: token ? { authorization: `Bearer ${token}` } : {} });
}

async function linesOf(server: LocalServer, token?: string) {
  return (await (await scrape(server, token)).text()).split("\n");
}

test("metrics follow the queues, and serve every name that the example alerts use", async () => {
  const server = await serverForTest();
  const { api, clock } = server;
  const params = { name: 'a "b" \\c' };
  await api.call("patchWorkspace", { body: { maxSpoolMb: 2 } });
  await api.call("putReplayLog", { body: { maxSpoolMb: 1 } });
  await api.call("putQueue", { params, body: { maxMessages: 9, groupFailures: false } });
  await api.call("putQueue", {
    params: { name: "pushed" },
    body: { output: { type: "http", url: server.url } },
  });
  for (const body of ["1", "22", "333"]) await api.call("publishToQueue", { params, body });
  const [first, second] = (await api.call("receive", { params, body: { max: 2 } })).items.map(
    ({ receipt }) => receipt,
  );
  await api.call("settle", {
    params,
    body: { ack: [first], fail: [{ receipt: second, errorClass: "permanent" }] },
  });
  clock.advance(2_500);

  const answer = await scrape(server);
  expect(answer.headers.get("content-type")).toMatch(/^text\/plain;.*version=0\.0\.4/);
  const lines = (await answer.text()).split("\n");
  const labels = String.raw`workspace="default",queue="a \"b\" \\c"`;
  expect(lines).toEqual(
    expect.arrayContaining([
      `respool_queue_waiting_messages{${labels}} 1`,
      `respool_queue_oldest_age_seconds{${labels}} 2.5`,
      `respool_queue_failed_messages{${labels},kind="fix-first"} 1`,
      `respool_queue_failed_messages{${labels},kind="can-replay"} 0`,
      "# TYPE respool_queue_delivered_total counter",
      `respool_queue_delivered_total{${labels}} 1`,
      'respool_output_up{workspace="default",queue="pushed"} 1',
      `respool_spool_bytes{workspace="default"} ${6 + 3 * `$queue/${params.name}application/octet-stream`.length}`,
      'respool_replay_log_messages{workspace="default"} 3',
      'respool_log_writable{log="general"} 1',
    ]),
  );
  const served = new Set(lines.map((line) => /^\w+/.exec(line)?.[0]));
  const rules = readFileSync(new URL("../../../../docs/examples/alerts.yml", import.meta.url), "utf8");
  expect(rules.match(/respool_\w+/g)?.filter((name) => !served.has(name))).toEqual([]);

  await api.call("deleteQueue", { params });
  expect(await linesOf(server)).toContain(`respool_queue_failed_messages{${labels},kind="fix-first"} 1`);
});

test("metrics need a token with read, and show nothing of another workspace", async () => {
  const server = await serverForTest();
  await server.api.call("putWorkspace", { params: { workspace: "other" } });
  const tokenWith = async (name: string, grants: object) =>
    (await server.api.call("createToken", { body: { name, grants } })).token;
  expect((await scrape(server, null)).status).toBe(401);
  expect((await scrape(server, await tokenWith("writer", { default: ["messages:publish"] }))).status).toBe(
    403,
  );
  const lines = await linesOf(
    server,
    await tokenWith("reader", { other: ["read"], default: ["messages:publish"] }),
  );
  expect(lines).toContain('respool_paused{workspace="other"} 0');
  expect(lines.filter((line) => line.includes("default"))).toEqual([]);
});

test("labels are bounded, however many queues and MQTT sessions there are", async () => {
  const server = await serverForTest();
  const { api } = server;
  const names = Array.from({ length: MOST_NAMED_QUEUES + 3 }, (_, index) => `q${index}`);
  await Promise.all(
    names.map((name) => api.call("putQueue", { params: { name }, body: { subscriptions: ["t"] } })),
  );
  for (const clientId of ["one", "two"]) {
    const { client } = await stockClient(server, { clientId, clean: false, protocolVersion: 4 });
    await client.subscribeAsync("t", { qos: 1 });
    await client.endAsync();
  }
  await api.call("publishToTopic", { params: { topic: "t" }, body: "x" });

  const entered = (await linesOf(server)).filter((line) => line.startsWith("respool_queue_entered_total"));
  expect(entered.slice(MOST_NAMED_QUEUES)).toEqual([
    'respool_queue_entered_total{workspace="default",queue="(MQTT sessions)"} 2',
    'respool_queue_entered_total{workspace="default",queue="(other queues)"} 3',
  ]);
});
