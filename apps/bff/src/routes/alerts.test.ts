import { failWaiting, newQueue, only } from "@respool/testing/arrange";
import { startDestination } from "@respool/testing/http-destination";
import { serverForTest } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

const params = { name: "ops" };

test("a receiver gets a cause as JSON, and the URL is kept but never shown", async () => {
  const { api, clock, broker } = await serverForTest();
  const { url, port, received } = await startDestination();
  await api.call("putWebhook", { params, body: { url: `${url}/s3cret?k=s3cret` } });
  const shown = only((await api.call("getAlerts")).webhooks);
  await api.call("putWebhook", { params, body: { ...shown, kinds: ["new-cause"] } });

  const queue = await newQueue(api);
  await api.call("publishToQueue", { params: queue, body: "x" });
  const cause = await failWaiting(api, queue);
  clock.advance(5_000);
  await broker.idle();
  const { request, body } = only(received);
  expect([request.url, request.headers["content-type"]]).toEqual(["/s3cret?k=s3cret", "application/json"]);
  expect(JSON.parse(String(body))).toMatchObject({
    id: request.headers["idempotency-key"],
    type: "cause.new",
    workspace: "default",
    data: { cause: cause.id, queue: queue.name, template: null, count: 1 },
  });

  expect(await api.call("testWebhook", { params })).toMatchObject({ error: null });
  expect(shown.host).toBe(`127.0.0.1:${port}`);
  expect(JSON.stringify([await api.call("getAlerts"), await api.call("listAudit")])).not.toContain("s3cret");
});

test.each([undefined, "", "hooks.test/a", "ftp://hooks.test/", "https://ada:pw@hooks.test/"])(
  "the URL %s is refused by name",
  async (url) => {
    const { api } = await serverForTest();
    expect((await api.refusal("putWebhook", { params, body: { url } })).errors).toMatchObject([
      { field: "url" },
    ]);
  },
);
