import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./support/fixtures.ts";
import { button, shown } from "./support/screen.ts";

function field(page: Page, name: string): Locator {
  return page.getByRole("textbox", { name, exact: true });
}

test("a queue made in the form delivers what is published in the form", { tag: "@main" }, async ({
  page,
  server,
  destination,
  open,
}) => {
  const name = "süd/50% #1?";
  await open("queues");
  await button(page, "New queue").click();
  await field(page, "Name").fill(name);
  await field(page, "Subscriptions").fill("orders/>\n !orders/test \n");
  await page.getByText("Post each message to a URL").click();
  await field(page, "URL").fill(destination.url);
  await button(page, /^Expiry/).click();
  await field(page, "TTL ceiling").fill("1.5");
  await button(page, /Unit of TTL ceiling/).click();
  await page.getByRole("option", { name: "hours" }).click();
  await expect(shown(page, "A message without a TTL never expires.")).toBeVisible();
  await field(page, "Default TTL").fill("10");
  await expect(shown(page, "A message without a TTL never expires.")).toBeHidden();
  await button(page, "Create queue").click();
  await expect(shown(page, `${name} has nothing waiting.`)).toBeVisible();
  expect(await server.api.call("getQueue", { params: { name } })).toMatchObject({
    subscriptions: expect.arrayContaining(["orders/>", "!orders/test"]),
    expiry: { defaultTtlMs: 600_000, ttlCeilingMs: 5_400_000 },
  });

  await page.reload();
  await page.getByRole("tab", { name: "Publish" }).click();
  await page.getByText("A topic", { exact: true }).click();
  await field(page, "Topic").fill("orders/test");
  await field(page, "Body").fill('{"id":9007199254740993,"price":"€1.10"}');
  await button(page, "Publish").click();
  await expect(shown(page, "but it entered no queue.")).toBeVisible();
  await field(page, "Topic").fill("orders/new");
  await button(page, "Publish").click();
  await expect(shown(page, "and it entered 1 queue.")).toBeVisible();
  await expect
    .poll(() => destination.delivered.map(String))
    .toEqual(['{"id":9007199254740993,"price":"€1.10"}']);
});
