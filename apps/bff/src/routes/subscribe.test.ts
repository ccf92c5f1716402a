import { only } from "@respool/testing/arrange";
import { subscribe } from "@respool/testing/clients/event-stream";
import { rawRequest } from "@respool/testing/clients/raw-request";
import { serverForTest } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

test("G5: server-sent events carry each message whole, whatever its text", async () => {
  const { api } = await serverForTest();
  const next = await subscribe(api, { topic: "a/>" });
  const messages = [
    { topic: "a/1", body: "one\n\ndata: forged\n\n", headers: { h: ["€", "\n"] }, mode: "direct" },
    { topic: "b", body: "unmatched" },
    { topic: "a/2", bodyBase64: "CP/+AIA=", contentType: "x/y" },
  ];
  const { items } = await api.call("publishBatch", { body: { messages } });

  expect(await next()).toMatchObject({
    id: items[0].id,
    body: messages[0].body,
    headers: messages[0].headers,
  });
  expect(await next()).toMatchObject(messages[2]);
});

test("subscribers without the override take turns, by a header or by the sender's profile", async () => {
  const { api } = await serverForTest();
  const query = { topic: "work", override: "false" };
  const [first, second, standby] = [
    await subscribe(api, query),
    await subscribe(api, query),
    await subscribe(api, { ...query, priority: 2 }),
  ];
  const publish = (body: string, more = {}) =>
    api.call("publishToTopic", {
      params: { topic: "work" },
      body,
      headers: { "Respool-Mode": "direct", ...more },
    });
  await publish("1", { "Respool-Deliver-To-One": "true" });
  await api.call("putClientProfile", {
    params: { name: "senders" },
    body: { deliverToOne: true, members: ["admin token"] },
  });
  await publish("2");
  await publish("all", { "Respool-Deliver-To-One": "false" });

  expect([await first(), await second(), await standby()]).toMatchObject([
    { body: "1" },
    { body: "2" },
    { body: "all" },
  ]);
});

test("revoking a token ends its stream, with the reason", async () => {
  const { api } = await serverForTest();
  const created = await api.call("createToken", {
    body: { name: "display", grants: { default: ["messages:consume"] } },
  });
  const next = await subscribe(api.withToken(created.token), { topic: "t" });
  expect(only((await api.call("listClients")).items)).toMatchObject({
    protocol: "sse",
    actor: "display",
    subscriptions: ["t"],
  });
  await api.call("revokeToken", { params: created });

  expect([await next(), await next()]).toMatchObject([{ end: { code: "unauthenticated" } }, null]);
  expect((await api.call("listClients")).total).toBe(0);
});

test("a call that offers an upgrade to HTTP/2 is served, and a WebSocket at a wrong path is told the right ones", async () => {
  const { api } = await serverForTest();
  const offer = (upgrade: string) =>
    rawRequest(api, "GET /healthz", { headers: { connection: "Upgrade", upgrade } });

  expect((await offer("h2c")).status).toBe(200);
  expect(await (await offer("websocket")).json()).toMatchObject({
    detail: "WebSockets are served at /mqtt and /stomp.",
  });
});
