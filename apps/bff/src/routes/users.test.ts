import { type Grants, ROLES } from "@respool/contracts";
import { withGrants } from "@respool/testing/arrange";
import { cheapPasswordHashes } from "@respool/testing/cheap-password-hashes";
import type { ApiClient } from "@respool/testing/clients/api-client";
import { signInAs } from "@respool/testing/clients/browser-sign-in";
import { serverForTest } from "@respool/testing/start-in-process";
import { beforeAll, expect, test } from "vitest";

beforeAll(cheapPasswordHashes);

const password = "a long password";
const EVERYTHING = { "*": ROLES.administrator };

async function newUser(api: ApiClient, name: string, grants: Grants) {
  await api.call("createUser", { body: { name, password, grants } });
  return { name };
}

async function auditOf(api: ApiClient, workspace: string): Promise<string[]> {
  const { items } = await api.call("listAudit", { params: { workspace } });
  return items
    .filter(({ action }) => action.startsWith("user."))
    .map(({ action, target }) => `${action} ${target}`)
    .reverse();
}

test("each change to a user holds at once, for their stream too, and is audited where it matters", async () => {
  const { api, clock } = await serverForTest();
  const browser = api.withToken(null);
  await api.call("putWorkspace", { params: { workspace: "south" } });
  const params = await newUser(api, "Zoë/ops", { default: ["messages:consume", "read", "read"] });
  expect(await api.call("getUser", { params })).toMatchObject({
    lastSignInAt: null,
    grants: { default: ["read", "messages:consume"] },
  });
  const headers = await signInAs(api, "zoë/OPS", password);
  expect((await api.call("getUser", { params })).lastSignInAt).toBe(new Date(clock.now()).toISOString());
  const stream = await browser.send("subscribe", { query: { topic: "t" }, headers });

  await api.call("patchUser", { params, body: { grants: { south: ["read"] } } });
  await browser.call("listQueues", { params: { workspace: "south" }, headers });
  expect((await api.call("listClients")).total).toBe(1);
  await api.call("patchUser", { params, body: { grants: { default: ["read"], south: null } } });
  expect(await stream.text()).toContain("The grant messages:consume was taken away.");
  expect((await browser.refusal("listQueues", { params: { workspace: "south" }, headers })).status).toBe(403);

  await api.call("setPassword", { params, body: { password: "another password" } });
  expect((await browser.refusal("getSession", { headers })).status).toBe(401);
  const again = await signInAs(api, params.name, "another password");
  await api.call("deleteUser", { params });
  await newUser(api, params.name, { elsewhere: ["read"] });
  expect((await browser.refusal("getSession", { headers: again })).status).toBe(401);

  expect(await auditOf(api, "south")).toEqual([
    "user.change-grants Zoë/ops (read)",
    "user.change-grants Zoë/ops (no grants)",
  ]);
  expect(await auditOf(api, "default")).toEqual([
    "user.create Zoë/ops",
    "user.change-grants Zoë/ops (read)",
    "user.set-password Zoë/ops",
    "user.delete Zoë/ops",
    "user.create Zoë/ops",
  ]);
});

test("changing one's own password needs the current one, and ends the other sign-ins with their streams", async () => {
  const { api } = await serverForTest();
  const browser = api.withToken(null);
  const params = await newUser(api, "ada", EVERYTHING);
  const [headers, other] = [await signInAs(api, "ada", password), await signInAs(api, "ada", password)];
  const stream = await browser.send("subscribe", { query: { topic: "t" }, headers: other });
  const body = { currentPassword: password, password: "another password" };

  expect(
    (await browser.refusal("changeOwnPassword", { body: { ...body, currentPassword: "a guess" }, headers }))
      .errors,
  ).toMatchObject([{ field: "currentPassword" }]);
  expect((await browser.refusal("setPassword", { params, body: { password }, headers })).detail).toContain(
    "your own",
  );
  expect((await api.refusal("changeOwnPassword", { body })).code).toBe("no-password");
  await browser.call("changeOwnPassword", { body, headers });

  expect((await browser.call("getSession", { headers })).name).toBe("ada");
  expect((await browser.refusal("getSession", { headers: other })).status).toBe(401);
  expect(await stream.text()).toContain("Your sign-in has ended");
  await signInAs(api, "ada", body.password);
});

test("an administrator of one workspace manages grants on it, takes nothing over, and learns of no other", async () => {
  const { api } = await serverForTest();
  const admin = await withGrants(api, { team: ["admin", "read", "durability:write"] });
  const shared = await newUser(api, "shared", { team: ["read"], secret: ["read"] });
  const mightier = await newUser(api, "Mightier", { team: ["config:write"] });
  const outsider = await newUser(api, "outsider", { secret: ["read"] });
  const own = await newUser(admin, "own", { team: ["read"] });

  const first = await admin.call("listUsers", { query: { limit: 1 } });
  const rest = await admin.call("listUsers", { query: { cursor: first.nextCursor ?? "" } });
  expect([...first.items, ...rest.items]).toMatchObject([
    { name: "Mightier", canSetPassword: false, canDelete: true },
    { name: "own", canSetPassword: true, canDelete: true },
    { name: "shared", canSetPassword: false, canDelete: false },
  ]);
  const refusals = [
    await admin.refusal("setPassword", { params: shared, body: { password } }),
    await admin.refusal("setPassword", { params: mightier, body: { password } }),
    await admin.refusal("deleteUser", { params: shared }),
    await admin.refusal("patchUser", { params: own, body: { grants: { team: ["config:write"] } } }),
    await admin.refusal("patchUser", { params: own, body: { grants: { "*": ["read"] } } }),
    await admin.refusal("createUser", {
      body: { name: "more", password, grants: { team: ["config:write"] } },
    }),
    await admin.refusal("listUsers", { query: { workspace: "guessed" } }),
  ];
  expect(refusals.map(({ code }) => code)).toEqual(refusals.map(() => "forbidden"));
  expect((await admin.refusal("getUser", { params: outsider })).status).toBe(404);
  expect(
    (await admin.refusal("patchUser", { params: outsider, body: { grants: { team: null } } })).status,
  ).toBe(404);

  const joined = await admin.call("patchUser", {
    params: outsider,
    body: { grants: { team: ROLES.operator } },
  });
  await admin.call("patchUser", { params: mightier, body: { grants: { team: ["config:write", "read"] } } });
  await admin.call("patchUser", { params: shared, body: { grants: { team: [] } } });
  await admin.call("setPassword", { params: own, body: { password } });
  expect(JSON.stringify([first, rest, refusals, joined])).not.toContain("secret");
  expect((await api.call("getUser", { params: shared })).grants).toEqual({ secret: ["read"] });
  expect((await api.call("getUser", { params: outsider })).grants).toEqual({
    secret: ["read"],
    team: ROLES.operator,
  });
});

test("the last administrator stays, also when the last two go at once", async () => {
  const { api, broker } = await serverForTest();
  await newUser(api, "ada", EVERYTHING);
  await newUser(api, "bea", EVERYTHING);
  const caller = await api.call("getSession");
  const race = await Promise.allSettled([
    broker.users.delete("ada", caller),
    broker.users.changeGrants("bea", { grants: { "*": ROLES.editor } }, caller),
  ]);
  expect(race).toMatchObject([{ status: "fulfilled" }, { reason: { code: "last-administrator" } }]);

  const params = { name: "bea" };
  expect((await api.refusal("deleteUser", { params })).code).toBe("last-administrator");
  // Nobody could give the other grants back.
  expect((await api.refusal("patchUser", { params, body: { grants: { "*": ["admin"] } } })).code).toBe(
    "last-administrator",
  );
  await api.call("patchUser", { params, body: { grants: { default: ["read"] } } });
});

test("a name stays a user's or a token's for good, however it is spelt", async () => {
  const { api } = await serverForTest();
  const grants = { default: ["read"] } as const;
  await newUser(api, "ada", grants);
  const faultOfUser = async (name: string) =>
    (await api.refusal("createUser", { body: { name, password, grants } })).detail;
  expect(await faultOfUser("ADA")).toContain("another user's");
  await api.call("deleteUser", { params: { name: "ada" } });
  for (const name of ["ada", " Ada", "a\u200bda", "\uff41da"])
    expect((await api.refusal("createToken", { body: { name, grants } })).detail).toContain(
      "is or was a user's",
    );
  await api.call("revokeToken", {
    params: await api.call("createToken", { body: { name: "shop", grants } }),
  });
  expect(await faultOfUser("Shop")).toContain("is or was a token's");
  expect(await faultOfUser(" \u200b")).toContain("visible");
});
