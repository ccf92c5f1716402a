import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type PageOptions, runFromPage, startFromPage } from "@respool/testing/page-commands";
import { test as base, expect } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";

// Each test types a block of the manual against a running server.
const test = base.extend<{ reader: (swap?: Record<string, string>) => PageOptions }>({
  reader: ({ server }, use) =>
    use((swap = { "http://127.0.0.1:8480/": server.url }) => ({
      cwd: server.data,
      env: { TOKEN: server.adminToken, RESPOOL_ADMIN_TOKEN: server.adminToken, URL: server.url.slice(0, -1) },
      swap,
    })),
});

test("HTTP API: a message is published, received and acknowledged", async ({ server, reader }) => {
  const said = await runFromPage("http-api.md", "api()", reader());

  expect(said).toMatch(/"queues":1.*"stale":\[\]/s);
  const { stats } = await server.api.call("getQueue", { params: { name: "orders" } });
  expect(stats).toMatchObject({ waiting: 0, inFlight: 0 });
});

test("Access: the user can sign in, and the token can publish and no more", async ({ server, reader }) => {
  await runFromPage("access.md", "curl http://127.0.0.1:8480/api/v1/users", reader());
  const made = await runFromPage("access.md", "curl http://127.0.0.1:8480/api/v1/tokens", reader());

  const session = await server.api.call("signIn", { body: { name: "ada", password: "a long password" } });
  expect(session).toMatchObject({ grants: { default: ["read"] } });
  const shop = server.api.withToken(JSON.parse(made).token);
  await shop.call("publishBatch", { body: { messages: many(1, "orders/new") } });
  await expect(shop.call("listQueues")).rejects.toThrow("403 forbidden");
});

test("Access: reset-admin prints a link", async ({ server, reader }) => {
  const said = await runFromPage(
    "access.md",
    "respool reset-admin",
    reader({ "/var/lib/respool": server.data }),
  );

  expect(said).toContain(`${server.url}setup?reset=true#`);
});

test("Outputs: the queue pushes to the URL", async ({ server, destination, reader }) => {
  const swap = { "http://127.0.0.1:8480/": server.url, "http://127.0.0.1:9000": destination.url };
  await runFromPage("outputs.md", "curl", reader(swap));

  await server.api.call("publishBatch", { body: { messages: many(1, "orders/new") } });
  await expect.poll(() => destination.delivered.map(String)).toEqual(['{"n":0}']);
});

test("Alerts: the webhook gets a Slack message", async ({ server, destination, reader }) => {
  const swap = {
    "http://127.0.0.1:8480/": server.url,
    "https://hooks.slack.com/services/…": destination.url,
  };
  await runFromPage("alerts.md", "curl", reader(swap));

  await server.api.call("testWebhook", { params: { name: "on-call" } });
  expect(JSON.parse(String(destination.delivered[0]))).toHaveProperty("text");
});

test("Sources: the source is attached", async ({ server, destination, reader }) => {
  const { host } = new URL(destination.url);
  await runFromPage(
    "sources.md",
    "curl",
    reader({ "http://127.0.0.1:8480/": server.url, "rabbit.internal:5672": host }),
  );

  const source = await server.api.call("getSource", { params: { name: "rabbit" } });
  expect(source).toMatchObject({ type: "rabbitmq", url: `amqp://${host}/shop`, queue: "orders.dlq" });
});

test("Statistics: a day has 96 points", async ({ plant, reader }) => {
  await plant.addQueue("orders", "billing");

  const answer = JSON.parse(await runFromPage("statistics.md", "curl", reader()));

  expect(answer.points).toHaveLength(96);
});

test("Direct messages: the subscriber prints one", async ({ server, reader }) => {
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

test("Export and import: a dry run counts the file's messages", async ({ server, plant, reader }) => {
  await plant.breakWarehouse();
  await plant.fail(many(3, "readings/oven"));
  const exported = await fetch(`${server.url}api/v1/workspaces/default/failures/export`, {
    headers: { Authorization: `Bearer ${server.adminToken}` },
  });
  writeFileSync(join(server.data, "failures.jsonl"), await exported.text());

  const answer = JSON.parse(await runFromPage("export-import.md", "curl", reader({})));

  expect(answer).toMatchObject({ job: null, skipped: { stillFailed: 3, damaged: 0 } });
});

test("Logs: both searches tell a message's steps", async ({ server, plant, reader }) => {
  await plant.breakWarehouse();
  await plant.fail(many(1, "readings/oven"));
  const [failure] = (await server.api.call("listFailures")).items;
  const id = failure?.messageId ?? "";
  const steps = ["published", "sent", "attempt-failed", "failed"];
  const linesOf = async (said: Promise<string>) =>
    (await said)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));

  await expect(async () => {
    const options = {
      ...reader({ "mjk3x1c0-0000002f": id, "data/": `${server.data}/` }),
      cwd: dirname(server.data),
    };
    const lines = await linesOf(runFromPage("logs.md", "grep", options));
    expect(lines.map(([, event]) => event)).toEqual(steps);
  }).toPass();
  const lines = await linesOf(runFromPage("console-logs.md", "grep", reader({ MESSAGE_ID: id })));
  expect(lines.map(({ event }) => event).sort()).toEqual([...steps].sort());
});

test("Recovery: check finds a running server's data sound", async ({ server, reader }) => {
  const said = await runFromPage(
    "recovery.md",
    "respool check",
    reader({ "--data data": `--data ${server.data}` }),
  );

  expect(said).toContain("are sound");
  expect(JSON.parse(said.slice(said.indexOf("{")))).toMatchObject({ problems: [] });
});
