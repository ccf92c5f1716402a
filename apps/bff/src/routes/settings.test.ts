import { newQueue, type QueueParams } from "@respool/testing/arrange";
import { startDestination } from "@respool/testing/http-destination";
import { serverForFile } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

const { api } = await serverForFile();

test("what GET gives can be sent back by PUT, and changes nothing", async () => {
  const output = {
    type: "http",
    url: (await startDestination()).url,
    secret: "a secret",
    headers: { "X-Key": "k" },
  } as const;
  const params = await newQueue(api, { subscriptions: ["a/>"], maxMessages: 3, output });
  const [queue, workspace] = [await api.call("getQueue", { params }), await api.call("getWorkspace")];
  const audit = await api.call("listAudit");
  expect(await api.call("putQueue", { params, body: queue })).toEqual(queue);
  expect(await api.call("patchQueue", { params, body: queue })).toEqual(queue);
  expect(await api.call("putWorkspace", { body: workspace })).toEqual(workspace);
  expect(await api.call("listAudit")).toEqual(audit);
});

test.each(["putQueue", "patchQueue"] as const)(
  "%s keeps an omitted secret, and null clears it",
  async (route) => {
    const { url, received } = await startDestination();
    const output = { type: "http", url } as const;
    const params = await newQueue(api, {
      output: { ...output, secret: "a secret", headers: { "X-Key": "k" } },
    });
    const sentHeaders = async (to: QueueParams): Promise<string[]> => {
      await api.call("publishToQueue", { params: to, body: "x" });
      await expect.poll(() => received.length).toBe(1);
      return Object.keys(received.pop()?.request.headers ?? {})
        .filter((name) => /x-key|signature/.test(name))
        .sort();
    };
    await api.call(route, { params, body: { output: { ...output, concurrency: 2 } } });
    expect(await sentHeaders(params)).toEqual(["webhook-signature", "x-key"]);
    const cleared = await api.call(route, {
      params,
      body: { output: { ...output, secret: null, headers: null } },
    });
    expect(cleared.output).toMatchObject({ hasSecret: false, headerNames: [] });
    expect(await sentHeaders(params)).toEqual([]);
  },
);

test("PATCH merges objects, replaces lists and resets by null, where PUT resets what it omits", async () => {
  const output = { type: "http", url: (await startDestination()).url, headers: { A: "1", B: "2" } } as const;
  const params = await newQueue(api, {
    subscriptions: ["x"],
    maxAttempts: 9,
    inOrder: true,
    expiry: { defaultTtlMs: 5 },
    output,
  });
  const body = {
    subscriptions: ["y"],
    maxAttempts: null,
    expiry: { ttlCeilingMs: 7 },
    output: { headers: { A: null, C: "3" } },
  };
  expect(await api.call("patchQueue", { params, body: body as never })).toMatchObject({
    subscriptions: ["y"],
    maxAttempts: 5,
    inOrder: true,
    expiry: { defaultTtlMs: 5, ttlCeilingMs: 7 },
    output: { headerNames: ["B", "C"] },
  });
  expect(await api.call("putQueue", { params, body: {} })).toMatchObject({
    subscriptions: [],
    inOrder: false,
    output: null,
  });
  expect((await api.refusal("patchQueue", { params: { name: "absent" } })).status).toBe(404);
});

test.each([
  ["putQueue", "getQueue", { name: "once" }],
  ["putWorkspace", "getWorkspace", { workspace: "once" }],
] as const)("%s with If-None-Match: *, or with no body, never replaces", async (put, get, params) => {
  const headers = { "If-None-Match": "*" };
  expect((await api.send(put, { params, headers, body: { maxSpoolMb: 3 } })).status).toBe(201);
  expect((await api.refusal(put, { params, headers })).code).toBe("already-exists");
  for (const body of [undefined, "\n" as never])
    expect((await api.send(put, { params, body })).status).toBe(200);
  expect((await api.call(get, { params })).maxSpoolMb).toBe(3);
});

test("a PUT that omits paused does not end an emergency pause", async () => {
  const params = { workspace: "paused" };
  await api.call("putWorkspace", { params, body: { paused: true } });
  expect((await api.call("putWorkspace", { params, body: {} })).paused).toBe(true);
});

test("following nextCursor gives each queue once", async () => {
  const params = { workspace: "paged" };
  const names = ["a", "b/c", "d%", "é", "😀"];
  await api.call("putWorkspace", { params });
  for (const name of names) await api.call("putQueue", { params: { ...params, name } });
  const pages: string[][] = [];
  let cursor: string | undefined;
  do {
    const { items, nextCursor } = await api.call("listQueues", { params, query: { limit: 2, cursor } });
    pages.push(items.map(({ name }) => name));
    cursor = nextCursor ?? undefined;
  } while (cursor && pages.length < 5);
  expect(pages).toEqual([names.slice(0, 2), names.slice(2, 4), names.slice(4)]);
});
