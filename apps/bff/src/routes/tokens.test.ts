import { once } from "node:events";
import { DAY_MS } from "@respool/core";
import { only } from "@respool/testing/arrange";
import { cookieFrom } from "@respool/testing/clients/browser-sign-in";
import { RawMqtt } from "@respool/testing/clients/raw-mqtt";
import { stompClient, stompFrame } from "@respool/testing/clients/stomp-socket";
import { type LocalServer, serverForTest } from "@respool/testing/start-in-process";
import { generate } from "mqtt-packet";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";

const grants = { default: ["messages:consume", "messages:publish"] } as const;
const iso = (ms: number): string => new Date(ms).toISOString();

test("a token that expires closes its connections, ends its sign-ins and sends no will", async () => {
  const server = await serverForTest();
  const { clock } = server;
  const past = await server.api.refusal("createToken", {
    body: { name: "late", grants, expiresAt: iso(clock.now()) },
  });
  expect(past.errors).toMatchObject([{ field: "expiresAt" }]);
  const expiresAt = iso(clock.now() + 40 * DAY_MS);
  const { token } = await server.api.call("createToken", { body: { name: "device", grants, expiresAt } });
  await server.restart(40 * DAY_MS - 2_000);

  const { api, broker } = server;
  const browser = api.withToken(null);
  const watcher = await RawMqtt.connect(server);
  await watcher.subscribe("gone");
  const mqtt = await RawMqtt.connect(server, {
    token,
    will: { topic: "gone", payload: Buffer.from("will") },
  });
  const stomp = await stompClient(server, { passcode: token });
  const stream = await api.withToken(token).send("subscribe", { query: { topic: "t" } });
  const headers = cookieFrom(await browser.send("signIn", { body: { token } }));
  clock.advance(1_000);
  await broker.idle();
  expect((await api.call("listClients")).total).toBe(4);

  clock.advance(1_000);
  expect(await mqtt.rest()).toMatchObject([{ cmd: "disconnect", reasonCode: 0x87 }]);
  expect(await stomp.next()).toMatchObject({ command: "ERROR", text: "The token has expired." });
  expect(await stream.text()).toContain("The token has expired.");
  expect((await api.withToken(token).refusal("getSession")).detail).toContain("expired");
  expect((await browser.refusal("getSession", { headers })).status).toBe(401);
  expect(only((await api.call("listTokens")).items)).toMatchObject({
    expiresAt,
    expired: true,
    createdBy: "admin token",
  });
  clock.advance(1_000);
  await broker.idle();
  expect(await watcher.drain()).toEqual([]);
});

test("the last use is kept to the minute, outlasts a restart, and counts an open connection", async () => {
  const server = await serverForTest();
  const { clock } = server;
  const lastUse = async () => only((await server.api.call("listTokens")).items).lastUsedAt;
  const pass = (ms: number) => {
    clock.advance(ms);
    return server.broker.idle();
  };
  const { token } = await server.api.call("createToken", { body: { name: "shop", grants } });
  expect(await lastUse()).toBeNull();
  const start = clock.now();
  for (let use = 0; use < 3; use += 1) {
    await server.api.withToken(token).call("getSession");
    expect(await lastUse()).toBe(iso(start));
    await pass(20_000);
  }
  await server.restart();
  expect(await lastUse()).toBe(iso(start));
  await RawMqtt.connect(server, { token });
  await pass(DAY_MS);
  expect(await lastUse()).toBe(iso(clock.now()));
});

function openSocket({ url }: LocalServer, path: string, headers: Record<string, string>): WebSocket {
  const socket = new WebSocket(
    `${url.replace("http", "ws")}${path}`,
    path === "mqtt" ? "mqtt" : "v12.stomp",
    { headers },
  );
  onTestFinished(() => socket.on("error", () => undefined).terminate());
  return socket;
}

test("a WebSocket gains nothing by the cookie, from any site, and needs a token", async () => {
  const server = await serverForTest();
  const cookie = cookieFrom(await server.api.send("signIn", { body: { token: server.adminToken } }));
  const answer = async (path: string, origin: string, greeting: Buffer): Promise<Buffer> => {
    const socket = openSocket(server, path, { ...cookie, origin });
    await once(socket, "open");
    socket.send(greeting);
    return (await once(socket, "message"))[0];
  };
  const mqttWithoutToken = generate({ cmd: "connect", clientId: "page", protocolVersion: 5 });
  for (const origin of ["https://elsewhere.example", new URL(server.url).origin]) {
    expect(String(await answer("stomp", origin, stompFrame("CONNECT")))).toMatch(/^ERROR.*token/s);
    const connack = await answer("mqtt", origin, mqttWithoutToken);
    expect([connack[0], connack[3]]).toEqual([0x20, 0x87]);
  }
  expect((await server.api.call("listClients")).total).toBe(0);
  const withToken = stompFrame("CONNECT", { passcode: server.adminToken });
  expect(String(await answer("stomp", "https://elsewhere.example", withToken))).toMatch(/^CONNECTED/);
});

test.each(["mqtt", "stomp"])("with --auth none, another site's page cannot open /%s", async (path) => {
  const server = await serverForTest({ auth: "none" });
  await expect(
    once(openSocket(server, path, { origin: "https://elsewhere.example" }), "open"),
  ).rejects.toThrow("403");
  await once(openSocket(server, path, { origin: new URL(server.url).origin }), "open");
});
