import { once } from "node:events";
import { gzipSync } from "node:zlib";
import { newQueue, only, receiveAll, statsOf } from "@respool/testing/arrange";
import { beginRequest, rawRequest } from "@respool/testing/clients/raw-request";
import { serverForFile } from "@respool/testing/start-in-process";
import { describe, expect, test } from "vitest";

const { api, clock, logged } = await serverForFile();

describe("publishing", async () => {
  const everything = await newQueue(api, { subscriptions: [">"] });

  test("a raw publish takes its options from headers", async () => {
    const params = await newQueue(api);
    const traceparent = `00-${"a".repeat(32)}-${"b".repeat(16)}-01`;
    const headers = { "Content-Type": "text/csv; charset=utf-8", "Respool-TTL-Ms": "5000", traceparent };
    const { id } = await api.call("publishToQueue", { params, headers, body: "€5" });
    expect(only(await receiveAll(api, params))).toMatchObject({
      id,
      body: "€5",
      size: 4,
      attempt: 1,
      replayed: false,
      contentType: "text/csv; charset=utf-8",
      expiresAt: new Date(clock.now() + 5_000).toISOString(),
      traceparent,
    });
  });

  test("G5: headers keep their case, repeats and characters", async () => {
    const headers = {
      "Respool-Header-Tag": ["b", "a, c"],
      "Respool-Header-Gr%C3%B6%C3%9Fe": "%E2%82%AC%0A",
      "Respool-Header-unencoded": Buffer.from("Zoë 100%").toString("latin1"),
      "Respool-Header-__proto__": "",
      "X-Not-Mine": "1",
      traceparent: "",
    };
    expect((await rawRequest(api, "POST topics/a", { headers })).status).toBe(201);
    expect(Object.entries(only(await receiveAll(api, everything)).headers)).toEqual([
      ["Tag", ["b", "a, c"]],
      ["Größe", "€\n"],
      ["unencoded", "Zoë 100%"],
      ["__proto__", ""],
    ]);
  });

  test("headers in Latin-1, as fetch and Python's requests send them, keep their characters", async () => {
    const headers = { "Respool-Header-Name": "Zoë", "Idempotency-Key": "Köln" };
    expect((await rawRequest(api, "POST topics/a", { headers })).status).toBe(201);
    await api.call("publishBatch", {
      body: { messages: [{ topic: "a", body: "", idempotencyKey: "Köln" }] },
    });
    expect(only(await receiveAll(api, everything)).headers).toEqual({ Name: "Zoë" });
  });

  test("G5: three thousand headers all arrive", async () => {
    const values = Array.from({ length: 3_000 }, (_, index) => `${index}`);
    await rawRequest(api, "POST topics/a", { headers: { "Respool-Header-n": values } });
    expect(only(await receiveAll(api, everything)).headers).toEqual({ n: values });
  });

  test.each([
    ["nothing", Buffer.alloc(0), {}, "body"],
    ["broken JSON", Buffer.from('{"a":'), { "content-type": "application/json" }, "body"],
    ["a byte order mark and a NUL", Buffer.from("\ufeffa\0\r\n"), {}, "body"],
    ["every byte", Buffer.from(Array.from({ length: 256 }, (_, byte) => byte)), {}, "bodyBase64"],
    ["gzip", gzipSync("text"), { "content-encoding": "gzip" }, "bodyBase64"],
  ] as const)(
    "G5: a body of %s comes back as it was, raw and in a batch",
    async (_, body, headers, field) => {
      await rawRequest(api, "POST topics/a", { headers, body });
      const form = { [field]: body.toString(field === "body" ? "utf8" : "base64") };
      await api.call("publishBatch", { body: { messages: [{ topic: "a", ...form }] } });
      expect(await receiveAll(api, everything)).toMatchObject([form, form]);
    },
  );

  test.each([
    ["a//b/", "a//b/"],
    ["/a", "/a"],
    ["/", "/"],
    ["a/../b", "a/../b"],
    ["a%2Fb", "a/b"],
    ["A/*/%3E/+/%23", "A/*/>/+/#"],
    ["100%25/a%20b%3F/%F0%9F%98%80", "100%/a b?/😀"],
  ])("the path %s is the topic %s", async (path, topic) => {
    await rawRequest(api, `POST topics/${path}`);
    expect(only(await receiveAll(api, everything)).topic).toBe(topic);
  });

  test("a batch answers in order, and says how many queues each message entered", async () => {
    const params = await newQueue(api, { subscriptions: ["$own/a"] });
    const headers = { tag: ["1", "2"], é: "ü" };
    const messages = [
      { topic: "$own/a", body: "1", headers },
      { topic: "$own/b", body: "2" },
      { queue: params.name, body: "3" },
    ];
    const { items } = await api.call("publishBatch", { body: { messages } });
    expect(items.map(({ queues }) => queues)).toEqual([1, 0, 1]);
    expect(await receiveAll(api, params)).toMatchObject([
      { id: items[0]?.id, headers, contentType: null },
      { id: items[2]?.id },
    ]);
  });

  test("G4: an idempotency key holds across raw and batch publishing", async () => {
    const params = await newQueue(api);
    const first = await api.call("publishToQueue", {
      params,
      headers: { "Idempotency-Key": "k" },
      body: "x",
    });
    const messages = [{ queue: params.name, body: "x", idempotencyKey: "k" }];
    expect((await api.call("publishBatch", { body: { messages } })).items).toEqual([first]);
    expect((await statsOf(api, params)).waiting).toBe(1);
  });

  test("G4: a publisher that hangs up in the middle of a body leaves nothing", async () => {
    const params = await newQueue(api);
    const request = beginRequest(api, `POST queues/${params.name}/messages`, {
      "content-length": 9,
      expect: "100-continue",
    });
    await once(request, "continue");
    request.write("half", () => request.destroy());
    await once(request, "error");
    await api.call("publishToQueue", { params, body: "whole" });
    expect([only(await receiveAll(api, params)).body, logged]).toEqual(["whole", []]);
  });
});

describe("receiving", () => {
  test("a long poll ends when a message comes, or empty when its time is up", async () => {
    for (const bodies of [["x"], []]) {
      const params = await newQueue(api);
      const poll = api.call("receive", { params, body: { waitMs: 1_000 } });
      await expect.poll(async () => (await statsOf(api, params)).consumers).toBe(1);
      if (bodies.length > 0) await api.call("publishToQueue", { params, body: "x" });
      else clock.advance(1_000);
      expect((await poll).items.map(({ body }) => body)).toEqual(bodies);
    }
  });

  test("receivers that hang up take no message and spend no attempt", async () => {
    const params = await newQueue(api);
    const polls = [1, 2].map(() =>
      beginRequest(api, `POST queues/${params.name}/receive`).end('{"waitMs": 60000}'),
    );
    await expect.poll(async () => (await statsOf(api, params)).consumers).toBe(2);
    await Promise.all(polls.map((poll) => once(poll.destroy(), "error")));
    // A consumer between calls still counts, as one.
    await expect.poll(async () => (await statsOf(api, params)).consumers).toBe(1);
    await api.call("publishToQueue", { params, body: "x" });
    expect(only(await receiveAll(api, params)).attempt).toBe(1);
  });

  test("settle acknowledges, extends and fails, and names the receipts that settled nothing", async () => {
    const params = await newQueue(api);
    await api.call("publishBatch", { body: { messages: Array(4).fill({ queue: params.name, body: "x" }) } });
    const [a = "", b = "", c = "", d = ""] = (await receiveAll(api, params)).map(({ receipt }) => receipt);
    const fail = [{ receipt: c }, { receipt: d, errorClass: "permanent" as const }];
    expect(await api.call("settle", { params, body: { ack: [a, "junk"], extend: [b], fail } })).toEqual({
      stale: ["junk"],
    });
    expect(await statsOf(api, params)).toMatchObject({ inFlight: 1, waiting: 1, failed: 1 });
    expect(await api.call("settle", { params, body: { ack: [a, b] } })).toEqual({ stale: [a] });
  });
});

test("an operator browses, moves and skips messages, and sees Overflow", async () => {
  const params = await newQueue(api, { inOrder: true, maxMessages: 2, whenFull: "overflow" });
  await api.call("publishBatch", {
    body: { messages: ["1", "2", "3"].map((body) => ({ queue: params.name, body })) },
  });
  const { items } = await api.call("browse", { params });
  expect(items.map(({ preview }) => preview)).toEqual(["1", "2"]);
  expect(await api.call("skipMessage", { params })).toEqual({ id: items[0]?.id });
  expect((await api.call("moveMessages", { params, body: { ids: items.map(({ id }) => id) } })).done).toBe(1);
  expect(only((await api.call("listOverflow")).items)).toMatchObject({ preview: "3", why: "queue-full" });
});

test("the changes long poll ends at a change in its own workspace only", async () => {
  const params = { workspace: "watched" };
  await api.call("putWorkspace", { params });
  const { revision } = await api.call("awaitChange", { params });
  const poll = api.call("awaitChange", { params, query: { after: revision, waitMs: 60_000 } });
  await newQueue(api);
  expect(await api.call("awaitChange", { params, query: { after: revision, waitMs: 0 } })).toEqual({
    revision,
  });
  await api.call("putQueue", { params: { ...params, name: "new" } });
  expect((await poll).revision).not.toBe(revision);
});
