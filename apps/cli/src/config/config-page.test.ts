import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { withGrants } from "@respool/testing/arrange";
import { ApiClient } from "@respool/testing/clients/api-client";
import { commandForTest, folderForTest } from "@respool/testing/command-for-test";
import { type PageOptions, runFromPage, startFromPage } from "@respool/testing/page-commands";
import { type LocalServer, serverForTest } from "@respool/testing/start-in-process";
import { afterAll, expect, onTestFinished, test } from "vitest";

const PAGE = "config-file.md";
const TEXT = readFileSync(new URL(`../../../../docs/${PAGE}`, import.meta.url), "utf8");
// The example's source connects as soon as it is applied.
const elsewhere = createServer((socket) => socket.destroy());
await once(elsewhere.listen(0, "127.0.0.1"), "listening");
afterAll(() => void elsewhere.close());
const ELSEWHERE = `127.0.0.1:${(elsewhere.address() as AddressInfo).port}`;
const EXAMPLE = (/```yaml\n([^`]+)```/.exec(TEXT)?.[1] ?? "").replace(/\w+\.example/g, ELSEWHERE);
const SECRETS = { ERP_TOKEN: "erp-secret", RABBIT_PASSWORD: "rabbit-secret" };

function folderWith(file: string): string {
  const cwd = folderForTest();
  writeFileSync(join(cwd, "respool.yaml"), file);
  return cwd;
}

function shellFor({ url, adminToken }: LocalServer, env: object = SECRETS, file = EXAMPLE): PageOptions {
  return { cwd: folderWith(file), env: { RESPOOL_URL: url, RESPOOL_TOKEN: adminToken, ...env } };
}

async function queueNames(api: ApiClient): Promise<string[]> {
  return (await api.call("listQueues")).items.map(({ name }) => name);
}

test("the example is applied after a dry run, and its export changes nothing", async () => {
  const server = await serverForTest();
  const shell = shellFor(server, {
    QUEUE_ORDERS_AUTHORIZATION: "Bearer erp-secret",
    SOURCE_LEGACY_PASSWORD: "rabbit-secret",
  });
  const said = await runFromPage(PAGE, "export ERP_TOKEN", shell);
  expect(said).toMatch(/Dry run: 4 to create, 1 to change[\s\S]*Applied respool.yaml: 4 created, 1 changed/);
  expect(said).not.toContain("-secret");

  const swap = {
    "exported.yaml": "exported.yaml > /dev/null; respool apply - --prune --json < exported.yaml",
  };
  const report = JSON.parse(await runFromPage(PAGE, "respool export-config", { ...shell, swap }));
  expect(report).toEqual({ dryRun: false, changes: [], unchanged: 5, undeclared: [], uncomparedSecrets: [] });
}, 60_000);

test("the page's mistakes are what the command says", async () => {
  const shell = shellFor(
    await serverForTest(),
    { ERP_TOKEN: "t" },
    EXAMPLE.replace("maxAttempts", "maxAtempts"),
  );
  await expect(runFromPage(PAGE, "respool apply", shell)).rejects.toMatchObject({
    code: 2,
    stderr: /```text\n([^`]+)```/.exec(TEXT)?.[1],
  });
}, 60_000);

test("pruning needs a grant, and consent where messages go, and spares the broker's own queues", async () => {
  const server = await serverForTest();
  const { api } = server;
  const own = {
    "legacy/orders": { output: { type: "source", source: "legacy" } },
    "mqtt/sensor": { subscriptionSyntax: "mqtt" },
    "stomp:app:news": { type: "topic-endpoint" },
  } as const;
  for (const [name, body] of Object.entries({ ...own, empty: {}, full: {} }))
    await api.call("putQueue", { params: { name }, body });
  await api.call("publishToQueue", { params: { name: "full" }, body: "waiting" });
  const before = await queueNames(api);

  const { token } = await withGrants(api, { default: ["read"] });
  await expect(
    runFromPage(PAGE, "respool apply", shellFor(server, { ...SECRETS, RESPOOL_TOKEN: token })),
  ).rejects.toMatchObject({
    code: 4,
    stderr: expect.stringMatching(/config:write.*Nothing was changed/),
  });
  await expect(runFromPage(PAGE, "respool apply", shellFor(server))).rejects.toThrow(
    /queue "full" in "default", with 1 message.\nNothing was changed. Add --yes/,
  );
  expect(await queueNames(api)).toEqual(before);

  await runFromPage(PAGE, "respool apply", { ...shellFor(server), swap: { "--prune": "--prune --yes" } });
  expect(await queueNames(api)).toEqual([...Object.keys(own), "invoices", "orders"].sort());
}, 60_000);

test("a server starts with the file applied, and a flag beats a variable, which beats the file", async () => {
  const flags =
    "server:\n  data: kept\n  port: 0\n  stompPort: off\n  mqttPort: off\n  basePath: /file\n  nodeName: file\n  maxBodyMb: 1 KB";
  const cwd = folderWith(EXAMPLE.replace("server:", flags));
  const env = {
    ...SECRETS,
    RESPOOL_ADMIN_TOKEN: "t",
    RESPOOL_BASE_PATH: "/variable",
    RESPOOL_NODE_NAME: "variable",
  };
  const server = startFromPage(PAGE, "respool serve", {
    cwd,
    env,
    swap: { serve: "serve --base-path /flag" },
  });
  onTestFinished(server.stop);
  const [, url = ""] = await server.printed(/4 created[\s\S]*ready at (\S+\/flag\/)\n/);
  const api = new ApiClient(url, "t");
  expect(await queueNames(api)).toEqual(["invoices", "orders"]);
  expect((await api.call("listNodes")).items).toMatchObject([{ node: "variable" }]);
  const large = { params: { name: "invoices" }, body: "x".repeat(1_025) };
  expect(await api.refusal("publishToQueue", large)).toMatchObject({ status: 413 });
  expect((await api.call("listAudit", { query: { action: "queue" } })).items[0]?.actor).toBe(
    "configuration file",
  );

  // Without the secrets' variables, as from cron.
  expect(await runFromPage(PAGE, "respool serve", { cwd, swap: { serve: "backup copy.db" } })).toMatch(
    /^Wrote/,
  );
  await expect(runFromPage(PAGE, "respool serve", { cwd })).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^Respool cannot start. respool.yaml has 2 mistakes/),
  });
}, 60_000);

test("the demo takes the file's flags, and neither its database nor its workspaces", async () => {
  const flags = `server:\n  basePath: /file\n  database: postgres://${ELSEWHERE}/real`;
  const file = join(folderWith(EXAMPLE.replace("server:", flags)), "respool.yaml");

  const { url, api } = await commandForTest({ command: "demo", args: ["--config", file] });

  expect(url).toMatch(/\/file\/$/);
  expect((await api.call("listSources")).items).toEqual([]);
  expect(await queueNames(api)).not.toContain("invoices");
}, 60_000);
