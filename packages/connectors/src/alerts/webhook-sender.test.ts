import type { Alert, WebhookSettings } from "@respool/core";
import { startDestination } from "@respool/testing/http-destination";
import { ManualClock } from "@respool/testing/manual-clock";
import { expect, test } from "vitest";
import { AddressGuard } from "../network/address-guard.ts";
import { createWebhooks, HttpWebhookSender } from "./webhook-sender.ts";

const clock = new ManualClock();
const sender = createWebhooks({ clock, allowLinkLocal: false });
const alert: Alert = {
  id: "1",
  at: "2026-01-31T14:00:00.000Z",
  workspace: "<@U1>",
  type: "cause.new",
  title: "In <!channel> & *co*",
  text: `<https://other.test|here>\n${`${"&".repeat(900)}\n`.repeat(5)}`,
  link: "https://respool.test/w/default/failed?cause=c1",
  data: {},
};
const to = (url: string, format: WebhookSettings["format"] = "json") => ({
  url,
  format,
  kinds: [],
  wording: false,
});

test("in Slack's form users' text is plain, and fits", async () => {
  const { url, received } = await startDestination();
  expect(await sender.send(to(url, "slack"), alert)).toEqual({ kind: "delivered" });
  const body = String(received[0]?.body);
  expect(body.match(/<[^>]*>/g)).toEqual([`<${alert.link}|Open in Respool>`]);
  const { blocks, ...message } = JSON.parse(body);
  expect(message).toMatchObject({ text: "In &lt;!channel&gt; &amp; *co*", mrkdwn: false });
  expect(blocks.slice(0, 2)).toMatchObject([
    { text: { type: "plain_text" } },
    { text: { type: "plain_text" } },
  ]);
  expect(blocks[1].text.text).toMatch(/^.{2900,2995}&amp;…$/s);
});

test.each([
  [404, "Cannot POST /the_key", "HTTP 404 Not Found"],
  [404, "the_key", "HTTP 404 Not Found"],
  [404, "no_service", "HTTP 404: no_service"],
  [307, "", "HTTP 307 Temporary Redirect"],
])("%i %s is reported without the URL, and leads nowhere else", async (status, body, error) => {
  const { url, received } = await startDestination((response) =>
    response.writeHead(status, { Location: "/moved" }).end(body),
  );
  expect(await sender.send(to(`${url}/the_key`), alert)).toMatchObject({ kind: "permanent", error });
  expect(received).toHaveLength(1);
});

test("a receiver that never answers is left after the timeout, or when the server stops", async () => {
  const slow = await startDestination(() => clock.advance(10_000));
  expect(await sender.send(to(slow.url), alert)).toMatchObject({
    error: expect.stringContaining("10000 ms"),
  });
  const stop = new AbortController();
  const silent = await startDestination(() => stop.abort());
  expect(await sender.send(to(silent.url), alert, stop.signal)).toMatchObject({ kind: "unreachable" });
});

test("a link-local URL meets an objection, with no connection made", () => {
  expect(sender.validateUrl("http://169.254.7.7/")).toContain("--allow-link-local");
  expect(createWebhooks({ clock, allowLinkLocal: true }).validateUrl("http://169.254.7.7/")).toBeNull();
});

test("an address that the guard refuses is not reached, spelled out or by name", async () => {
  const { url, port, received } = await startDestination();
  const guard = new AddressGuard(
    () => "out of bounds",
    async () => [{ address: "127.0.0.1", family: 4 }],
  );
  for (const one of [url, `http://localhost:${port}`]) {
    expect(await new HttpWebhookSender(clock, guard).send(to(one), alert)).toMatchObject({
      error: expect.stringContaining("out of bounds"),
    });
  }
  expect(received).toEqual([]);
});
