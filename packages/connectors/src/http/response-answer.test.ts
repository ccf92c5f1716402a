import type { HttpSettings } from "@respool/core";
import { type Respond, startDestination } from "@respool/testing/http-destination";
import { ManualClock } from "@respool/testing/manual-clock";
import { expect, test, vi } from "vitest";
import { openOutput } from "../testing/open-output.ts";
import { aMessage } from "../testing/samples.ts";

async function answerTo(respond: Respond, settings: Partial<HttpSettings> = {}, inOrder = false) {
  const { url } = await startDestination(respond);
  return openOutput({ url, ...settings }, { inOrder }).send(aMessage());
}

test.each([
  [[200, 202, 204], false, { kind: "delivered" }],
  [[401, 403], false, { kind: "permanent", reason: "permission-lost" }],
  [[413], false, { kind: "permanent", reason: "too-large" }],
  [[304, 400, 404, 409, 422, 600], false, { kind: "permanent", reason: "refused" }],
  [[408, 425, 500, 502, 503, 504], false, { kind: "transient", retryAfterMs: null }],
  [[429], true, { kind: "throttled", retryAfterMs: null }],
  [[500, 501, 505], true, { kind: "transient" }],
  [[502, 503, 504], true, { kind: "unreachable" }],
])("%j, in order: %s, is %j", async (statuses, inOrder, answer) => {
  for (const status of statuses) {
    expect(await answerTo((response) => response.writeHead(status).end(), {}, inOrder)).toMatchObject(answer);
  }
});

test.each([false, true])("a 503 with Retry-After asks for less (in order: %s)", async (inOrder) => {
  const answer = await answerTo(
    (response) => response.writeHead(503, { "retry-after": "2" }).end(),
    {},
    inOrder,
  );
  expect(answer).toMatchObject({ kind: "throttled", retryAfterMs: 2_000 });
});

test("G11: a 409 is retried after a send that got no answer", async () => {
  const { url } = await startDestination((response, { headers }) =>
    headers["respool-attempt"] === "1" ? response.destroy() : response.writeHead(409).end(),
  );
  const output = openOutput({ url });
  expect(await output.send(aMessage())).toMatchObject({ kind: "transient", unanswered: true });
  expect(await output.send(aMessage({ attempt: 2, wasUnanswered: true }))).toMatchObject({
    kind: "transient",
    error: "HTTP 409 Conflict",
  });
});

test.each([
  ["text/plain; charset=windows-1251", "cde5f220f2eee2e0f0e0", "Нет товара"],
  ['text/html;CHARSET="Shift_JIS"', "8ddd8cc9", "在庫"],
  ["text/plain; charset=iso-8859-1", "3580", "5€"],
  ["text/plain; charset=utf-16le", "6e006f00", "no"],
  ["text/plain; charset=unheard-of", "c3bcff", "ü\ufffd"],
  ["nonsense", "c3bcc3", "ü\ufffd"],
])("an error in %s is read as declared", async (type, hex, text) => {
  const answer = await answerTo((response) =>
    response.writeHead(422, { "content-type": type }).end(hex, "hex"),
  );
  expect(answer).toMatchObject({ error: `HTTP 422: ${text}` });
});

test.each([
  ["GZIP", "gzip"],
  ["deflate, br", "deflate, br"],
  ["gzip:UTF-8", "gzip"],
  ["UTF-8", undefined],
  ["a\r\nb", undefined],
])("a message's content encoding %j is sent as %j", async (given, sent) => {
  const { url, received } = await startDestination();
  await openOutput({ url }).send(aMessage({ headers: [["content-encoding", given]] }));
  expect(received.map(({ request }) => request.headers["content-encoding"])).toEqual([sent]);
});

test("a redirect is not followed", async () => {
  const elsewhere = await startDestination();
  const answer = await answerTo((response) => response.writeHead(307, { location: elsewhere.url }).end());
  expect(answer).toEqual({ kind: "permanent", reason: "refused", error: "HTTP 307 Temporary Redirect" });
  expect(elsewhere.received).toEqual([]);
});

test("an interim answer decides nothing", async () => {
  const answer = await answerTo((response) => {
    response.writeProcessing();
    response.writeHead(500).end();
  });
  expect(answer.kind).toBe("transient");
});

test.each([
  ["Nope", 'column "lot" does not exist\n', 'HTTP 400: column "lot" does not exist'],
  ["Nope", " \n", "HTTP 400 Nope"],
  ["", "", "HTTP 400 Bad Request"],
  ["Nope", "a\0b", "HTTP 400: a\ufffdb"],
])("the phrase %j with the body %j reads %j", async (phrase, body, error) => {
  expect(await answerTo((response) => response.writeHead(400, phrase).end(body))).toMatchObject({ error });
});

test.each([
  ["120", 120_000],
  ["Thu, 01 Jan 2026 00:00:30 GMT", 30_000],
  ["Thursday, 01-Jan-26 00:00:30 GMT", 30_000],
  ["Thu Jan  1 00:00:30 2026", 30_000],
  ["Wed, 31 Dec 2025 00:00:00 GMT", 0],
  ["9".repeat(400), 86_400_000],
  ["-5", null],
  ["soon", null],
])("Retry-After: %s", async (header, retryAfterMs) => {
  const answer = await answerTo((response) => response.writeHead(429, { "retry-after": header }).end());
  expect(answer).toMatchObject({ kind: "throttled", retryAfterMs });
});

test("of a body that does not end, 1 MB is read, in whole characters", async () => {
  const answer = await answerTo((response) => response.writeHead(500).write("€".repeat(400_000)));
  expect(answer).toMatchObject({ error: `HTTP 500: ${"€".repeat(349_525)}…` });
});

test.each([
  [200, { kind: "delivered" }],
  [422, { kind: "permanent", reason: "refused", error: "HTTP 422: so far…" }],
])("a %i whose body trickles counts after a second", async (status, answer) => {
  const { url } = await startDestination((response) => response.writeHead(status).write("so far"));
  const clock = new ManualClock();
  const after = vi.spyOn(clock, "after");
  const sending = openOutput({ url }, { clock }).send(aMessage());
  await expect.poll(() => after).toHaveBeenCalledTimes(2);
  clock.advance(1_000);
  expect(await sending).toEqual(answer);
});

test("a status counts although the connection drops in the body", async () => {
  const answer = await answerTo((response) => response.writeHead(200).write("o", () => response.destroy()));
  expect(answer).toEqual({ kind: "delivered" });
});

test("an echoed header value is masked, in the body and in the reason phrase", async () => {
  const settings = { headers: { Authorization: "Bearer tok-12345" } };
  const inBody: Respond = (response, { headers }) =>
    response.writeHead(401).end(`bad ${headers.authorization}`);
  const inPhrase: Respond = (response) => response.writeHead(401, "tok-12345 expired").end();
  expect(await answerTo(inBody, settings)).toMatchObject({ error: "HTTP 401: bad [redacted]" });
  expect(await answerTo(inPhrase, settings)).toMatchObject({ error: "HTTP 401 [redacted] expired" });
});
