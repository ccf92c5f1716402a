import { randomBytes } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LIMITS, MB } from "@respool/contracts";
import { ApiClient } from "@respool/testing/clients/api-client";
import { startNginx } from "@respool/testing/nginx";
import { startFromPage } from "@respool/testing/page-commands";
import { TEST_TLS } from "@respool/testing/tls/test-tls";
import { Client } from "@stomp/stompjs";
import mqtt from "mqtt";
import { Agent, fetch, type RequestInit, type Response } from "undici";
import { aroundAll, expect, test } from "vitest";
import { WebSocket } from "ws";

const TOKEN = "nginx-token";
const ca = readFileSync(TEST_TLS.cert);

const dispatcher = new Agent({ connect: { ca } });
let direct: ApiClient;
let proxied: string;

// The server is started by the manual's command, and nginx with deploy/nginx.conf.
aroundAll(async (runTests) => {
  const cwd = mkdtempSync(join(tmpdir(), "respool-test-"));
  const ports = { RESPOOL_PORT: "0", RESPOOL_MQTT_PORT: "off", RESPOOL_STOMP_PORT: "off" };
  const env = { ...ports, RESPOOL_ADMIN_TOKEN: TOKEN };
  const server = startFromPage("deployment.md", "respool serve --base-path", { cwd, env });
  try {
    const [, upstream = ""] = await server.printed(/Respool is ready at (\S+)\n/);
    const proxy = await startNginx(new URL(upstream));
    direct = new ApiClient(upstream, TOKEN);
    proxied = `${proxy.origin}/ops/mq/`;
    await runTests().finally(proxy.stop);
  } finally {
    await Promise.all([dispatcher.destroy(), server.stop()]);
    rmSync(cwd, { recursive: true });
  }
});

/** Through nginx, below the default workspace. */
function send(path: string, init?: RequestInit): Promise<Response> {
  const headers = { authorization: `Bearer ${TOKEN}`, ...init?.headers };
  return fetch(`${proxied}api/v1/workspaces/default${path}`, { ...init, dispatcher, headers });
}

test("names, topics and a message's own headers arrive as they were sent", async () => {
  await send("/queues/a%2Fb", { method: "PUT", body: '{"subscriptions": ["names/>"]}' });
  const own = { order_id: "1", "a.b": "2", größe: "3", long: "é".repeat(20_000) };
  const headers = Object.fromEntries(
    Object.entries(own).map(([name, value]) => [
      `Respool-Header-${encodeURIComponent(name)}`,
      encodeURIComponent(value),
    ]),
  );
  expect((await send("/topics/names//x", { method: "POST", headers, body: "" })).status).toBe(201);

  const { items } = await direct.call("receive", { params: { name: "a/b" }, body: {} });
  expect(items).toMatchObject([{ topic: "names//x", headers: own }]);
});

test("a long poll ends at a change, and a stream's events are not held back", async () => {
  const { revision } = (await (await send("/changes")).json()) as { revision: string };
  const poll = send(`/changes?after=${revision}&waitMs=60000`);
  await direct.call("putQueue", { params: { name: "changed" }, body: {} });
  expect(await (await poll).json()).toEqual({
    revision: expect.not.stringMatching(`^${revision}$`),
    changed: { kinds: expect.arrayContaining(["settings"]), queues: expect.any(Array) },
  });

  const stream = await send("/subscribe?topic=live&clientId=watcher", {
    headers: { "X-Forwarded-For": "203.0.113.9" },
  });
  expect((await direct.call("listClients")).items).toContainEqual(
    expect.objectContaining({
      clientId: "watcher",
      transport: "https",
      address: expect.stringMatching(/^127\./),
    }),
  );
  await send("/topics/live", { method: "POST", body: "now" });
  let text = "";
  for await (const chunk of stream.body ?? []) {
    text += Buffer.from(chunk);
    if (text.includes('"body":"now"')) break;
  }
  expect(text).toContain('"body":"now"');
});

test("a message goes from MQTT to STOMP, both as WebSockets", async () => {
  const url = proxied.replace("https", "wss");
  await direct.call("putQueue", { params: { name: "sockets" }, body: { subscriptions: ["sockets"] } });
  const body = "x".repeat(2 * MB);
  const device = await mqtt.connectAsync(`${url}mqtt`, {
    password: TOKEN,
    username: "default",
    ca,
    reconnectPeriod: 0,
  });
  await device.publishAsync("sockets", body, { qos: 1 });
  await device.endAsync();

  const consumer = new Client({
    webSocketFactory: () => new WebSocket(`${url}stomp`, ["v12.stomp"], { ca }),
    connectHeaders: { login: "default", passcode: TOKEN },
    reconnectDelay: 0,
  });
  const received = await new Promise((resolve, reject) => {
    consumer.onConnect = () => consumer.subscribe("/queue/sockets", (message) => resolve(message.body));
    consumer.onWebSocketClose = () => reject(new Error("The WebSocket was closed."));
    consumer.activate();
  }).finally(() => consumer.deactivate());
  expect(received === body).toBe(true);
});

test("the largest body goes in and out, and a larger one is refused by Respool, with the reason", async () => {
  await direct.call("putQueue", { params: { name: "large" }, body: {} });
  const body = randomBytes(LIMITS.defaultBodyBytes);
  expect((await send("/queues/large/messages", { method: "POST", body })).status).toBe(201);
  const answer = await send("/queues/large/receive", { method: "POST", body: "{}" });
  const { items } = (await answer.json()) as { items: { bodyBase64: string }[] };
  expect(items[0]?.bodyBase64 === body.toString("base64")).toBe(true);

  const refused = await send("/queues/large/messages", {
    method: "POST",
    body: Buffer.alloc(body.length + 1),
  });
  expect(await refused.json()).toMatchObject({ code: "too-large", detail: expect.stringContaining("10 MB") });
});

test("an import that is larger than any batch gets through", async () => {
  await direct.call("putQueue", { params: { name: "imported" }, body: {} });
  const failure = { queue: "imported", publishedAt: new Date().toISOString(), body: "x" };
  const body = `${JSON.stringify(failure)}\n${`${" ".repeat(MB)}\n`.repeat(LIMITS.batchBytes / MB)}`;
  const answer = await send("/failures/import", { method: "POST", body });
  expect(await answer.json()).toMatchObject({ failures: 1 });
});
