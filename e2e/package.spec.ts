import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";
import { startServer } from "@respool/testing/start-server";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const run = promisify(execFile);
const manifestIn = (folder: string) => JSON.parse(readFileSync(join(ROOT, folder, "package.json"), "utf8"));
const { dependencies } = manifestIn(".");

let project = "";
let bin = "";

// As `npm install` would leave it, but that the dependencies are links: SQLite takes minutes to compile.
test.beforeAll(async () => {
  project = mkdtempSync(join(tmpdir(), "respool-package-"));
  const installed = join(project, "node_modules", "respool");
  mkdirSync(installed, { recursive: true });
  // The build is done, and other tests are using it.
  const { stdout } = await run(
    "npm",
    ["pack", "--ignore-scripts", "--silent", "--pack-destination", project],
    { cwd: ROOT },
  );
  await run("tar", ["-xzf", join(project, stdout.trim()), "--strip-components=1", "-C", installed]);
  for (const name of [...Object.keys(dependencies), "@types/node"]) {
    const link = join(project, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(ROOT, "node_modules", name), link);
  }
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  bin = join(installed, manifestIn(".").bin.respool);
});

test.afterAll(() => rmSync(project, { recursive: true, force: true }));

test("the package asks for what its parts run on, in the same versions", () => {
  const parts = [
    "apps/cli",
    "apps/bff",
    ...readdirSync(join(ROOT, "packages")).map((name) => `packages/${name}`),
  ];
  const needed = parts
    .flatMap((part) => Object.entries(manifestIn(part).dependencies))
    .filter(([name]) => !name.startsWith("@respool/"));

  expect(new Set(needed.map(String))).toEqual(new Set(Object.entries(dependencies).map(String)));
});

test("outside the checkout, the demo shows its causes in the console", async ({ page }) => {
  const server = await startServer({ bin, command: "demo" });
  try {
    await page.goto(`${server.url}w/default/failed`);
    await expect(page.getByRole("radio", { name: /messages/ }).first()).toBeVisible();
  } finally {
    await server.stop();
  }
});

test("the manual's service of ten lines is typed, works, and stops at SIGTERM", async () => {
  const example = join(ROOT, "docs/examples/service.ts");
  expect(readFileSync(join(ROOT, "docs/client.md"), "utf8")).toContain(readFileSync(example, "utf8"));
  cpSync(example, join(project, "service.ts"));
  writeFileSync(
    join(project, "mistakes.ts"),
    `import { Respool } from "respool/client";
    // @ts-expect-error: a message needs a topic or a queue.
    new Respool().publish({ body: "" });
    // @ts-expect-error: a count is a number.
    export const total: string = (await new Respool().call("GET /workspaces/{workspace}/causes")).total;`,
  );
  const options = ["--strict", "--module", "nodenext", "--types", "node"];
  await run(join(ROOT, "node_modules/.bin/tsc"), [...options, "service.ts", "mistakes.ts"], { cwd: project });

  const server = await startServer({ bin });
  const { api } = server;
  await api.call("putQueue", { params: { name: "orders" }, body: { maxAttempts: 1 } });
  await api.call("putQueue", { params: { name: "invoices" }, body: { subscriptions: ["shop/invoices"] } });
  const env = { RESPOOL_URL: server.url, RESPOOL_TOKEN: server.adminToken };
  const service = spawn(process.execPath, ["service.js"], { cwd: project, env, stdio: "inherit" });
  try {
    const messages = ['{"id": 1}', '{"id": 2, "customer": "c"}'].map((body) => ({ queue: "orders", body }));
    await api.call("publishBatch", { body: { messages } });
    const { items } = await api.call("receive", { params: { name: "invoices" }, body: { waitMs: 20_000 } });
    service.kill("SIGTERM");

    expect(await once(service, "exit")).toEqual([0, null]);
    expect(items).toMatchObject([{ body: '{"order":2}' }]);
    expect((await api.call("listCauses")).items).toMatchObject([
      { template: expect.stringContaining("has no customer") },
    ]);
  } finally {
    service.kill("SIGKILL");
    await server.stop();
  }
});
