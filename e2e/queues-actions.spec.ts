import type { Locator, Page } from "@playwright/test";
import type { ApiClient } from "@respool/testing/clients/api-client";
import { expect, test } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";
import { announcements, button, shown } from "./support/screen.ts";

function item(page: Page, name: string): Locator {
  return page.getByRole("menuitem", { name, exact: true });
}

function box(page: Page, name: string): Locator {
  return page.getByRole("checkbox", { name: `Select ${name}`, exact: true });
}

async function choose(page: Page, name: string): Promise<void> {
  await button(page, "Action").click();
  await item(page, name).click();
}

async function fill(api: ApiClient, depths: Record<string, number>): Promise<void> {
  for (const [name, depth] of Object.entries(depths)) {
    await api.call("putQueue", { params: { name }, body: { subscriptions: [`${name}/>`] } });
    if (depth > 0) await api.call("publishBatch", { body: { messages: many(depth, `${name}/new`) } });
  }
}

test("the order is in the address, and holds still while rows are selected", async ({
  page,
  server,
  open,
}) => {
  await fill(server.api, { a: 1, b: 3, c: 2 });
  const names = page.getByRole("rowheader").getByRole("link");
  const waiting = page.getByRole("columnheader", { name: "Waiting" });
  await open("queues");
  await button(waiting, "Waiting").click();
  await expect(names).toHaveText(["b", "c", "a"]);
  await expect(button(waiting, "Waiting")).toBeFocused();
  await page.reload();
  await expect(waiting).toHaveAttribute("aria-sort", "descending");

  await box(page, "c").check();
  await page.getByLabel("Filter by name").click();
  await server.api.call("publishBatch", { body: { messages: many(40, "a/new") } });
  await expect(page.getByRole("cell", { name: "41", exact: true })).toBeVisible();
  await expect(names).toHaveText(["b", "c", "a"]);
  await button(waiting, "Waiting").click();
  await expect(names).toHaveText(["c", "b", "a"]);
  await expect(box(page, "c")).toBeChecked();

  await page.getByLabel("Filter by name").fill("a");
  await expect(names).toHaveText(["a"]);
  await expect(page).toHaveURL(/q=a&sort=waiting&order=asc$/);
  await button(page, "Action").press("Enter");
  await page.keyboard.press("End");
  await expect(item(page, "Delete")).toBeFocused();
  await expect(item(page, "Delete")).toBeDisabled();
  await expect(item(page, "Delete")).toHaveAccessibleDescription("Select a queue first.");
  await page.keyboard.press("Enter");
  await expect(item(page, "Delete")).toBeFocused();
});

test("G7: a purge leaves what arrived after its dialog opened, and Delete takes several", async ({
  page,
  server,
  open,
}) => {
  await fill(server.api, { a: 100, b: 2, c: 5 });
  await open("queues");
  await box(page, "a").check();
  await box(page, "b").check();
  await choose(page, "Purge");
  const purge = page.getByRole("dialog", { name: "Purge 2 queues?" });
  await expect(purge.getByRole("list", { name: "Queues" }).getByRole("listitem")).toHaveText([
    "a 100 messages",
    "b 2 messages",
  ]);
  await server.api.call("publishToTopic", { params: { topic: "b/late" }, body: "late" });
  await expect(shown(page, "3 queues, 108 messages waiting.")).toBeVisible();
  await purge.getByLabel("Type 102 to confirm").fill("102");
  await button(purge, "Purge 102 messages").click();
  await expect(shown(page, "The purge of 2 queues finished. 102 messages deleted.")).toBeVisible();
  await expect(announcements(page)).toContainText("102 messages deleted.");
  expect((await server.api.call("browse", { params: { name: "b" } })).items).toMatchObject([
    { preview: "late" },
  ]);
  await expect(button(page, "Action")).toBeFocused();

  await choose(page, "Delete");
  await button(page, "Delete 2 queues and 1 message").click();
  await expect(shown(page, "Deleted 2 queues.")).toBeVisible();
  await expect(page.getByRole("rowheader").getByRole("link")).toHaveText(["c"]);
  await expect(shown(page, "1 queue, 5 messages waiting.")).toBeVisible();
});

test("a replay is started in the list, and explained and cancelled on the queue's page", async ({
  page,
  server,
  open,
}) => {
  await fill(server.api, { orders: 0 });
  await open("queues");
  await box(page, "orders").check();
  await button(page, "Action").click();
  await expect(item(page, "Start Replay")).toHaveAccessibleDescription(/no replay log/);
  await expect(item(page, "Cancel Replay")).toHaveAccessibleDescription("No replay is running.");
  await expect(item(page, "Purge")).toHaveAccessibleDescription("There is no message to purge.");
  await server.api.call("putReplayLog", { body: {} });
  await fill(server.api, { orders: 3 });
  await item(page, "Start Replay").click();
  const dialog = page.getByRole("dialog", { name: "Start Replay" });
  await expect(dialog).toContainText("3 messages");
  await button(dialog, "Start Replay").click();
  await expect(page.getByRole("row", { name: /orders/ })).toContainText("Pending complete");

  await page.getByRole("link", { name: "orders", exact: true }).click();
  const replay = page.getByRole("region", { name: "Log replay" });
  await expect(shown(page, "A replay is running.")).toBeVisible();
  await expect(replay.getByRole("progressbar")).toBeVisible();
  await expect(replay).toContainText("3 messages are hidden");
  await choose(page, "Cancel Replay");
  await expect(replay).toContainText(/Failed Cancelled by/);
  await expect(replay).not.toContainText("hidden");

  await expect(shown(page, "orders has 3 messages waiting.")).toBeVisible();
  await choose(page, "Purge");
  await button(page, "Purge 3 messages").click();
  await expect(shown(page, "The purge of orders finished. 3 messages deleted.")).toBeVisible();
  await choose(page, "Delete");
  await button(page, "Delete queue").click();
  await expect(shown(page, "No queues yet.")).toBeVisible();
});

test("a topic endpoint has its own tab, one subscription, and is published to by topic", async ({
  page,
  server,
  open,
}) => {
  await fill(server.api, { orders: 0 });
  await open("queues");
  await page.getByRole("tab", { name: "Topic Endpoints" }).click();
  await expect(shown(page, "Create the first topic endpoint")).toBeVisible();
  await expect(page.getByRole("checkbox", { name: "Select this page" })).toHaveCount(0);
  await button(page, "New topic endpoint").click();
  await page.getByRole("textbox", { name: "Name" }).fill("feed");
  const subscription = page.getByRole("textbox", { name: "Subscription", exact: true });
  await subscription.fill("news/>\nsport/>");
  await button(page, "Create topic endpoint").click();
  await expect(subscription).toHaveAccessibleDescription(/single one/);
  await subscription.fill("news/>");
  await button(page, "Create topic endpoint").click();

  await page.getByRole("tab", { name: "Subscriptions" }).click();
  await page.getByLabel("New subscription").fill("sport/>");
  await button(page, "Replace").click();
  await expect(page.getByRole("list", { name: "Subscriptions" }).locator("code")).toHaveText(["sport/>"]);
  await page.getByRole("tab", { name: "Publish" }).click();
  await page.getByRole("textbox", { name: "Topic" }).fill("sport/chess");
  await expect(page.getByRole("radio")).toHaveCount(0);
  await button(page, "Publish").click();
  await expect(shown(page, "feed has 1 message waiting.")).toBeVisible();

  await page.getByRole("link", { name: "Topic Endpoints" }).click();
  await expect(page.getByRole("rowheader").getByRole("link")).toHaveText(["feed"]);
  await page.getByRole("tab", { name: "Queues" }).click();
  await expect(page.getByRole("rowheader").getByRole("link")).toHaveText(["orders"]);
});
