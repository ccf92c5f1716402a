import { randomBytes } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { LIMITS, MB } from "@respool/contracts";
import { ApiClient } from "@respool/testing/clients/api-client";
import { startFromPage } from "@respool/testing/page-commands";
import { TEST_TLS } from "@respool/testing/tls/test-tls";
import { Client } from "@stomp/stompjs";
import mqtt from "mqtt";
import { Agent, fetch, type RequestInit, type Response } from "undici";
import { WebSocket } from "ws";
import { NGINX, startNginx } from "./support/nginx.ts";

const TOKEN = "nginx-token";
const ca = readFileSync(TEST_TLS.cert);

interface Site {
  /** Through nginx. Ends with a slash. */
  url: string;
  /** Through nginx, below the default workspace. */
  send(path: string, init?: RequestInit): Promise<Response>;
  direct: ApiClient;
}

// The server is started by the manual's command, and nginx with deploy/nginx.conf.
const test = base.extend<object, { site: Site }>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use, { project, workerIndex }) => {
      const cwd = `${project.outputDir}/nginx-${workerIndex}`;
      mkdirSync(cwd, { recursive: true });
      const ports = { RESPOOL_PORT: "0", RESPOOL_MQTT_PORT: "off", RESPOOL_STOMP_PORT: "off" };
      const env = { ...ports, RESPOOL_ADMIN_TOKEN: TOKEN };
      const server = startFromPage("deployment.md", "respool serve --base-path", { cwd, env });
      const dispatcher = new Agent({ connect: { ca } });
      try {
        const [, upstream = ""] = await server.printed(/Respool is ready at (\S+)\n/);
        const proxy = await startNginx(new URL(upstream));
        const url = `${proxy.origin}/ops/mq/`;
        const send: Site["send"] = (path, init) =>
          fetch(`${url}api/v1/workspaces/default${path}`, {
            ...init,
            dispatcher,
            headers: { authorization: `Bearer ${TOKEN}`, ...init?.headers },
          });
        await use({ url, send, direct: new ApiClient(upstream, TOKEN) });
        await proxy.stop();
      } finally {
        await Promise.all([dispatcher.destroy(), server.stop()]);
      }
    },
    { scope: "worker" },
  ],
});

test.skip(!NGINX, "nginx is not installed");
test.describe.configure({ mode: "default" });

test("names, topics and a message's own headers arrive as they were sent", async ({ site }) => {
  await site.send("/queues/a%2Fb", { method: "PUT", body: '{"subscriptions": ["names/>"]}' });
  const own = { order_id: "1", "a.b": "2", größe: "3", long: "é".repeat(20_000) };
  const headers = Object.fromEntries(
    Object.entries(own).map(([name, value]) => [
      `Respool-Header-${encodeURIComponent(name)}`,
      encodeURIComponent(value),
    ]),
  );
  expect((await site.send("/topics/names//x", { method: "POST", headers, body: "" })).status).toBe(201);

  const { items } = await site.direct.call("receive", { params: { name: "a/b" }, body: {} });
  expect(items).toMatchObject([{ topic: "names//x", headers: own }]);
});

test("a long poll ends at a change, and a stream's events are not held back", async ({ site }) => {
  const { revision } = (await (await site.send("/changes")).json()) as { revision: string };
  const poll = site.send(`/changes?after=${revision}&waitMs=60000`);
  await site.direct.call("putQueue", { params: { name: "changed" }, body: {} });
  expect(await (await poll).json()).toEqual({ revision: expect.not.stringMatching(`^${revision}$`) });

  const stream = await site.send("/subscribe?topic=live&clientId=watcher", {
    headers: { "X-Forwarded-For": "203.0.113.9" },
  });
  expect((await site.direct.call("listClients")).items).toContainEqual(
    expect.objectContaining({
      clientId: "watcher",
      transport: "https",
      address: expect.stringMatching(/^127\./),
    }),
  );
  await site.send("/topics/live", { method: "POST", body: "now" });
  let text = "";
  for await (const chunk of stream.body ?? []) {
    text += Buffer.from(chunk);
    if (text.includes('"body":"now"')) break;
  }
  expect(text).toContain('"body":"now"');
});

test("a message goes from MQTT to STOMP, both as WebSockets", async ({ site }) => {
  const url = site.url.replace("https", "wss");
  await site.direct.call("putQueue", { params: { name: "sockets" }, body: { subscriptions: ["sockets"] } });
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

test("the largest body goes in and out, and a larger one is refused by Respool, with the reason", async ({
  site,
}) => {
  await site.direct.call("putQueue", { params: { name: "large" }, body: {} });
  const body = randomBytes(LIMITS.defaultBodyBytes);
  expect((await site.send("/queues/large/messages", { method: "POST", body })).status).toBe(201);
  const answer = await site.send("/queues/large/receive", { method: "POST", body: "{}" });
  const { items } = (await answer.json()) as { items: { bodyBase64: string }[] };
  expect(items[0]?.bodyBase64 === body.toString("base64")).toBe(true);

  const refused = await site.send("/queues/large/messages", {
    method: "POST",
    body: Buffer.alloc(body.length + 1),
  });
  expect(await refused.json()).toMatchObject({ code: "too-large", detail: expect.stringContaining("10 MB") });
});

test("an import that is larger than any batch gets through", async ({ site }) => {
  await site.direct.call("putQueue", { params: { name: "imported" }, body: {} });
  const failure = { queue: "imported", publishedAt: new Date().toISOString(), body: "x" };
  const body = `${JSON.stringify(failure)}\n${`${" ".repeat(MB)}\n`.repeat(LIMITS.batchBytes / MB)}`;
  const answer = await site.send("/failures/import", { method: "POST", body });
  expect(await answer.json()).toMatchObject({ failures: 1 });
});
