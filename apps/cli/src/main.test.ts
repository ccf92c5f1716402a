import { once } from "node:events";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { request } from "node:https";
import { connect, type Socket } from "node:net";
import { join } from "node:path";
import { connect as connectTls } from "node:tls";
import { type Api, KINDS, MB, type Route, api as routes } from "@respool/contracts";
import { causeOf, newQueue, only, statsOf } from "@respool/testing/arrange";
import { RawMqtt } from "@respool/testing/clients/raw-mqtt";
import { answerTo, beginRequest } from "@respool/testing/clients/raw-request";
import { StompSocket } from "@respool/testing/clients/stomp-socket";
import { comeBack, visitProvider } from "@respool/testing/clients/visit-provider";
import { commandForTest, folderForTest } from "@respool/testing/command-for-test";
import { startDestination } from "@respool/testing/http-destination";
import { startProvider } from "@respool/testing/identity-provider";
import type { TestServer } from "@respool/testing/start-server";
import { TEST_TLS } from "@respool/testing/tls/test-tls";
import { expect, onTestFinished, test } from "vitest";

const SLOWLY = { timeout: 20_000 };

/** As a browser opens one in advance. */
function leaveSilent(socket: Socket): Socket {
  onTestFinished(() => void socket.destroy());
  return socket.on("error", () => {}).resume();
}

async function expectPromptExit(server: TestServer, signal: NodeJS.Signals): Promise<void> {
  const start = performance.now();
  expect(await server.kill(signal)).toBe(0);
  // Half of the time after which the server cuts connections off.
  expect(performance.now() - start).toBeLessThan(5_000);
}

test("a second server on the same folder says so in one line, and the first goes on", async () => {
  const data = join(folderForTest(), "new");
  const { api } = await commandForTest({
    data,
    args: ["--base-path", "ops/mq"],
    env: { RESPOOL_MAX_BODY_MB: "1", RESPOOL_HOST: "" },
  });
  await expect(commandForTest({ data })).rejects.toThrow(
    /^Exit code 1: Respool cannot start\. Another Respool server [^\n]*\n$/,
  );
  expect(api.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/ops\/mq\/$/);
  expect(
    (await api.refusal("publishToTopic", { params: { topic: "a" }, body: "x".repeat(MB + 1) })).detail,
  ).toContain("1 MB");
  for (const file of ["", ...readdirSync(data)]) expect(statSync(join(data, file)).mode & 0o077).toBe(0);
});

test("a bad flag ends the command with its name", async () => {
  await expect(commandForTest({ args: ["--prot", "1"] })).rejects.toThrow(/^Exit code 1: .*--prot.*--help/s);
});

test("SIGTERM ends long polls, finishes a publish and a send that are under way, and exits 0", async () => {
  const held: ServerResponse[] = [];
  const destination = await startDestination((response) => held.push(response));
  const server = await commandForTest();
  const { api, url, data } = server;
  const pushed = await newQueue(api, { output: { type: "http", url: destination.url } });
  const [polled, filled] = [await newQueue(api), await newQueue(api)];
  await api.call("publishToQueue", { params: pushed, body: "x" });
  await expect.poll(() => held.length).toBe(1);

  await once(leaveSilent(connect(Number(new URL(url).port), "127.0.0.1")), "connect");
  const upload = beginRequest(api, `POST queues/${filled.name}/messages`, {
    expect: "100-continue",
    "content-length": 1,
  });
  await once(upload, "continue");
  const receiving = api.call("receive", { params: polled, body: { waitMs: 60_000 } });
  await expect.poll(async () => (await statsOf(api, polled)).consumers).toBe(1);

  const exit = expectPromptExit(server, "SIGTERM");
  expect(await receiving).toEqual({ items: [] });
  expect((await answerTo(upload.end("x"))).status).toBe(201);
  only(held).end();
  await exit;

  const again = (await commandForTest({ data })).api;
  expect((await statsOf(again, filled)).waiting).toBe(1);
  expect((await again.call("getQueue", { params: pushed })).totals.delivered).toBe(1);
  expect(held).toHaveLength(1);
});

test("with TLS it serves HTTPS, sets a Secure cookie, and still drains", async () => {
  const server = await commandForTest({ args: ["--tls-cert", TEST_TLS.cert, "--tls-key", TEST_TLS.key] });
  const ca = readFileSync(TEST_TLS.cert);
  const port = Number(new URL(server.url).port);
  await once(leaveSilent(connect(port, "127.0.0.1")), "connect");
  const secure = leaveSilent(connectTls({ port, host: "127.0.0.1", ca }));
  await once(secure, "secureConnect");
  const signIn = request(`${server.url}api/v1/session`, {
    method: "POST",
    ca,
    headers: { expect: "100-continue" },
  });
  await once(signIn, "continue");

  const exit = expectPromptExit(server, "SIGINT");
  await once(secure, "close");
  const response = await answerTo(signIn.end(JSON.stringify({ token: server.adminToken })));
  expect(response.headers.get("set-cookie")).toContain("; Secure");
  await exit;
});

test("no answer, log or export shows a secret, and the data folder holds no token or password", async () => {
  const [password, secret, key] = ["a-long-password", "signing-secret-1", "header-value-1"];
  const destination = await startDestination((response, { headers }) =>
    response.writeHead(400).end(`bad key ${headers["x-key"]}`),
  );
  const provider = await startProvider();
  onTestFinished(provider.stop);
  const server = await commandForTest({
    args: ["--log-level", "debug", "--general-log", "both", "--message-audit", "both"],
    env: provider.variables({ ops: { default: "viewer" } }),
  });
  const { api, data, adminToken } = server;
  const code = new URL(server.setupUrl ?? "").hash.slice(1);
  const setUp = await api.send("setUp", { body: { code, name: "ada", password } });
  const cookie = /^respool_session=([^;]+)/.exec(setUp.headers.get("set-cookie") ?? "")?.[1] ?? "";
  const { token } = await api.call("createToken", {
    body: { name: "ci", grants: { default: ["messages:consume"] } },
  });
  const output = { type: "http", url: destination.url, secret, headers: { "X-Key": key } } as const;
  const queue = await newQueue(api, { output });
  await api.call("publishToQueue", { params: queue, body: "x" });
  await expect.poll(async () => (await statsOf(api, queue)).failed).toBe(1);
  const ids = {
    causes: (await causeOf(api, queue)).id,
    failures: only((await api.call("listFailures")).items).id,
  };

  const wrongToken = "rsp_mistyped-token";
  const toClients: unknown[] = [];
  for (const one of [token, wrongToken]) {
    toClients.push((await RawMqtt.connect(server, { token: one })).connack);
    const stomp = new StompSocket(server);
    stomp.write("CONNECT", { login: "ci", passcode: one });
    toClients.push(await stomp.next());
  }
  expect(toClients).toMatchObject([
    { reasonCode: 0 },
    { command: "CONNECTED" },
    { reasonCode: 0x86 },
    { command: "ERROR" },
  ]);

  provider.serve(`${server.url}sso/callback`);
  provider.accounts.grace = { groups: ["ops"] };
  const visit = await visitProvider(server.url, "grace");
  const signedOn = await comeBack(server.url, visit);
  const ssoCookie = /respool_session=([^;]+)/.exec(signedOn.headers.get("set-cookie") ?? "")?.[1] ?? "";
  const [second, third] = ["a-second-password", "a-third-password"];

  const answers = [
    setUp,
    signedOn,
    await comeBack(server.url, visit),
    await api.withToken(wrongToken).send("getSession"),
    await api.send("signIn", { body: { name: second, password: third } }),
    await api.send("createUser", { body: { name: "bea", password: second, grants: { default: ["read"] } } }),
    await api.send("setPassword", { params: { name: "bea" }, body: { password: third } }),
    await api.send("putQueue", { params: queue, body: { output } }),
    await api.send("putQueue", { params: queue, body: `{"output": {"secret": ${secret}}}` as never }),
    await api.send("patchQueue", {
      params: queue,
      body: { output: { secret: `${secret}\n`, headers: { "X-Key": `${key}\n` } } },
    }),
    await api.send("signIn", { body: { password } as never }),
  ];
  for (const [name, { method, path }] of Object.entries(routes) as [keyof Api, Route][]) {
    const id = path.includes("causes") ? ids.causes : ids.failures;
    if (method === "GET") answers.push(await api.send(name, { params: { ...queue, id } }));
  }
  answers.push(await fetch(`${server.url}metrics`, { headers: { authorization: `Bearer ${adminToken}` } }));
  const answered =
    (await Promise.all(answers.map((answer) => answer.text()))).join("\n") + JSON.stringify(toClients);

  await server.kill("SIGTERM");
  const contentOf = (folder: string) =>
    Buffer.concat(
      readdirSync(folder, { withFileTypes: true })
        .filter((one) => one.isFile())
        .map(({ name }) => readFileSync(join(folder, name))),
    );
  const stored = contentOf(data);
  const logged = String(contentOf(join(data, "logs")));
  expect(logged).toContain("bad key [redacted]");
  expect(answered).toContain("bad key [redacted]");
  expect(logged).toContain("Single sign-on failed");
  expect(provider.issued).toHaveLength(3);
  const ofSignOn = [ssoCookie, provider.clientSecret, ...provider.issued];
  const credentials = [password, second, third, token, wrongToken, cookie, adminToken, ...ofSignOn];
  for (const one of [...credentials, secret, key])
    expect(answered + logged + server.output()).not.toContain(one);
  expect([...credentials, code].filter((one) => stored.includes(one))).toEqual([]);

  const again = await commandForTest({ data, env: { RESPOOL_ADMIN_TOKEN: "" } });
  expect(again.setupUrl).toBeNull();
  expect((await again.api.refusal("getSession")).status).toBe(401);
  const headers = { cookie: `respool_session=${cookie}` };
  expect((await again.api.withToken(null).call("getSession", { headers })).name).toBe("ada");
  expect((await again.api.withToken(token).call("getSession")).name).toBe("ci");
});

test("the demo yields each kind of cause, mends, and leaves its folder as it was", async () => {
  const data = folderForTest();
  writeFileSync(join(data, "respool.db"), "real data");
  const server = await commandForTest({ command: "demo", data });
  const api = server.api.withToken(null);
  const kinds = async (): Promise<Set<string>> =>
    new Set((await api.call("listCauses")).items.map(({ kind }) => kind));
  await expect.poll(kinds, SLOWLY).toEqual(new Set(KINDS));
  expect([(await api.call("getServer")).demo, await api.call("getDemo")]).toEqual([true, { mended: false }]);

  await api.call("setDemo", { body: { mended: true } });
  const cause = await causeOf(api, { name: "readings" });
  const job = await api.call("replayCause", { params: cause, body: { through: cause.through } });
  await expect
    .poll(() => api.call("getJob", { params: job }), SLOWLY)
    .toMatchObject({ state: "done", delivered: cause.count });

  expect(await server.kill("SIGHUP")).toBe(0);
  expect([readdirSync(data), readFileSync(join(data, "respool.db"), "utf8")]).toEqual([
    ["respool.db"],
    "real data",
  ]);
});
