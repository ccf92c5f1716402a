import { SIGN_IN_MS } from "@respool/core";
import type { ApiClient } from "@respool/testing/clients/api-client";
import { cookieFrom } from "@respool/testing/clients/browser-sign-in";
import { problemIn } from "@respool/testing/clients/checked-answer";
import { rawRequest } from "@respool/testing/clients/raw-request";
import { serverForFile, serverForTest } from "@respool/testing/start-in-process";
import { describe, expect, test } from "vitest";

const ADA = { name: "ada", password: "caf\u00e9 au lait, please" };

function signInWithToken(api: ApiClient, headers = {}): Promise<Response> {
  return api.withToken(null).send("signIn", { body: { token: api.token ?? "" }, headers });
}

test("the last link creates the first administrator once, who then signs in by password", async () => {
  const { api, broker } = await serverForTest();
  const visitor = api.withToken(null);
  const replaced = await broker.signIn.newSetupCode();
  const code = await broker.signIn.newSetupCode();
  expect((await visitor.call("getServer")).needsSetup).toBe(true);
  expect((await visitor.refusal("setUp", { body: { ...ADA, code: replaced } })).code).toBe(
    "wrong-credentials",
  );
  for (const [field, value] of [
    ["password", "too short"],
    ["name", "policy"],
  ] as const) {
    expect((await visitor.refusal("setUp", { body: { ...ADA, code, [field]: value } })).errors).toMatchObject(
      [{ field }],
    );
  }

  const race = await Promise.all([1, 2].map(() => visitor.send("setUp", { body: { ...ADA, code } })));
  expect(race.filter(({ ok }) => ok)).toHaveLength(1);
  expect((await visitor.refusal("setUp", { body: { ...ADA, code } })).code).toBe("already-set-up");
  expect((await visitor.call("getServer")).needsSetup).toBe(false);

  const wrongPassword = await visitor.refusal("signIn", { body: { ...ADA, password: "another one" } });
  expect(wrongPassword.code).toBe("wrong-credentials");
  expect(await visitor.refusal("signIn", { body: { ...ADA, name: "nobody" } })).toEqual(wrongPassword);
  const typedOnAPhone = { ...ADA, password: ADA.password.normalize("NFD") };
  const headers = cookieFrom(await visitor.send("signIn", { body: typedOnAPhone }));
  expect(await visitor.call("getSession", { headers })).toMatchObject({ name: "ada", kind: "user" });
  await visitor.call("putWorkspace", { params: { workspace: "hers" }, headers });
});

describe("a sign-in", async () => {
  const { api, clock, url } = await serverForFile();
  const browser = api.withToken(null);

  test("Signed out looks healthy: after seven days it answers 401, and no empty list", async () => {
    const headers = cookieFrom(await signInWithToken(api));
    clock.advance(SIGN_IN_MS - 1);
    expect((await browser.call("listCauses", { headers })).total).toBe(0);
    clock.advance(1);
    expect((await browser.refusal("listCauses", { headers })).detail).toContain("Sign in again");
  });

  test("ends at sign-out, also for a copy of the cookie, and leaves other sign-ins alone", async () => {
    const [headers, other] = [cookieFrom(await signInWithToken(api)), cookieFrom(await signInWithToken(api))];
    const response = await browser.send("signOut", { headers });
    expect(response.headers.get("set-cookie")).toMatch(/^respool_session=;.*1970/);
    expect((await browser.refusal("getSession", { headers })).status).toBe(401);
    expect((await browser.call("getSession", { headers: other })).kind).toBe("token");
  });

  test("by token has that token's grants, and ends when it is revoked", async () => {
    const { id, token, grants } = await api.call("createToken", {
      body: { name: "viewer", grants: { default: ["read"] } },
    });
    const headers = cookieFrom(await signInWithToken(api.withToken(` ${token}\n`)));
    expect(await browser.call("getSession", { headers })).toEqual({
      name: "viewer",
      tokenId: id,
      signInId: expect.any(String),
      kind: "token",
      grants,
    });
    await api.call("revokeToken", { params: { id } });
    expect((await browser.refusal("getSession", { headers })).status).toBe(401);
  });

  test("works behind a proxy's Basic authentication, but does not rescue a bad token", async () => {
    const cookie = cookieFrom(await signInWithToken(api));
    expect(
      (await browser.send("getSession", { headers: { ...cookie, authorization: "Basic YTpi" } })).status,
    ).toBe(200);
    expect((await api.withToken("wrong").refusal("getSession", { headers: cookie })).status).toBe(401);
  });

  test.each([
    [{ origin: "https://elsewhere.example" }, false],
    [{ origin: "null" }, false],
    [{ origin: "http://127.0.0.1:1" }, false],
    [{ "sec-fetch-site": "cross-site" }, false],
    [{ "sec-fetch-site": "same-site" }, false],
    [{ "sec-fetch-site": "same-origin" }, true],
    [{ origin: new URL(url).origin }, true],
  ])("with %j may change things: %s", async (from, allowed) => {
    const headers = { ...cookieFrom(await signInWithToken(api)), ...from };
    const answers = [
      await browser.send("patchWorkspace", { headers }),
      await signInWithToken(api, from),
      await browser.send("signOut", { headers }),
    ];
    expect(answers.map(({ status }) => status)).toEqual(allowed ? [200, 201, 204] : [403, 403, 403]);
    expect((await api.send("patchWorkspace", { headers: from })).status).toBe(200);
  });
});

test.each([
  ["plain HTTP", {}, "Path=/; HttpOnly; SameSite=Strict"],
  ["a base path", { basePath: "/ops/mq/" }, "Path=/ops/mq/; HttpOnly; SameSite=Strict"],
  ["a trusted proxy", { trustProxy: 1 }, "Path=/; HttpOnly; Secure; SameSite=Strict"],
  ["a public URL", { publicUrl: new URL("https://mq.example") }, "Path=/; HttpOnly; Secure; SameSite=Strict"],
])("the cookie's attributes with %s", async (_, site, attributes) => {
  const response = await signInWithToken((await serverForTest(site)).api, { "x-forwarded-proto": "https" });
  const cookie = response.headers
    .get("set-cookie")
    ?.replace(/=[\w-]{43};/, ";")
    .replace(/ Expires=[^;]+;/, "");
  expect(cookie).toBe(`respool_session; Max-Age=604800; ${attributes}`);
});

test("the public URL is the console's own origin, whatever Host the proxy sends", async () => {
  const { api } = await serverForTest({ publicUrl: new URL("https://mq.example") });
  expect((await signInWithToken(api, { origin: "https://mq.example" })).status).toBe(201);
});

describe("the attempt limit", () => {
  async function guess(api: ApiClient, times: number, from: (index: number) => string): Promise<string[]> {
    const attempts = Array.from({ length: times }, (_, index) =>
      signInWithToken(api.withToken("wrong"), { "x-forwarded-for": from(index) }).then(problemIn),
    );
    return (await Promise.all(attempts)).map(({ code }) => code);
  }

  test("allows ten failures in five minutes, whatever address the caller claims", async () => {
    const { api, clock } = await serverForTest();
    for (let good = 0; good < 11; good += 1) cookieFrom(await signInWithToken(api));
    const codes = await guess(api, 14, (index) => `192.0.2.${index}`);
    expect(codes.filter((code) => code === "wrong-credentials")).toHaveLength(10);
    const refused = await signInWithToken(api);
    expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "300"]);
    expect((await api.call("getSession")).kind).toBe("token");
    clock.advance(300_000);
    cookieFrom(await signInWithToken(api));
  });

  test("counts each address by itself behind a trusted proxy", async () => {
    const { api } = await serverForTest({ trustProxy: "loopback" });
    expect(await guess(api, 11, () => "192.0.2.1")).toContain("too-many-attempts");
    expect(await guess(api, 1, () => "192.0.2.2")).toEqual(["wrong-credentials"]);
  });
});

describe("--auth none", async () => {
  const server = await serverForFile({ auth: "none" });
  const api = server.api.withToken(null);

  test("gives a local caller every grant", async () => {
    expect((await api.call("getSession")).kind).toBe("open");
    expect((await api.call("getServer")).needsSetup).toBe(false);
    expect((await api.call("putWorkspace", { params: { workspace: "new" } })).name).toBe("new");
  });

  test.each([{ host: "localhost:1" }, { host: "[::1]:1" }, { origin: new URL(server.url).origin }])(
    "takes %j",
    async (headers) => {
      expect((await rawRequest(api, "GET queues", { headers })).status).toBe(200);
    },
  );

  test.each([
    { host: "mq.example" },
    { host: "127.0.0.1.mq.example" },
    { origin: "https://elsewhere.example" },
    { origin: "null" },
    { "x-forwarded-for": "192.0.2.1" },
    { forwarded: "for=192.0.2.1" },
    { via: "1.1 proxy" },
  ])("refuses %j", async (headers) => {
    expect((await problemIn(await rawRequest(api, "GET queues", { headers }))).code).toBe("foreign-origin");
  });
});
