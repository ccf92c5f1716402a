import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { ApiClient } from "@respool/testing/clients/api-client";
import { startProvider } from "@respool/testing/identity-provider";
import { type PageProcess, startFromPage } from "@respool/testing/page-commands";
import { PostgresServer } from "@respool/testing/postgres-server";
import { startServer } from "@respool/testing/start-server";

const TOKEN = "manual-token";
const FREE_PORTS = { RESPOOL_PORT: "0", RESPOOL_MQTT_PORT: "0", RESPOOL_STOMP_PORT: "0" };

// Each test types a block of the manual that starts a server.
const test = base.extend<{
  cwd: string;
  database: string;
  serve: (page: string, start: string, swap: Record<string, string>) => Promise<ApiClient>;
}>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  cwd: async ({}, use, { outputDir }) => {
    mkdirSync(outputDir, { recursive: true });
    await use(outputDir);
  },
  // biome-ignore lint/correctness/noEmptyPattern: as above
  database: async ({}, use) => {
    const postgres = await PostgresServer.create();
    await use(postgres.url());
    await postgres.remove();
  },
  serve: async ({ cwd }, use) => {
    const started: PageProcess[] = [];
    await use(async (page, start, swap) => {
      const server = startFromPage(page, start, {
        cwd,
        swap,
        env: { ...FREE_PORTS, RESPOOL_ADMIN_TOKEN: TOKEN },
      });
      started.push(server);
      const [, url = ""] = await server.printed(/Respool is ready at (\S+)\n/);
      return new ApiClient(url, TOKEN);
    });
    await Promise.all(started.map((server) => server.stop()));
  },
});

test("Configuration: the server starts in the folder given", async ({ cwd, serve }) => {
  const api = await serve("configuration.md", "respool serve", { "/var/lib/respool": "kept", 9000: "0" });

  expect((await api.call("listQueues")).items).toEqual([]);
  expect(existsSync(join(cwd, "kept/respool.db"))).toBe(true);
});

test("Single sign-on: the server offers it", async ({ serve }) => {
  const provider = await startProvider();
  try {
    const swap = { "https://id.example.com/realms/staff": provider.issuer };
    const api = await serve("single-sign-on.md", "RESPOOL_OIDC_CLIENT_SECRET", swap);

    expect(await api.call("getServer")).toMatchObject({ singleSignOn: "localhost" });
  } finally {
    await provider.stop();
  }
});

test.describe("on PostgreSQL", () => {
  test.skip(!process.env.RESPOOL_POSTGRES, "RESPOOL_POSTGRES is not set. `npm test` sets it.");

  test("Several nodes: the node has its name", async ({ database, serve }) => {
    const api = await serve("nodes.md", "export RESPOOL_DATABASE", {
      "postgres://respool:PASSWORD@db.example.com/respool?sslmode=verify-full": database,
      "--host 0.0.0.0": "--host 127.0.0.1",
    });

    expect((await api.call("listNodes")).items).toMatchObject([{ node: "a" }]);
  });

  test("Moving to PostgreSQL: the queues come along", async ({ cwd, database, serve }) => {
    const before = await startServer({ data: join(cwd, "data") });
    await before.api.call("putQueue", { params: { name: "orders" }, body: {} });
    await before.kill("SIGTERM");

    const swap = { "postgres://respool:PASSWORD@db.example.com/respool": database };
    const api = await serve("migrate.md", "# Stop the server first.", swap);

    expect((await api.call("listQueues")).items).toMatchObject([{ name: "orders" }]);
  });
});
