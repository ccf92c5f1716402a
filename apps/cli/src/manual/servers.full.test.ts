import { existsSync } from "node:fs";
import { join } from "node:path";
import { ApiClient } from "@respool/testing/clients/api-client";
import { folderForTest } from "@respool/testing/command-for-test";
import { startProvider } from "@respool/testing/identity-provider";
import { startFromPage } from "@respool/testing/page-commands";
import { databaseForTest } from "@respool/testing/shared-postgres";
import { startServer } from "@respool/testing/start-server";
import { describe, expect, onTestFinished, test } from "vitest";

const TOKEN = "manual-token";
const FREE_PORTS = { RESPOOL_PORT: "0", RESPOOL_MQTT_PORT: "0", RESPOOL_STOMP_PORT: "0" };

/** Types a block of the manual that starts a server. */
async function serve(
  page: string,
  start: string,
  swap: Record<string, string>,
  cwd = folderForTest(),
): Promise<ApiClient> {
  const server = startFromPage(page, start, {
    cwd,
    swap,
    env: { ...FREE_PORTS, RESPOOL_ADMIN_TOKEN: TOKEN },
  });
  onTestFinished(server.stop);
  const [, url = ""] = await server.printed(/Respool is ready at (\S+)\n/);
  return new ApiClient(url, TOKEN);
}

test("Configuration: the server starts in the folder given", async () => {
  const cwd = folderForTest();
  const api = await serve(
    "configuration.md",
    "respool serve",
    { "/var/lib/respool": "kept", 9000: "0" },
    cwd,
  );

  expect((await api.call("listQueues")).items).toEqual([]);
  expect(existsSync(join(cwd, "kept/respool.db"))).toBe(true);
});

test("Single sign-on: the server offers it", async () => {
  const provider = await startProvider();
  try {
    const swap = { "https://id.example.com/realms/staff": provider.issuer };
    const api = await serve("single-sign-on.md", "RESPOOL_OIDC_CLIENT_SECRET", swap);

    expect(await api.call("getServer")).toMatchObject({ singleSignOn: "localhost" });
  } finally {
    await provider.stop();
  }
});

describe("on PostgreSQL", () => {
  test("Several nodes: the node has its name", async () => {
    const database = await databaseForTest();
    const api = await serve("nodes.md", "export RESPOOL_DATABASE", {
      "postgres://respool:PASSWORD@db.example.com/respool?sslmode=verify-full": database,
      "--host 0.0.0.0": "--host 127.0.0.1",
    });

    expect((await api.call("listNodes")).items).toMatchObject([{ node: "a" }]);
  });

  test("Moving to PostgreSQL: the queues come along", async () => {
    const [cwd, database] = [folderForTest(), await databaseForTest()];
    const before = await startServer({ data: join(cwd, "data") });
    await before.api.call("putQueue", { params: { name: "orders" }, body: {} });
    await before.kill("SIGTERM");

    const swap = { "postgres://respool:PASSWORD@db.example.com/respool": database };
    const api = await serve("migrate.md", "# Stop the server first.", swap, cwd);

    expect((await api.call("listQueues")).items).toMatchObject([{ name: "orders" }]);
  });
});
