import type { HttpSettings, OutgoingMessage } from "@respool/core";
import { startDestination } from "@respool/testing/http-destination";
import { ManualClock } from "@respool/testing/manual-clock";
import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { openOutput } from "../testing/open-output.ts";
import { aMessage } from "../testing/samples.ts";

const BINARY = Buffer.from([0x08, 0xff, 0xfe, 0x00, 0x80]);
const TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
const SPAN = "00f067aa0ba902b7";

async function deliver(message: Partial<OutgoingMessage>, settings: Partial<HttpSettings> = {}) {
  const { url, received } = await startDestination();
  // The library refuses a signature that is far from the real time.
  const clock = new ManualClock(Date.now());
  const output = openOutput({ url: `${url}/hooks/a?b=c`, ...settings }, { clock });
  expect(await output.send(aMessage(message))).toEqual({ kind: "delivered" });
  const [first] = received;
  if (!first) throw new Error("Nothing arrived");
  return { ...first, headers: first.request.headers as Record<string, string> };
}

test("G5: the bytes and content type arrive unchanged, with what identifies the message", async () => {
  const { request, headers, body } = await deliver(
    { body: BINARY, contentType: "application/x-protobuf", attempt: 3, replayed: true },
    { headers: { Authorization: "Bearer abc" } },
  );
  expect([request.method, request.url, body]).toEqual(["POST", "/hooks/a?b=c", BINARY]);
  expect(headers).toMatchObject({
    authorization: "Bearer abc",
    "content-type": "application/x-protobuf",
    "idempotency-key": "key-1",
    "respool-message-id": "m1",
    "respool-topic": "orders/new",
    "respool-attempt": "3",
    "respool-replayed": "true",
    "user-agent": "Respool",
  });
  expect(headers).not.toHaveProperty("webhook-signature");
});

test("an empty message is sent with no content type made up for it", async () => {
  const { headers } = await deliver({ body: Buffer.alloc(0), contentType: null });
  expect(headers["content-length"]).toBe("0");
  expect(headers).not.toHaveProperty("content-type");
});

test("the output's own User-Agent is the only one", async () => {
  const { request } = await deliver({}, { headers: { "user-agent": "plant" } });
  expect(request.headersDistinct["user-agent"]).toEqual(["plant"]);
});

test("a topic is encoded only where a header needs it", async () => {
  const { headers } = await deliver({ topic: "$queue/5% köln/😀\r\n" });
  expect(headers["respool-topic"]).toBe("$queue/5%25%20k%C3%B6ln/%F0%9F%98%80%0D%0A");
});

test("G5: any header name and value can be decoded again, repeats in order", async () => {
  const pairs = [
    ["tag", "b, c"],
    ["Größe (mm): x", " €5\r\nEvil: 1 "],
    ["tag", "a"],
    ["empty", ""],
  ] as const;
  const { request } = await deliver({ headers: pairs });
  const prefix = "Respool-Header-";
  const arrived = request.rawHeaders.flatMap((name, at, all) =>
    name.startsWith(prefix) ? [[name.slice(prefix.length), all[at + 1] ?? ""].map(decodeURIComponent)] : [],
  );
  expect(arrived).toEqual(pairs);
});

test.each([
  [`00-${TRACE}-${SPAN}-01`, true],
  [`01-${TRACE}-${SPAN}-01-later`, true],
  [`00-${TRACE}-${SPAN}-01-later`, false],
  [`ff-${TRACE}-${SPAN}-01`, false],
  [`00-${"0".repeat(32)}-${SPAN}-01`, false],
  [`00-${TRACE}-${"0".repeat(16)}-01`, false],
  [`00-${TRACE.toUpperCase()}-${SPAN}-01`, false],
  ["not\na trace", false],
])("traceparent %j is passed on: %s", async (traceparent, valid) => {
  const { headers } = await deliver({ traceparent });
  expect(headers.traceparent).toBe(valid ? traceparent : undefined);
});

const KEY = Buffer.from("a key of twenty-five bytes");

test.each([
  [`whsec_${KEY.toString("base64")}`, KEY],
  [KEY.toString("base64"), KEY],
  ["not base64: €", Buffer.from("not base64: €")],
])("a binary body signed with %j verifies", async (secret, key) => {
  const { headers, body } = await deliver({ body: BINARY }, { secret });
  const verify = (bytes: Buffer) =>
    new Webhook(key, { format: "raw" }).verify(bytes, headers, { jsonParse: false });
  expect(headers["webhook-id"]).toBe("key-1");
  expect(() => verify(body)).not.toThrow();
  expect(() => verify(Buffer.from(body.toString()))).toThrow("No matching signature");
});

test("messages share a connection", async () => {
  const { url, received } = await startDestination();
  const output = openOutput({ url });
  for (let sent = 0; sent < 20; sent++) await output.send(aMessage());
  expect(new Set(received.map(({ request }) => request.socket)).size).toBeLessThanOrEqual(2);
});
