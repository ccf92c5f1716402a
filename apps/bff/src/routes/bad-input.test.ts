import { once } from "node:events";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { type Api, type Route, api as routes } from "@respool/contracts";
import { failWaiting, only, receiveAll, withGrants } from "@respool/testing/arrange";
import { problemIn } from "@respool/testing/clients/checked-answer";
import { rawRequest } from "@respool/testing/clients/raw-request";
import { serverForFile } from "@respool/testing/start-in-process";
import { afterEach, describe, expect, test } from "vitest";

const { api, url, logged } = await serverForFile();
await api.call("putReplayLog");
await api.call("putQueue", { params: { name: "q" } });
await api.call("publishToQueue", { params: { name: "q" }, body: "x" });
const cause = await failWaiting(api, { name: "q" });

const REQUIRED: Partial<Record<keyof Api, object>> = {
  handOverCause: { owner: null, note: null, revision: 0 },
  editFailure: { body: "x", revision: "1" },
};

afterEach(() => expect(logged.splice(0)).toEqual([]));

describe.each(Object.entries(routes) as [keyof Api, Route][])("%s", (name, route) => {
  const params = { name: "q", id: "x", topic: "a" };
  const faults = async (options: object): Promise<unknown> =>
    (await api.refusal(name, { params, ...options })).errors;

  // Without these, the fault that is named would be another.
  const query = name === "matchTopic" || name === "subscribe" ? { topic: "a" } : {};
  const body = name.endsWith("LogReplay") && route.body ? { from: "beginning" } : {};

  test("names an unknown query parameter", async () => {
    expect(await faults({ query: { ...query, colour: "red" } })).toEqual([
      { field: "colour", detail: "is not a known field" },
    ]);
  });
  if (route.method !== "GET" && typeof route.body !== "string") {
    test("names an unknown field", async () => {
      expect(await faults({ body: { ...body, colour: "red" } })).toContainEqual({
        field: "colour",
        detail: "is not a known field",
      });
    });
    test.each(["{", "null", "[]", '"text"', "a=1"])("refuses the body %s", async (body) => {
      expect((await api.refusal(name, { params, body: body as never })).code).toBe("invalid");
    });
  }
  if (route.query?.safeParse({ cursor: "x" }).success) {
    test.each([
      { cursor: "!?" },
      { cursor: "" },
      { limit: 0 },
      { limit: 1_001 },
      { limit: 1.5 },
      { limit: "ten" },
    ])("names the fault in %j", async (query) => {
      expect(await faults({ query })).toMatchObject([{ field: Object.keys(query)[0] }]);
    });
  }
  if (route.path.includes("{id}") && name !== "discardCause") {
    test("finds nothing by a malformed id", async () => {
      for (const id of ["0", "c", "c-1", "f1.2", "j".repeat(500), "\0", "😀", "' OR 1"]) {
        expect((await api.refusal(name, { params: { id }, body: REQUIRED[name] })).code).toBe("not-found");
      }
    });
  }
});

test.each([
  ["PUT queues/q", '{"expiry": {"ttl": 1}}', "expiry.ttl is not a known field."],
  ["PUT queues/q", '{"__proto__": {}}', "__proto__ is not a known field."],
  ["PUT queues/q", '{"maxAttempts": "5"}', "maxAttempts must be of type number."],
  ["PUT queues/q", '{"maxAttempts": 1e400}', "maxAttempts must be"],
  ["PUT queues/q", '{"subscriptions": ["a", ""]}', "subscriptions.1 must not be empty."],
  ["PUT queues/q", '{\n  "inOrder": true,\n}', "not valid JSON at line 3, column 1."],
  ["PUT queues/q", Buffer.from("\ufeff{}", "utf16le"), "not UTF-8"],
  ["PATCH queues/q", '{"output": {"timeoutMs": 5}}', "output.url is required."],
  [
    "PUT queues/q",
    '{"output": {"type": "kafka"}}',
    'output.type must be "http" or "postgres" or "mqtt" or "source".',
  ],
  [
    "PUT queues/q",
    '{"output": {"type": "postgres", "url": "postgres://a:b@c/d"}}',
    "output.url must not hold a password",
  ],
  [
    "PUT queues/q",
    '{"output": {"type": "postgres", "url": "postgres://a@c/d?host=e"}}',
    "no parameter but sslmode",
  ],
  ["PUT queues/q", '{"output": {"type": "mqtt", "topic": "a/#"}}', "output.topic must not contain + or #."],
  [
    "PATCH queues/q",
    `{"stats": ${'{"a":'.repeat(50_000)}1${"}".repeat(50_001)}`,
    "stats is nested more than",
  ],
  ["PUT queues/.", "", 'name must not be "." or "..".'],
  ["PUT queues/..", "", 'name must not be "." or "..".'],
  ["PUT queues/%2e%2E", "", 'name must not be "." or "..".'],
  ["PUT queues/a%0Ab", "", "name must not contain control characters."],
  ["PUT queues/100%", "", "Write a literal % as %25."],
  ["PUT queues/%FF", "", "not valid percent-encoded UTF-8"],
  ["PUT /api/v1/workspaces/..", "", 'workspace must not be "." or "..".'],
  ["PUT /api/v1/workspaces/*", "", 'workspace must not be "*"'],
  ["GET failures?q=100%", undefined, "Write a literal % as %25."],
  ["GET failures?q=%FF", undefined, "not valid percent-encoded UTF-8"],
  ["GET queues?limit=1&limit=2", undefined, "limit is given more than once."],
  ["POST topics/", "x", "topic must not be empty."],
  ["POST topics/a%00", "x", "topic must not contain a NUL character."],
  ["POST messages", '{"messages": []}', "messages must not be empty."],
  ["POST messages", '{"messages": [{"body": "x"}]}', "messages.0 needs either topic or queue."],
  ["POST messages", '{"messages": [{"topic": "a"}]}', "messages.0 needs either body or bodyBase64."],
  ["POST messages", '{"messages": [{"topic": "a", "body": {}}]}', "messages.0.body must be of type string."],
  [
    "POST messages",
    '{"messages": [{"topic": "a", "body": "\\ud800"}]}',
    "messages.0.body must be valid Unicode",
  ],
  ["POST messages", '{"messages": [{"topic": "a", "bodyBase64": "*"}]}', "bodyBase64 must be valid base64."],
  [`POST causes/${cause.id}/replay`, '{"through": "soon"}', "through"],
  ["POST /api/v1/session", '{"name": "ada"}', "password is required."],
  [
    "POST /api/v1/tokens",
    '{"name": "a", "grants": {"default": ["reed"]}}',
    'grants.default.0 must be "read"',
  ],
])("%# %s says what is wrong", async (line, body, detail) => {
  expect(await problemIn(await rawRequest(api, line, { body }))).toMatchObject({
    code: "invalid",
    detail: expect.stringContaining(detail),
  });
});

test.each([
  ["Respool-TTL-Ms", "5s"],
  ["Respool-TTL-Ms", "-1"],
  ["Respool-TTL", "5"],
  ["Respool-Mode", "fast"],
  ["Respool-Deliver-To-One", "yes"],
  ["Respool-Header-", "x"],
  ["Idempotency-Key", ""],
])("a publish with %s: %s names the header", async (field, value) => {
  const response = await rawRequest(api, "POST topics/a", { headers: { [field]: value }, body: "x" });
  expect((await problemIn(response)).errors).toMatchObject([{ field }]);
});

test("compressed JSON is refused by the name of its header", async () => {
  const response = await rawRequest(api, "PUT queues/q", {
    headers: { "content-encoding": "gzip" },
    body: gzipSync("{}"),
  });
  expect((await problemIn(response)).errors).toMatchObject([{ field: "Content-Encoding" }]);
});

test("JSON as Windows saves it is read", async () => {
  const response = await rawRequest(api, "PUT queues/saved", {
    body: '\ufeff{\r\n\t"maxAttempts": 7\r\n}\r\n',
  });
  expect(await response.json()).toMatchObject({ maxAttempts: 7 });
});

test("an unknown address is 404, and an unknown method 405", async () => {
  for (const line of ["GET nothing", "GET /api/v2/server", "POST /healthz", "GET /assets"]) {
    expect((await problemIn(await rawRequest(api, line))).code).toBe("not-found");
  }
  expect((await problemIn(await rawRequest(api, "GET queues/"))).detail).toContain("ends in a slash");
  const response = await rawRequest(api, "POST queues/q");
  expect([(await problemIn(response)).status, response.headers.get("allow")]).toEqual([
    405,
    "PUT, GET, PATCH, DELETE",
  ]);
});

test("what is not HTTP gets problem details too", async () => {
  const socket = connect(Number(new URL(url).port), "127.0.0.1");
  await once(socket, "connect");
  socket.write("hello\r\n\r\n");
  expect(await text(socket)).toMatch(/^HTTP\/1.1 400 .*problem\+json.*"code":"invalid"/s);
});

test.each(["a/b", "%", "%2F", "constructor", "toString", "😀", " a b ", "a?b#c+d", "...", "\\", "messages"])(
  "%j can name a workspace and a queue",
  async (name) => {
    const params = { workspace: name, name };
    expect(
      (await (await withGrants(api, { default: ["read"] })).refusal("getWorkspace", { params })).status,
    ).toBe(403);
    await api.call("putWorkspace", { params });
    const own = await withGrants(api, {
      [name]: ["read", "config:write", "messages:publish", "messages:consume"],
    });
    await own.call("putQueue", { params });
    await own.call("publishToQueue", { params, body: "x" });
    expect(only((await own.call("listWorkspaces")).items).name).toBe(name);
    expect(only((await own.call("listQueues", { params, query: { q: name } })).items).name).toBe(name);
    expect(only(await receiveAll(own, params)).topic).toBe(`$queue/${name}`);
    await own.call("deleteQueue", { params });
  },
);
