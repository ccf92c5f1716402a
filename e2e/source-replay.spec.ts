import { type KeyedShop, keyedShop, routingKeyOf } from "@respool/testing/shops/keyed-shop";
import { expect } from "./support/fixtures.ts";
import { test as base } from "./support/rabbitmq.ts";
import { button, expectFitAndAccessible, PHONE, shown } from "./support/screen.ts";

const test = base.extend<{ shop: KeyedShop }>({
  shop: async ({ rabbit }, use) => {
    const shop = await keyedShop(rabbit);
    await use(shop).finally(shop.close);
  },
});

test("G12: behind a dead-letter exchange bound by routing key, 1,000 survive a broken replay and then arrive once", async ({
  page,
  open,
  shop,
  server: { api },
}) => {
  // With default settings, the good replay takes three watches of ten seconds.
  test.setTimeout(360_000);
  const orders = Array.from({ length: 1_000 }, (_, index) => index + 1);
  const allFailed = shown(page, /^1,000 failed messages/);
  await shop.order(orders);
  await api.call("putSource", { params: { name: "rabbit" }, body: shop.source });
  await open("failed");
  await expect(allFailed).toBeVisible({ timeout: 60_000 });

  await button(page, "Replay 1 to test").click();
  await expect(shown(page, "The test message failed again")).toBeVisible();
  expect(shop.rejected).toBe(1_001);

  await button(page, /^Replay (all|the other) 1,000/).click();
  await expect(shown(page, "The replay stopped")).toBeVisible();
  await expect(allFailed).toBeVisible();
  expect(shop.rejected - 1_001).toBeGreaterThanOrEqual(10);
  expect(shop.rejected - 1_001).toBeLessThanOrEqual(20);
  expect([(await api.call("listCauses")).total, (await api.call("listSent")).total]).toEqual([1_000, 0]);

  shop.isBroken = false;
  await button(page, "Go on with the other 1,000").click();
  await expect(shown(page, "The replay finished")).toBeVisible({ timeout: 120_000 });
  await expect(shown(page, "1,000 of 1,000 sent and not come back.")).toBeVisible();
  const once = orders.map((order) => `${routingKeyOf(order)}, ${order}`).sort();
  expect(shop.handled.toSorted()).toEqual(once);
  expect([shop.seenBeside, (await api.call("listCauses")).total]).toEqual([1_000, 0]);

  await page.getByRole("link", { name: "See the sent copies" }).click();
  await expect(shown(page, "1,000 copies")).toBeVisible();
  await expectFitAndAccessible(page);
  await page.setViewportSize(PHONE.viewport);
  await expectFitAndAccessible(page);
  await button(page, /^Send again/)
    .first()
    .click();
  await button(page, "Send 1 message again").click();
  await expect.poll(() => shop.handled.length).toBe(1_001);
  await expect(shown(page, "Still watched")).toBeVisible();
  await button(page, "Send all 1,000 again…").click();
  await button(page, "Send 1,000 messages again").click();
  await expect.poll(() => shop.handled.length).toBeGreaterThanOrEqual(1_011);
  await expect(shown(page, "The replay is running")).toBeVisible();
  await expectFitAndAccessible(page);
  await button(page, "Cancel the rest").click();
  await expect(shown(page, "The replay was cancelled")).toBeVisible();
  await button(page, "Discard all 1,000…").click();
  await page.getByRole("textbox", { name: "Type 1000 to confirm" }).fill("1000");
  await button(page, "Discard 1,000 messages").click();
  await expect(shown(page, "No sent copies")).toBeVisible();

  await shop.fileByRoute(2_000);
  await open("failed");
  await expect(shown(page, /^1 failed message/)).toBeVisible();
  await expect(button(page, "Replay 1 to test")).toBeDisabled();
  await expectFitAndAccessible(page);
  await page.getByRole("textbox", { name: "Which queue did they fail in?" }).fill("orders");
  await button(page, "Use this queue").click();
  await button(page, "Replay 1 to test").click();
  await expect.poll(() => shop.handled.at(-1)).toBe("order.paid, 2000");
  expect(shop.seenBeside).toBe(1_000);
});
