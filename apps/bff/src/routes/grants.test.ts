import { type Api, GRANTS, type Grant, type Route, api as routes } from "@respool/contracts";
import { failWaiting, newQueue, only, receiveAll, statsOf, withGrants } from "@respool/testing/arrange";
import type { ApiClient } from "@respool/testing/clients/api-client";
import { serverForFile } from "@respool/testing/start-in-process";
import { describe, expect, test } from "vitest";

const { api } = await serverForFile();
await api.call("putWorkspace", { params: { workspace: "other" } });
await api.call("putWorkspace", { params: { workspace: "swept" } });

const onSwept = { swept: ["read"] } as const;
const password = "a long password";
const sweptOnly = { query: { workspace: "swept", limit: 1_000 } };
await api.call("createUser", { body: { name: "resident", password, grants: onSwept } });
const sweptToken = await api.call("createToken", { body: { name: "resident's", grants: onSwept } });

/** A route that is missing here answers 400 for want of its body, which fails its test. */
const AIMED_AT_SWEPT: Partial<Record<keyof Api, object>> = {
  createUser: { name: "new", password, grants: onSwept },
  patchUser: { grants: { swept: null } },
  setPassword: { password },
  createToken: { name: "new", grants: onSwept },
};

function allBut(...grants: (Grant | undefined)[]): Grant[] {
  return GRANTS.filter((grant) => !grants.includes(grant));
}

describe.each(Object.entries(routes) as [keyof Api, Route][])(
  "%s",
  (name, { access, accessByField = {} }) => {
    const params = { workspace: "swept", name: "any", id: "any", topic: "a" };
    const status = async (caller: ApiClient): Promise<number> => (await caller.send(name, { params })).status;

    if (access === "public") {
      test("needs no token", async () =>
        expect([200, 204, 400]).toContain(await status(api.withToken(null))));
      return;
    }
    test("refuses a call with no token, or an unknown one", async () => {
      for (const token of [null, "rsp_unknown"]) {
        const response = await api.withToken(token).send(name, { params });
        expect([response.status, response.headers.get("www-authenticate")]).toEqual([
          401,
          'Bearer realm="Respool"',
        ]);
      }
    });
    if (access === "signed-in") return;
    if (access === "some-admin") {
      test("needs admin on a workspace, and nothing else", async () => {
        const lacking = await withGrants(api, { "*": allBut("admin") });
        expect(await lacking.refusal(name, { params })).toMatchObject({
          code: "forbidden",
          detail: expect.stringContaining("admin"),
        });
        expect([200, 400, 404]).toContain(await status(await withGrants(api, { swept: ["admin"] })));
      });
      test("neither shows nor changes the users and tokens of another workspace", async () => {
        const stranger = await withGrants(api, { other: GRANTS });
        const both = async () => [
          await api.call("listUsers", sweptOnly),
          await api.call("listTokens", sweptOnly),
        ];
        const before = await both();
        const body = AIMED_AT_SWEPT[name] as never;
        const response = await stranger.send(name, { params: { name: "resident", id: sweptToken.id }, body });
        expect(name.startsWith("list") ? [200] : [403, 404]).toContain(response.status);
        if (response.ok) expect(await response.text()).not.toMatch(/swept|resident/);
        expect(await both()).toEqual(before);
      });
      return;
    }

    const [where, grant] = access === "server-admin" ? (["*", "admin"] as const) : ["swept", access];
    test(`needs ${grant} on ${where}, and nothing else`, async () => {
      const lacking = await withGrants(api, { [where]: allBut(grant) });
      expect(await lacking.refusal(name, { params })).toMatchObject({
        code: "forbidden",
        detail: expect.stringContaining(grant),
      });
      expect(
        await status(await withGrants(api, { [where]: allBut(grant, ...Object.values(accessByField)) })),
      ).toBe(403);
      const allowed = await status(await withGrants(api, { [where]: [grant] }));
      expect([routes[name].status, 201, 400, 404]).toContain(allowed);
    });
    test("refuses a token for another workspace, whether or not this one exists", async () => {
      const stranger = await withGrants(api, { other: GRANTS });
      const existing = await stranger.refusal(name, { params });
      const missing = await stranger.refusal(name, { params: { ...params, workspace: "none" } });
      expect(existing.status).toBe(403);
      expect(missing).toEqual({ ...existing, detail: existing.detail.replace("swept", "none") });
    });
  },
);

test("the routes that need no grant are these alone, and a workspace's routes all need one", () => {
  const all = Object.entries<Route>(routes);
  const needing = (wanted: Route["access"]) =>
    all.flatMap(([name, { access }]) => (access === wanted ? name : []));
  expect(needing("public")).toEqual(["getServer", "setUp", "signIn", "signOut"]);
  expect(needing("signed-in")).toEqual([
    "getSession",
    "changeOwnPassword",
    "getDemo",
    "listWorkspaces",
    "listNodes",
    "getLogSettings",
  ]);
  for (const [name, { path, access }] of all) {
    if (access === "server-admin") continue;
    expect(
      GRANTS.some((grant) => grant === access),
      name,
    ).toBe(path.includes("{workspace}"));
  }
});

describe("fields with a grant of their own", async () => {
  const operator = await withGrants(api, { default: ["durability:write"] });
  const configurer = await withGrants(api, { default: ["config:write"] });

  test("one who has neither grant is told of both", async () => {
    const viewer = await withGrants(api, { default: ["read"] });
    expect((await viewer.refusal("patchWorkspace", { body: { paused: true } })).detail).toContain(
      'config:write on the workspace "default", or durability:write to change only "paused".',
    );
  });

  test("pausing needs durability:write, and the other settings config:write", async () => {
    expect(await configurer.refusal("patchWorkspace", { body: { paused: true } })).toMatchObject({
      status: 403,
    });
    const mixed = { paused: true, maxSpoolMb: 1 };
    expect((await operator.refusal("patchWorkspace", { body: mixed })).detail).toContain("config:write");
    expect(await api.call("getWorkspace")).toMatchObject({ paused: false, maxSpoolMb: null });
    expect((await operator.call("patchWorkspace", { body: { paused: true } })).paused).toBe(true);
    expect((await operator.call("patchWorkspace", { body: { paused: null } })).paused).toBe(false);
  });

  test("holding a queue needs durability:write, by PATCH and by PUT", async () => {
    const params = await newQueue(api);
    for (const route of ["patchQueue", "putQueue"] as const) {
      expect((await configurer.refusal(route, { params, body: { outgoing: false } })).detail).toContain(
        "durability:write",
      );
    }
    expect((await operator.refusal("patchQueue", { params, body: { maxAttempts: 1 } })).status).toBe(403);
    await operator.call("patchQueue", { params, body: { outgoing: false } });
    expect((await configurer.refusal("putQueue", { params, body: {} })).status).toBe(403);
    const body = { outgoing: false, maxAttempts: 2 };
    expect(await configurer.call("putQueue", { params, body })).toMatchObject(body);
  });
});

describe("tokens", () => {
  test.each([
    ["a grant that it lacks", { default: ["config:write"] }],
    ["a workspace that it does not administer", { other: ["read"] }],
    ["every workspace", { "*": ["read"] }],
    ["one good workspace and one bad", { default: ["read"], other: ["read"] }],
  ] as const)("an administrator cannot give %s", async (_, grants) => {
    const admin = await withGrants(api, { default: ["admin", "read"], other: ["read"] });
    expect((await admin.refusal("createToken", { body: { name: "more", grants } })).code).toBe("forbidden");
  });

  test("without admin, none is made, listed or revoked", async () => {
    const editor = await withGrants(api, { "*": allBut("admin") });
    const body = { name: "mine", grants: { default: ["read"] } } as const;
    const { id } = await api.call("createToken", { body });
    expect((await editor.refusal("createToken", { body })).status).toBe(403);
    expect((await editor.refusal("listTokens")).status).toBe(403);
    expect((await editor.refusal("revokeToken", { params: { id } })).status).toBe(403);
  });

  test("an administrator sees and revokes only the tokens that lie wholly in its workspaces", async () => {
    const admin = await withGrants(api, { team: ["admin", "read"] });
    const own = await admin.call("createToken", { body: { name: "own", grants: { team: ["read"] } } });
    const wider = await api.call("createToken", {
      body: { name: "wider", grants: { team: ["read"], other: ["read"] } },
    });
    const first = await admin.call("listTokens", { query: { limit: 1 } });
    const second = await admin.call("listTokens", { query: { limit: 1, cursor: first.nextCursor ?? "" } });
    expect([only(first.items).name, only(second.items).name, second.nextCursor]).toEqual([
      "tester",
      "own",
      null,
    ]);
    expect((await admin.refusal("revokeToken", { params: wider })).status).toBe(404);
    await admin.call("revokeToken", { params: own });
    expect((await api.withToken(own.token).refusal("getSession")).status).toBe(401);
    expect((await api.withToken(wider.token).call("getSession")).name).toBe("wider");
  });

  test.each(["policy", "Admin token"])("none passes for %s in the audit trail", async (name) => {
    const { errors } = await api.refusal("createToken", { body: { name, grants: { default: ["read"] } } });
    expect(errors).toMatchObject([{ field: "name" }]);
  });

  test("the list of workspaces holds only the caller's", async () => {
    const { items } = await (await withGrants(api, { other: ["messages:publish"] })).call("listWorkspaces");
    expect(items).toEqual([{ name: "other", grants: ["messages:publish"] }]);
  });
});

test("the ids and receipts of one workspace find nothing in another", async () => {
  const home = await newQueue(api);
  const away = { ...home, workspace: "other" };
  await api.call("putQueue", { params: away });
  await api.call("publishBatch", {
    body: { messages: ["1", "2"].map((body) => ({ queue: home.name, body })) },
  });
  const first = await failWaiting(api, home);
  const job = await api.call("replayCause", { params: first, body: { perSecond: 0.001 } });
  await expect.poll(async () => (await statsOf(api, home)).waiting).toBe(1);
  const { receipt } = only(await receiveAll(api, home));
  const waiting = await api.call("publishToQueue", { params: home, body: "3" });
  const failure = only((await api.call("listFailures", { query: { cause: first.id } })).items);

  const bodies: Partial<Record<keyof Api, object>> = {
    discardCause: { through: first.through },
    handOverCause: { owner: "ada", note: null, revision: 0 },
    editFailure: { body: "edited", revision: "1" },
  };
  const ids: Record<string, string> = { causes: first.id, failures: failure.id, jobs: job.id };
  for (const [name, { path }] of Object.entries(routes) as [keyof Api, Route][]) {
    const id = ids[/(\w+)\/\{id\}/.exec(path)?.[1] ?? ""];
    const body = bodies[name];
    if (id) expect((await api.refusal(name, { params: { ...away, id }, body })).status, name).toBe(404);
  }
  for (const name of ["replayFailures", "discardFailures"] as const) {
    const { skipped } = await api.call(name, { params: away, body: { ids: [failure.id] } });
    expect(skipped).toEqual([{ id: failure.id, code: "not-found" }]);
  }
  expect((await api.call("listFailures", { params: away, query: { cause: first.id } })).items).toEqual([]);
  expect((await api.call("settle", { params: away, body: { ack: [receipt] } })).stale).toEqual([receipt]);
  expect((await api.call("moveMessages", { params: away, body: { ids: [waiting.id] } })).done).toBe(0);
  expect(await statsOf(api, home)).toMatchObject({ waiting: 1, inFlight: 1, failed: 1 });
});
