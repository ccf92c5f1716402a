import { once } from "node:events";
import { request } from "node:http";
import { MB } from "@respool/contracts";
import { failWaiting, newQueue, type QueueParams, receiveAll, statsOf } from "@respool/testing/arrange";
import { cookieFrom } from "@respool/testing/clients/browser-sign-in";
import { type LocalServer, serverForTest } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

const grants = { default: ["read", "messages:consume", "messages:publish", "durability:write"] } as const;
const password = "a long password";
const POLL = { waitMs: 20_000 };

async function withToken({ api }: LocalServer, expiresAt?: string) {
  const { id, token } = await api.call("createToken", { body: { name: "worker", grants, expiresAt } });
  return { token, client: api.withToken(token), revoke: () => api.call("revokeToken", { params: { id } }) };
}

async function isPolled({ api }: LocalServer, params: QueueParams): Promise<void> {
  await expect.poll(async () => (await statsOf(api, params)).consumers).toBe(1);
}

test("a long poll whose token is revoked ends with 401, and takes no message", async () => {
  const server = await serverForTest();
  const { api } = server;
  const params = await newQueue(api);
  const { client, revoke } = await withToken(server);
  const poll = client.refusal("receive", { params, body: POLL });
  await isPolled(server, params);
  await revoke();
  await api.call("publishToQueue", { params, body: "secret" });

  expect(await poll).toMatchObject({ status: 401, detail: "The token was revoked." });
  expect(await receiveAll(api, params)).toMatchObject([{ body: "secret", attempt: 1 }]);
});

test("a long poll ends when its token expires, also between two sweeps", async () => {
  const server = await serverForTest();
  const { api, clock, broker } = server;
  const params = await newQueue(api);
  const { client } = await withToken(server, new Date(clock.now() + 1_300).toISOString());
  const poll = client.refusal("receive", { params, body: POLL });
  await isPolled(server, params);
  clock.advance(1_000);
  await broker.idle();
  clock.advance(300);

  expect(await poll).toMatchObject({ status: 401, detail: "The token has expired." });
});

test("a user's long poll ends when the grant that it needs goes, and another when the user does", async () => {
  const server = await serverForTest();
  const { api } = server;
  const params = await newQueue(api);
  const user = { name: "ada" };
  await api.call("createUser", { body: { ...user, password, grants } });
  const browser = api.withToken(null);
  const headers = cookieFrom(await browser.send("signIn", { body: { ...user, password } }));
  const poll = browser.refusal("receive", { params, body: POLL, headers });
  await isPolled(server, params);
  await api.call("patchUser", { params: user, body: { grants: { default: ["messages:consume"] } } });
  await api.call("patchUser", { params: user, body: { grants: { default: ["read"] } } });
  expect(await poll).toMatchObject({ status: 403, detail: expect.stringContaining("messages:consume") });

  await api.call("patchUser", { params: user, body: { grants } });
  const other = await newQueue(api);
  const next = browser.refusal("receive", { params: other, body: POLL, headers });
  await isPolled(server, other);
  await api.call("deleteUser", { params: user });
  expect(await next).toMatchObject({ status: 401 });
});

test("a token that revokes itself is told that it has", async () => {
  const { api } = await serverForTest();
  const { id, token } = await api.call("createToken", {
    body: { name: "own", grants: { default: ["admin"] } },
  });

  expect((await api.withToken(token).send("revokeToken", { params: { id } })).status).toBe(204);
});

test("a download breaks off when its token is revoked", async () => {
  const server = await serverForTest();
  const params = await newQueue(server.api);
  // More than the sockets' buffers take.
  for (let count = 0; count < 4; count += 1)
    await server.api.call("publishToQueue", { params, body: "x".repeat(7 * MB) });
  await failWaiting(server.api, params);
  const { client, revoke } = await withToken(server);
  const download = await client.send("exportFailures");
  await revoke();

  await expect(download.text()).rejects.toThrow("terminated");
});

test.each(["queues/q/messages", "failures/import?toQueue=q"])(
  "a body for %s that is still coming when its token is revoked is refused",
  async (path) => {
    const server = await serverForTest();
    const params = { name: "q" };
    await server.api.call("putQueue", { params, body: {} });
    const { token, revoke } = await withToken(server);
    const headers = { authorization: `Bearer ${token}`, expect: "100-continue" };
    const upload = request(new URL(`api/v1/workspaces/default/${path}`, server.url), {
      method: "POST",
      headers,
    });
    upload.flushHeaders();
    await once(upload, "continue");
    await revoke();
    upload.end('{"body": "late"}\n');

    const [response] = await once(upload, "response");
    response.resume();
    expect(response.statusCode).toBe(401);
    expect(await statsOf(server.api, params)).toMatchObject({ waiting: 0, failed: 0 });
  },
);
