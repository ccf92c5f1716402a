import { expect, test } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";
import { button, rows, shown } from "./support/screen.ts";

const params = { name: "orders" };
const subscriptions = ["orders/>"];

test("messages are browsed, opened, and moved singly or as a selection", { tag: "@main" }, async ({
  page,
  server,
  open,
}) => {
  await server.api.call("putQueue", { params, body: { subscriptions, ackTimeoutMs: 600_000 } });
  const first = { topic: "orders/first", body: "one", headers: { tag: "urgent" } };
  await server.api.call("publishBatch", { body: { messages: [first, ...many(29, "orders/new")] } });
  await server.api.call("receive", { params, body: {} });
  await open("queues/orders?tab=messages");
  await expect(rows(page)).toHaveCount(25);
  await expect(rows(page).first()).toContainText(/In flight.*1 of 5.*Never/);
  await expect(button(page, /^Move orders\/first/)).toHaveAccessibleDescription(/in flight cannot be moved/);
  await page.getByRole("link", { name: /^Open orders\/first/ }).click();
  await page.reload();
  await expect(page.getByRole("dialog", { name: "orders/first" })).toContainText(/tag\s*urgent/);
  await button(page, "Close").click();

  await button(rows(page).nth(1), /^Move/).click();
  await expect(shown(page, "1 message moved to Failed messages.")).toBeVisible();
  await expect(rows(page).nth(1)).toContainText('{"n":1}');
  await expect(button(rows(page).nth(1), /^Move/)).toBeFocused();

  await page.getByRole("checkbox", { name: "Select this page" }).check();
  await button(page, "Next page").click();
  await expect(rows(page)).toHaveCount(4);
  await rows(page).first().getByRole("checkbox").check();
  await expect(shown(page, "26 selected")).toBeVisible();
  await button(page, "Move to Failed messages").click();
  await expect(shown(page, "25 messages moved to Failed messages. 1 was not moved")).toBeVisible();
  await expect(rows(page)).toHaveCount(3);
  expect((await server.api.call("getQueue", { params })).stats).toMatchObject({ waiting: 3, failed: 26 });
});

test("skipping takes the message that was seen, and no other", async ({ page, server, open }) => {
  await server.api.call("putQueue", { params, body: { subscriptions, inOrder: true, retryDelayMs: 60_000 } });
  await server.api.call("publishBatch", { body: { messages: many(3, "orders/new") } });
  const { items } = await server.api.call("receive", { params, body: {} });
  await server.api.call("settle", { params, body: { fail: items.map(({ receipt }) => ({ receipt })) } });
  await open("queues/orders?tab=messages");
  await expect(shown(page, "has failed once, with 2 messages behind it.")).toBeVisible();
  await expect(rows(page).first()).toContainText(/Retrying at .*2 of 5/);
  await button(page, "Skip it…").click();
  await button(page, "Skip this message").click();
  await expect(shown(page, "1 message skipped")).toBeVisible();
  expect((await server.api.call("listFailures")).items).toMatchObject([
    { reason: "skipped", preview: '{"n":0}' },
  ]);

  await button(page, "Skip it…").click();
  await expect(page.getByRole("dialog")).toContainText('{"n":1}');
  await server.api.call("skipMessage", { params, body: {} });
  await expect(shown(page, "with nothing behind it.")).toBeVisible();
  await button(page, "Skip this message").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Nothing was skipped.");
});

test("the output's test says what it sends, and what came of it", async ({
  page,
  plant,
  destination,
  open,
}) => {
  await plant.addQueue("orders", "billing");
  destination.faults.set("billing", () => [401, "token expired"]);
  await open("queues/orders?tab=output");
  const panel = page.getByRole("region", { name: "Test the output" });
  await expect(panel).toContainText('really sends billing one made-up message, {"respool":"test"}');
  await button(panel, "Send a test message").click();
  await expect(panel).toContainText(/was not delivered.*HTTP 401: token expired/);
  plant.mend();
  await button(panel, "Send a test message").click();
  await expect(panel).toContainText("The test message was delivered");
  expect(destination.delivered.map(String)).toEqual(['{"respool":"test"}']);
  expect(await plant.failedCount()).toBe(0);

  await page.getByRole("textbox", { name: "URL" }).fill(`${destination.url}/other`);
  await expect(button(panel, "Send a test message")).toHaveAccessibleDescription(/Save or undo/);
});

test("an exclusive, partitioned queue shows who is served, and keeps its partitions", async ({
  page,
  server,
  open,
}) => {
  await server.api.call("putQueue", { params, body: { ackTimeoutMs: 600_000 } });
  await open("queues/orders?tab=settings");
  await button(page, /^Access and partitions/).click();
  await page.getByRole("radio", { name: "Exclusive" }).check();
  const partitions = page.getByRole("textbox", { name: "Partitions" });
  await partitions.fill("4");
  await button(page, "Save changes").click();
  await expect(shown(page, /^Saved\.$/)).toBeVisible();
  expect(await server.api.call("getQueue", { params })).toMatchObject({ access: "exclusive", partitions: 4 });
  await server.api.call("publishToQueue", { params, body: "waits" });
  await expect(partitions).not.toBeEditable();
  await expect(partitions).toHaveAccessibleDescription(/it holds 1 message/);

  await page.getByRole("tab", { name: "Publish" }).click();
  await page.getByLabel("Partition key").fill("till-7");
  const sent = page.waitForRequest((request) => request.method() === "POST");
  await button(page, "Publish").click();
  expect((await sent).postDataJSON()).toMatchObject({ messages: [{ partitionKey: "till-7" }] });

  await page.getByRole("tab", { name: "Consumers" }).click();
  await expect(shown(page, /^curl .*\/orders\/receive/)).toBeVisible();
  for (const consumer of ["north", "south"]) await server.api.call("receive", { params, body: { consumer } });
  await expect(page.getByRole("row", { name: /north/ })).toContainText("Served");
  await expect(page.getByRole("row", { name: /south/ })).toContainText("Standing by");
});
