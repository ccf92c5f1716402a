import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { folderForTest } from "@respool/testing/command-for-test";
import { installPackage } from "@respool/testing/installed-package";
import { inCheckout } from "@respool/testing/paths";
import { startServer } from "@respool/testing/start-server";
import { expect, test } from "vitest";

const run = promisify(execFile);

test("the manual's service of ten lines is typed, works, and stops at SIGTERM", async () => {
  const project = folderForTest();
  const bin = await installPackage(project);
  const example = inCheckout("docs/examples/service.ts");
  expect(readFileSync(inCheckout("docs/client.md"), "utf8")).toContain(readFileSync(example, "utf8"));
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
  await run(inCheckout("node_modules/.bin/tsc"), [...options, "service.ts", "mistakes.ts"], { cwd: project });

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
}, 90_000);
