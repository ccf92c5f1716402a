import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folderForTest } from "@respool/testing/command-for-test";
import { startDestination } from "@respool/testing/http-destination";
import { TEST_TLS } from "@respool/testing/tls/test-tls";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import type { ServerFlags } from "./flags.ts";
import { type RunningServer, startServer } from "./server.ts";
import { StartupError } from "./startup-error.ts";

afterEach(() => vi.unstubAllEnvs());

async function start(flags: Partial<ServerFlags>): Promise<RunningServer> {
  const usual = {
    host: "127.0.0.1",
    port: 0,
    basePath: "/",
    logLevel: "silent",
    logMaxMb: 1,
    maxBodyMb: 10,
    allowLinkLocal: false,
  };
  const server = await startServer({ ...usual, ...flags, data: flags.data ?? folderForTest() });
  onTestFinished(server.stop);
  return server;
}

test.each<[Partial<ServerFlags>, string]>([
  [{ auth: "none", host: "0.0.0.0" }, "only for a loopback host"],
  [{ tlsCert: TEST_TLS.cert }, "Give both --tls-cert and --tls-key"],
  [{ tlsCert: TEST_TLS.key, tlsKey: TEST_TLS.cert }, "not a PEM certificate and its key"],
  [{ tlsCert: TEST_TLS.cert, tlsKey: `${TEST_TLS.key}.missing` }, "--tls-key cannot be read"],
  [{ publicUrl: new URL("https://mq.example/ops/") }, "Give that as --base-path too"],
])("refusal %# at the start says what to do", async (flags, message) => {
  const refused = expect(start(flags)).rejects;
  await refused.toThrow(StartupError);
  await refused.toThrow(message);
});

test("an admin token that no header could carry is refused, and not shown", async () => {
  vi.stubEnv("RESPOOL_ADMIN_TOKEN", "two words");
  await expect(start({})).rejects.toThrow(/^RESPOOL_ADMIN_TOKEN must be printable ASCII(?!.*two words)/);
});

test("a taken port is named, and the data folder is let go", async () => {
  const { port } = await startDestination();
  const data = folderForTest();
  await expect(start({ data, port })).rejects.toThrow(`Port ${port} is taken`);
  expect((await fetch(`${(await start({ data })).url}readyz`)).status).toBe(200);
});

test("a damaged database file is reported and left alone", async () => {
  const data = join(folderForTest(), "data");
  const file = join(data, "respool.db");
  const content = "This is no database. ".repeat(500);
  mkdirSync(data);
  writeFileSync(file, content);
  await expect(start({ data })).rejects.toThrow(`${file} cannot be opened`);
  expect(readFileSync(file, "utf8")).toBe(content);
});

test.each(["https://mq.example", "https://mq.example/ops/mq"])(
  "the first link goes through the public URL %s",
  async (url) => {
    const { setupUrl } = await start({ basePath: "/ops/mq/", publicUrl: new URL(url) });
    expect(setupUrl).toMatch(/^https:\/\/mq\.example\/ops\/mq\/setup#[\w-]{43}$/);
  },
);
