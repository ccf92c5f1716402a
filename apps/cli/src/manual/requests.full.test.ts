import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { commandForTest } from "@respool/testing/command-for-test";
import { startDestination } from "@respool/testing/http-destination";
import { type PageOptions, runFromPage, startFromPage } from "@respool/testing/page-commands";
import type { TestServer } from "@respool/testing/start-server";
import { beforeEach, expect, test, vi } from "vitest";

// Each test types a block of the manual against a running server.
let server: TestServer;
beforeEach(async () => {
  server = await commandForTest();
});

function reader(swap: Record<string, string> = { "http://127.0.0.1:8480/": server.url }): PageOptions {
  const env = {
    TOKEN: server.adminToken,
    RESPOOL_ADMIN_TOKEN: server.adminToken,
    URL: server.url.slice(0, -1),
  };
  return { cwd: server.data, env, swap };
}

function many(count: number, topic: string) {
  return Array.from({ length: count }, (_, n) => ({ topic, body: JSON.stringify({ n }) }));
}

/** Has an output refuse this many messages. */
async function fail(count: number): Promise<void> {
  const { url } = await startDestination((response) => response.writeHead(422).end("no such column"));
  const body = { subscriptions: ["readings/>"], output: { type: "http" as const, url } };
  await server.api.call("putQueue", { params: { name: "readings" }, body });
  await server.api.call("publishBatch", { body: { messages: many(count, "readings/oven") } });
  await expect.poll(async () => (await server.api.call("getWorkspace")).stats.failed).toBe(count);
}

test("HTTP API: a message is published, received and acknowledged", async () => {
  const said = await runFromPage("http-api.md", "api()", reader());

  expect(said).toMatch(/"queues":1.*"stale":\[\]/s);
  const { stats } = await server.api.call("getQueue", { params: { name: "orders" } });
  expect(stats).toMatchObject({ waiting: 0, inFlight: 0 });
});

test("Access: the user can sign in, and the token can publish and no more", async () => {
  await runFromPage("access.md", "curl http://127.0.0.1:8480/api/v1/users", reader());
  const made = await runFromPage("access.md", "curl http://127.0.0.1:8480/api/v1/tokens", reader());

  const session = await server.api.call("signIn", { body: { name: "ada", password: "a long password" } });
  expect(session).toMatchObject({ grants: { default: ["read"] } });
  const shop = server.api.withToken(JSON.parse(made).token);
  await shop.call("publishBatch", { body: { messages: many(1, "orders/new") } });
  await expect(shop.call("listQueues")).rejects.toThrow("403 forbidden");
});

test("Access: reset-admin prints a link", async () => {
  const said = await runFromPage(
    "access.md",
    "respool reset-admin",
    reader({ "/var/lib/respool": server.data }),
  );

  expect(said).toContain(`${server.url}setup?reset=true#`);
});

test("Outputs: the queue pushes to the URL", async () => {
  const destination = await startDestination();
  const swap = { "http://127.0.0.1:8480/": server.url, "http://127.0.0.1:9000": destination.url };
  await runFromPage("outputs.md", "curl", reader(swap));

  await server.api.call("publishBatch", { body: { messages: many(1, "orders/new") } });
  await expect.poll(() => destination.received.map(({ body }) => String(body))).toEqual(['{"n":0}']);
});

test("Alerts: the webhook gets a Slack message", async () => {
  const destination = await startDestination();
  const swap = {
    "http://127.0.0.1:8480/": server.url,
    "https://hooks.slack.com/services/…": destination.url,
  };
  await runFromPage("alerts.md", "curl", reader(swap));

  await server.api.call("testWebhook", { params: { name: "on-call" } });
  expect(JSON.parse(String(destination.received[0]?.body))).toHaveProperty("text");
});

test("Sources: the source is attached", async () => {
  const destination = await startDestination();
  const { host } = new URL(destination.url);
  await runFromPage(
    "sources.md",
    "curl",
    reader({ "http://127.0.0.1:8480/": server.url, "rabbit.internal:5672": host }),
  );

  const source = await server.api.call("getSource", { params: { name: "rabbit" } });
  expect(source).toMatchObject({ type: "rabbitmq", url: `amqp://${host}/shop`, queue: "orders.dlq" });
});

test("Statistics: a day has 96 points", async () => {
  await server.api.call("putQueue", { params: { name: "orders" }, body: {} });

  const answer = JSON.parse(await runFromPage("statistics.md", "curl", reader()));

  expect(answer.points).toHaveLength(96);
});

test("Direct messages: the subscriber prints one", async () => {
  const subscriber = startFromPage("direct-messages.md", "curl", reader());
  try {
    await expect.poll(async () => (await server.api.call("listClients")).items).toHaveLength(1);
    await server.api.call("publishBatch", { body: { messages: many(1, "plant/oven") } });

    const [, data = ""] = await subscriber.printed(/^data: (.*"topic".*)\n/m);
    expect(JSON.parse(data)).toMatchObject({ topic: "plant/oven", body: '{"n":0}' });
  } finally {
    await subscriber.stop();
  }
});

test("Export and import: a dry run counts the file's messages", async () => {
  await fail(3);
  const exported = await fetch(`${server.url}api/v1/workspaces/default/failures/export`, {
    headers: { Authorization: `Bearer ${server.adminToken}` },
  });
  writeFileSync(join(server.data, "failures.jsonl"), await exported.text());

  const answer = JSON.parse(await runFromPage("export-import.md", "curl", reader({})));

  expect(answer).toMatchObject({ job: null, skipped: { stillFailed: 3, damaged: 0 } });
});

test("Logs: both searches tell a message's steps", async () => {
  await fail(1);
  const [failure] = (await server.api.call("listFailures")).items;
  const id = failure?.messageId ?? "";
  const steps = ["published", "sent", "attempt-failed", "failed"];
  const linesOf = async (said: Promise<string>) =>
    (await said)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));

  await vi.waitFor(async () => {
    const options = {
      ...reader({ "mjk3x1c0-0000002f": id, "data/": `${server.data}/` }),
      cwd: dirname(server.data),
    };
    const lines = await linesOf(runFromPage("logs.md", "grep", options));
    expect(lines.map(([, event]) => event)).toEqual(steps);
  }, 15_000);
  const lines = await linesOf(runFromPage("console-logs.md", "grep", reader({ MESSAGE_ID: id })));
  expect(lines.map(({ event }) => event).sort()).toEqual([...steps].sort());
});

test("Recovery: check finds a running server's data sound", async () => {
  const said = await runFromPage(
    "recovery.md",
    "respool check",
    reader({ "--data data": `--data ${server.data}` }),
  );

  expect(said).toContain("are sound");
  expect(JSON.parse(said.slice(said.indexOf("{")))).toMatchObject({ problems: [] });
});
