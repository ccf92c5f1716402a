// biome-ignore lint/style/noRestrictedImports: the provider is reached with the fetch that the command passes in
import { proxiedFetch } from "@respool/connectors";
import { ROLES } from "@respool/contracts";
import { PROVIDER_SIGN_IN_MS } from "@respool/core";
import { comeBack, cookiesSetBy, type Visit, visitProvider } from "@respool/testing/clients/visit-provider";
import { startProvider } from "@respool/testing/identity-provider";
import { serverForTest } from "@respool/testing/start-in-process";
import { expect, onTestFinished, test } from "vitest";
import type { HttpOptions, SingleSignOnSettings } from "../options.ts";

async function arrange(site: Partial<HttpOptions> = {}, settings: Partial<SingleSignOnSettings> = {}) {
  const provider = await startProvider();
  onTestFinished(provider.stop);
  provider.accounts.grace = { preferred_username: "grace", groups: ["staff", "ops", "constructor"] };
  const singleSignOn: SingleSignOnSettings = {
    label: "Acme",
    issuer: new URL(provider.issuer),
    clientId: provider.clientId,
    clientSecret: provider.clientSecret,
    scopes: "openid profile",
    groupsClaim: "groups",
    fetch: proxiedFetch,
    roles: {
      ops: { default: "operator" },
      staff: { default: "viewer", south: "viewer" },
      root: { "*": "administrator" },
    },
    ...settings,
  };
  const server = await serverForTest({ singleSignOn, ...site });
  provider.serve(new URL("sso/callback", site.publicUrl ?? server.url).href);
  const finish = async (visit: Visit) => {
    const response = await comeBack(server.url, visit);
    const cookie = cookiesSetBy(response).find((one) => one.startsWith("respool_session="));
    return { location: response.headers.get("location"), cookie };
  };
  const signIn = async (account: string, next?: string) =>
    finish(await visitProvider(server.url, account, next));
  const sessionOf = async ({ cookie = "" }) =>
    (await server.api.withToken(null).send("getSession", { headers: { cookie } })).json();
  return { provider, server, finish, signIn, sessionOf };
}

const turnedBack = (problem: string, path = "/") => ({
  location: `${path}#single-sign-on=${problem}`,
  cookie: undefined,
});

test("groups give roles by workspace, anew at each sign-in, for twelve hours", async () => {
  const { provider, server, signIn, sessionOf } = await arrange();
  const { api, clock } = server;
  const first = await signIn("grace");
  expect(await sessionOf(first)).toMatchObject({ name: "grace", signsInWith: "single-sign-on" });
  expect((await sessionOf(first)).grants).toEqual({ default: ROLES.operator, south: ROLES.viewer });

  const params = { name: "grace" };
  const password = "a long password";
  expect((await api.refusal("patchUser", { params, body: { grants: { default: ["admin"] } } })).code).toBe(
    "managed-by-provider",
  );
  expect((await api.refusal("setPassword", { params, body: { password } })).code).toBe("no-password");
  expect((await api.refusal("signIn", { body: { name: "grace", password } })).code).toBe("wrong-credentials");

  provider.accounts.grace = { preferred_username: "renamed", groups: ["staff"] };
  await signIn("grace");
  expect(await sessionOf(first)).toMatchObject({ name: "grace", grants: { default: ROLES.viewer } });
  expect((await api.call("listAudit")).items.slice(0, 2)).toMatchObject([
    { actor: "single sign-on", action: "user.change-grants", target: "grace (read)" },
    { actor: "single sign-on", action: "user.create", target: "grace" },
  ]);
  clock.advance(PROVIDER_SIGN_IN_MS);
  expect((await sessionOf(first)).status).toBe(401);
});

test("without a mapped group nobody is created, and one who has lost theirs is signed out", async () => {
  const { provider, server, signIn, sessionOf } = await arrange();
  provider.accounts.visitor = { preferred_username: "visitor" };
  expect(await signIn("visitor", "/w/default/queues")).toEqual(turnedBack("no-role", "/w/default/queues"));
  expect((await server.api.call("listUsers")).items).toEqual([]);
  const earlier = await signIn("grace");
  provider.accounts.grace = { groups: ["sales"] };
  expect(await signIn("grace")).toEqual(turnedBack("no-role"));
  expect((await sessionOf(earlier)).status).toBe(401);
});

test("a name from the provider never leads into another's account", async () => {
  const { provider, server, signIn, sessionOf } = await arrange();
  await server.api.call("createUser", {
    body: { name: "ada", password: "a long password", grants: { "*": ROLES.administrator } },
  });
  const names = [];
  for (const [index, name] of ["Ada", "ada", "policy", "a\nb", "..", "é".repeat(300)].entries()) {
    provider.accounts[index] = { preferred_username: name, groups: ["ops"] };
    const session = await sessionOf(await signIn(String(index)));
    expect(session.grants).toEqual({ default: ROLES.operator });
    names.push(session.name);
  }
  expect(names).toEqual([
    "Ada (SSO)",
    expect.stringMatching(/^ada \(SSO .{8}\)$/),
    "policy (SSO)",
    "ab",
    "user",
    "é".repeat(46),
  ]);
});

test("it works behind a proxy, across a restart, and returns only to the console's own pages", async () => {
  const { server, finish, signIn } = await arrange({
    basePath: "/ops/mq/",
    publicUrl: new URL("https://mq.example/ops/mq/"),
  });
  const start = await fetch(`${server.url}sso/start`, { redirect: "manual" });
  expect(start.headers.get("set-cookie")).toMatch(
    /Max-Age=600; Path=\/ops\/mq\/sso\/callback; .*HttpOnly; Secure; SameSite=Lax$/,
  );
  const link = "/ops/mq/w/s%C3%BCd/failed?cause=c1&q=a%26b";
  const visit = await visitProvider(server.url, "grace", link);
  expect(visit.callback.origin).toBe("https://mq.example");
  await server.restart();
  expect(await finish(visit)).toEqual({ location: link, cookie: expect.any(String) });

  const elsewhere = [
    "https://a.example/ops/mq/w/x",
    "//a.example/ops/mq/w/x",
    "/\\a.example",
    "/.//a.example",
    "/ops/mq/w/../../x",
    "javascript:1",
    `/ops/mq/w/${"x".repeat(4_000)}`,
  ];
  for (const next of elsewhere) expect((await signIn("grace", next)).location, next).toBe("/ops/mq/");
});

test("an answer counts once, and only in the browser that asked for it", async () => {
  const { server, finish } = await arrange();
  const visit = () => visitProvider(server.url, "grace");
  const [mine, theirs] = [await visit(), await visit()];
  expect(await finish({ ...mine, cookie: "" })).toEqual(turnedBack("expired"));
  expect(await finish({ ...mine, cookie: theirs.cookie })).toEqual(turnedBack("expired"));

  const swapped = new URL(mine.callback);
  swapped.searchParams.set("code", theirs.callback.searchParams.get("code") ?? "");
  expect(await finish({ ...mine, callback: swapped })).toEqual(turnedBack("failed"));
  const other = await visit();
  expect(await finish({ ...other, cookie: other.cookie.replace("=", "=another-nonce") })).toEqual(
    turnedBack("failed"),
  );

  expect((await finish({ ...mine, cookie: `${theirs.cookie}; ${mine.cookie}` })).cookie).toBeDefined();
  expect(await finish(mine)).toEqual(turnedBack("failed"));
});

test("a provider that refuses, is away or does not know the secret is told apart, and the log says why", async () => {
  const { provider, server, finish, signIn } = await arrange({}, { clientSecret: "not-the-secret" });
  expect(await signIn("cancel")).toEqual(turnedBack("refused"));
  expect(await signIn("grace")).toEqual(turnedBack("failed"));
  expect(server.logged.join()).toContain("401");

  const visit = await visitProvider(server.url, "grace");
  provider.leave();
  expect(await finish(visit)).toEqual(turnedBack("away"));
  const start = await fetch(`${server.url}sso/start?next=/w/default`, { redirect: "manual" });
  expect(start.headers.get("location")).toBe(turnedBack("away", "/w/default").location);
  for (const secret of ["not-the-secret", ...provider.issued])
    expect(server.logged.join()).not.toContain(secret);
});
