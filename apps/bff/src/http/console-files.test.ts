import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { problemIn } from "@respool/testing/clients/checked-answer";
import { rawRequest } from "@respool/testing/clients/raw-request";
import { serverForFile, serverForTest } from "@respool/testing/start-in-process";
import { afterAll, expect, test } from "vitest";

const parent = mkdtempSync(join(tmpdir(), "respool-test-"));
const consoleFolder = join(parent, "console");
mkdirSync(join(consoleFolder, "assets"), { recursive: true });
writeFileSync(join(consoleFolder, "index.html"), '<base href="/" />');
writeFileSync(join(consoleFolder, "assets", "app.js"), "start()");
writeFileSync(join(parent, "private.txt"), "private");
afterAll(() => rmSync(parent, { recursive: true }));

const server = await serverForFile({ consoleFolder, basePath: "/ops/mq/" });
const get = (path: string, headers = {}): Promise<Response> =>
  rawRequest(server.api.withToken(null), `GET ${path}`, { headers });

test.each(["", "index.html", "setup", "w/default/queues/a.b"])(
  "Behind a proxy: /ops/mq/%s is the page, with its base path",
  async (path) => {
    const response = await get(`/ops/mq/${path}`);
    expect(await response.text()).toBe('<base href="/ops/mq/">');
    expect(response.headers.get("cache-control")).toBe("no-cache");
    expect(response.headers.get("content-security-policy")).toContain("frame-ancestors 'none'");
  },
);

test("the root leads to the base path, and only the health checks answer outside it", async () => {
  for (const path of ["/", "/ops/mq"]) expect((await get(path)).headers.get("location")).toBe("/ops/mq/");
  for (const path of ["/healthz", "/readyz", "/ops/mq/healthz", "/ops/mq/readyz", "/ops/mq/api/v1/server"]) {
    expect((await get(path)).status).toBe(200);
  }
  expect((await get("/api/v1/server")).status).toBe(404);
});

test("an asset is cached for good, and a missing one is never answered with the page", async () => {
  expect((await get("/ops/mq/assets/app.js")).headers.get("cache-control")).toContain("immutable");
  for (const path of ["assets/old.js", "assets/../../private.txt", "api/v1/nothing"]) {
    expect((await problemIn(await get(`/ops/mq/${path}`, { accept: "text/html" }))).status).toBe(404);
  }
});

test("a range or a condition that a file cannot meet is no fault of the server", async () => {
  expect(await (await get("/ops/mq/assets/app.js", { range: "bytes=999-" })).text()).toBe("start()");
  const response = await get("/ops/mq/assets/app.js", { "if-match": '"other"' });
  expect([(await problemIn(response)).status, response.headers.get("cache-control"), server.logged]).toEqual([
    400,
    "no-store",
    [],
  ]);
});

test("a console that is not built says how to build it", async () => {
  expect((await problemIn(await fetch((await serverForTest()).url))).detail).toContain("npm run build");
});
