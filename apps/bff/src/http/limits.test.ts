import { once } from "node:events";
import { KB, MB } from "@respool/contracts";
import { failWaiting, newQueue, only, receiveAll, statsOf } from "@respool/testing/arrange";
import { problemIn } from "@respool/testing/clients/checked-answer";
import { answerTo, beginRequest, rawRequest } from "@respool/testing/clients/raw-request";
import { serverForFile, serverForTest } from "@respool/testing/start-in-process";
import { describe, expect, test } from "vitest";

const { api } = await serverForFile();

const batch = (messages: object[]): Promise<Response> =>
  api.send("publishBatch", { body: { messages } as never });
const publish = (topic: string, body = ""): Promise<Response> =>
  api.send("publishToTopic", { params: { topic }, body });
const twoByteText = (bytes: number): string => "é".repeat(Math.floor(bytes / 2)) + "x".repeat(bytes % 2);

test.each<[string, number, number, string, (size: number) => Promise<Response>]>([
  ["a raw body", 10 * MB, 413, "10 MB", (size) => publish("a", "x".repeat(size))],
  ["a body in a batch", 10 * MB, 413, "10 MB", (size) => batch([{ topic: "a", body: twoByteText(size) }])],
  [
    "headers in a batch",
    64 * KB,
    413,
    "64 KB",
    (size) => batch([{ topic: "a", body: "", headers: { h: twoByteText(size - 1) } }]),
  ],
  [
    "percent-encoded headers",
    64 * KB,
    413,
    "64 KB",
    (size) =>
      rawRequest(api, "POST topics/a", {
        headers: { "Respool-Header-h": encodeURIComponent(twoByteText(size - 1)) },
      }),
  ],
  [
    "the messages of a batch",
    1_000,
    413,
    "1000",
    (size) => batch(Array(size).fill({ topic: "a", body: "" })),
  ],
  [
    "the bytes of a batch",
    32 * MB,
    413,
    "32 MB",
    (size) =>
      api.send("publishBatch", { body: '{"messages": [{"topic": "a", "body": ""}]}'.padEnd(size) as never }),
  ],
  ["the bytes of a topic", 1_024, 400, "1024 bytes", (size) => publish(twoByteText(size))],
  ["the levels of a topic", 128, 400, "128 levels", (size) => publish("/".repeat(size - 1))],
  [
    "a queue's name",
    200,
    400,
    "200 bytes",
    (size) => api.send("putQueue", { params: { name: twoByteText(size) } }),
  ],
  [
    "an idempotency key",
    256,
    400,
    "256 bytes",
    (size) => batch([{ topic: "a", body: "", idempotencyKey: twoByteText(size) }]),
  ],
  [
    "a queue's subscriptions",
    10_000,
    413,
    "10000",
    (size) =>
      api.send("putQueue", {
        params: { name: "wide" },
        body: { subscriptions: Array.from({ length: size }, (_, n) => `wide/${n}`) },
      }),
  ],
  [
    "a selection",
    100,
    400,
    "100",
    (size) => api.send("discardFailures", { body: { ids: Array(size).fill("f0") } }),
  ],
  ["a page", 1_000, 400, "1000", (limit) => api.send("listFailures", { query: { limit } })],
  ["a wait", 60_000, 400, "60000", (waitMs) => api.send("awaitChange", { query: { waitMs } })],
])("%s: %d is taken, and one more is refused", async (_, limit, status, words, send) => {
  expect([200, 201]).toContain((await send(limit)).status);
  expect(await problemIn(await send(limit + 1))).toMatchObject({
    status,
    detail: expect.stringContaining(words),
  });
});

describe("a refusal comes before the body", () => {
  test.each([
    ["POST topics/a", 10 * MB],
    ["POST messages", 32 * MB],
    ["PUT queues/a", 4 * MB],
    ["POST /api/v1/session", 16 * KB],
  ])("%s, by its Content-Length", async (line, limit) => {
    const request = beginRequest(api, line, { "content-length": limit + 1 });
    request.flushHeaders();
    expect((await problemIn(await answerTo(request))).code).toBe("too-large");
  });

  test("ends, when it comes in chunks", async () => {
    const request = beginRequest(api, "POST topics/a");
    request.write(Buffer.alloc(10 * MB + 1));
    expect((await problemIn(await answerTo(request))).code).toBe("too-large");
  });

  test.each([
    [413, api, 10 * MB + 1],
    [401, api.withToken(null), 1],
  ])("is invited by 100 Continue: %d", async (status, caller, length) => {
    let invited = false;
    const request = beginRequest(caller, "POST topics/a", {
      expect: "100-continue",
      "content-length": length,
    });
    request.on("continue", () => {
      invited = true;
    });
    expect([(await answerTo(request)).status, invited]).toEqual([status, false]);
  });
});

test("a body within the limit is invited by 100 Continue", async () => {
  const request = beginRequest(api, "POST topics/a", { expect: "100-continue", "content-length": 1 });
  await once(request, "continue");
  expect((await answerTo(request.end("x"))).status).toBe(201);
});

test("a request head past what the server reads names the limit on headers", async () => {
  const response = await rawRequest(api, "POST topics/a", {
    headers: { "Respool-Header-h": "x".repeat(256 * KB) },
  });
  expect((await problemIn(response)).detail).toContain("64 KB");
});

test("an error text is never refused, and is cut visibly at 64 KB", async () => {
  const params = await newQueue(api);
  await api.call("publishToQueue", { params, body: "x" });
  const cause = await failWaiting(api, params, "€".repeat(MB));
  const { id } = only((await api.call("listFailures", { query: { cause: cause.id } })).items);
  const error = (await api.call("getFailure", { params: { id } })).error ?? "";
  expect(error).toMatch(/^€{21000,}[^€\ufffd]+$/);
  expect(Buffer.byteLength(error)).toBeLessThanOrEqual(64 * KB);
});

test("G4: a full queue answers 429 with Retry-After, and nothing of the batch stays", async () => {
  const [roomy, full] = [await newQueue(api), await newQueue(api, { maxMessages: 1 })];
  const response = await batch([roomy, full, full].map(({ name }) => ({ queue: name, body: "x" })));
  expect([(await problemIn(response)).code, response.headers.get("retry-after")]).toEqual([
    "queue-full",
    "1",
  ]);
  expect([(await statsOf(api, roomy)).waiting, (await statsOf(api, full)).waiting]).toEqual([0, 0]);
});

test.each(["spool-full", "disk-full"])("%s answers 507, and consuming goes on", async (code) => {
  const { api, disk } = await serverForTest();
  const params = await newQueue(api);
  await api.call("publishToQueue", { params, body: "x".repeat(MB) });
  if (code === "disk-full") disk.freeBytes = 0;
  else await api.call("patchWorkspace", { body: { maxSpoolMb: 1 } });
  expect(await api.refusal("publishToQueue", { params, body: "x" })).toMatchObject({ status: 507, code });
  const ack = [only(await receiveAll(api, params)).receipt];
  expect(await api.call("settle", { params, body: { ack } })).toEqual({ stale: [] });
});
