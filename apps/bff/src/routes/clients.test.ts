import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get } from "node:https";
import { only } from "@respool/testing/arrange";
import { beginRequest } from "@respool/testing/clients/raw-request";
import { stompClient, stompFrame } from "@respool/testing/clients/stomp-socket";
import { serverForTest } from "@respool/testing/start-in-process";
import { TEST_TLS } from "@respool/testing/tls/test-tls";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";

test("one client is read by its id, in its own workspace and while it is connected", async () => {
  const server = await serverForTest();
  const { api } = server;
  await api.call("putWorkspace", { params: { workspace: "other" } });
  await stompClient(server, { "client-id": "line-3" });
  const listed = only((await api.call("listClients")).items);
  const params = { id: listed.id };

  expect(await api.call("getClient", { params })).toEqual(listed);
  expect((await api.refusal("getClient", { params: { ...params, workspace: "other" } })).code).toBe(
    "not-found",
  );
  await api.call("disconnectClient", { params });
  expect((await api.refusal("getClient", { params })).code).toBe("not-found");
});

test("one profile is read by its name, and can be sent back", async () => {
  const { api } = await serverForTest();
  const params = { name: "night shift/2" };
  expect((await api.refusal("getClientProfile", { params })).code).toBe("not-found");
  await api.call("putClientProfile", { params, body: { localPriority: 3, members: ["packer"] } });

  const body = await api.call("getClientProfile", { params });
  expect(body).toMatchObject({ ...params, localPriority: 3, members: ["packer"] });
  expect(await api.call("putClientProfile", { params, body })).toEqual(body);
});

test("a member applies in any letter case and in a list, and a name keeps its own comma", async () => {
  const { api, broker } = await serverForTest();
  const { profiles } = await broker.workspaces.open("default");
  const profileOf = async (actor: string) => (await profiles.of(actor)).name;
  const put = (name: string, members: string[]) => ({ params: { name }, body: { members } });
  await api.call("createToken", { body: { name: "Doe, Jane", grants: { default: ["read"] } } });

  const saved = await api.call("putClientProfile", put("workers", ["Packer ", "a, B,", "doe, jane"]));
  expect(saved.members).toEqual(["Packer ", "a", "B", "doe, jane"]);
  for (const actor of ["packer", "a", "b", "Doe, Jane"]) expect(await profileOf(actor)).toBe("workers");
  expect(await profileOf("jane")).toBeNull();
  expect((await api.refusal("putClientProfile", put("others", ["c, PACKER"]))).detail).toMatch(
    /"PACKER", who is in the profile "workers"/,
  );
});

test("a filter ignores the spaces around its text", async () => {
  const { api } = await serverForTest();
  await api.call("putQueue", { params: { name: "orders" } });
  expect((await api.call("listQueues", { query: { q: " orders " } })).items).toHaveLength(1);
  const query = { actor: "admin token ", target: " orders" };
  expect((await api.call("listAudit", { query })).items).toHaveLength(1);
});

test("an event stream under TLS is listed as HTTPS, with its port and the id that it gave", async () => {
  const tls = { cert: readFileSync(TEST_TLS.cert), key: readFileSync(TEST_TLS.key) };
  const { broker, url, adminToken } = await serverForTest({ tls });
  const stream = get(
    `${url.replace("http:", "https:")}api/v1/workspaces/default/subscribe?topic=t&clientId=wall`,
    {
      ca: tls.cert,
      headers: { authorization: `Bearer ${adminToken}` },
    },
  );
  onTestFinished(() => void stream.destroy());
  await once(stream, "response");

  const { items } = await broker.clientDirectory.list("default", { limit: 10 });
  expect(items).toMatchObject([
    { transport: "https", address: `127.0.0.1:${stream.socket?.localPort}`, clientId: "wall" },
  ]);
});

test.each([
  ["loopback", /^203\.0\.113\.7$/],
  [null, /^127\.0\.0\.1:\d+$/],
])("with --trust-proxy %s a forwarded event stream and WebSocket come from %s", async (trustProxy, from) => {
  const { api, url, adminToken } = await serverForTest({ trustProxy });
  const headers = { "x-forwarded-for": "203.0.113.7" };
  const stream = beginRequest(api, "GET subscribe?topic=t", headers).end();
  onTestFinished(() => void stream.destroy());
  await once(stream, "response");
  const webSocket = new WebSocket(`${url.replace("http", "ws")}stomp`, { headers });
  onTestFinished(() => webSocket.terminate());
  await once(webSocket, "open");
  webSocket.send(stompFrame("CONNECT", { passcode: adminToken }));
  await once(webSocket, "message");

  const address = expect.stringMatching(from);
  expect((await api.call("listClients")).items).toMatchObject([
    { transport: "http", address },
    { transport: "websocket", address },
  ]);
});
