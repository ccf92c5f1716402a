import { rabbitMqShop } from "@respool/testing/shops/rabbitmq-shop";
import { expect } from "./support/fixtures.ts";
import { test as base } from "./support/rabbitmq.ts";
import { bar, button, expectFitAndAccessible, PHONE, rows, shown } from "./support/screen.ts";

const test = base.extend<{ shop: Awaited<ReturnType<typeof rabbitMqShop>> }>({
  shop: async ({ rabbit }, use) => {
    const shop = await rabbitMqShop(rabbit, "orders");
    await use(shop).finally(shop.close);
  },
});

test("an operator attaches RabbitMQ's dead-letter queue, tests a cause until it is mended, and replays it", async ({
  page,
  open,
  shop,
  server,
}) => {
  const orders = Array.from({ length: 1_000 }, (_, index) => index + 1);
  await shop.order(orders);
  const field = (name: string) => page.getByRole("textbox", { name, exact: true });
  const dialog = page.getByRole("dialog");

  await open("settings?tab=sources");
  await button(page, "Attach a source").click();
  await field("Name").fill("rabbit");
  await field("URL").fill("stomp://127.0.0.1");
  await field("Dead-letter queue").fill(shop.source.queue);
  await button(dialog, "Test connection").click();
  await expect(dialog).toContainText("Must start with amqp://");
  await field("URL").fill(shop.source.url);
  await field("User name").fill(String(shop.source.username));
  await field("Password").fill("wrong");
  await button(dialog, "Test connection").click();
  await expect(dialog).toContainText("The test failed.");
  await field("Password").fill(String(shop.source.password));
  await button(dialog, "Test connection").click();
  await expect(dialog).toContainText("The connection works.");
  await expect(dialog).toContainText("This empties orders.dead.");
  await expectFitAndAccessible(page);
  await button(dialog, "Attach and start draining").click();
  const source = page.getByRole("region", { name: "rabbit" });
  await expect(source).toContainText("1,000 messages moved");
  await expectFitAndAccessible(page);

  await source.getByRole("link", { name: "Failed messages" }).click();
  await expect(shown(page, "1,000 failed messages, 3 causes.")).toBeVisible();
  await bar(page, /^300 messages/).click();
  await button(page, "Replay 1 to test").click();
  await expect(shown(page, "The test message failed again")).toBeVisible();
  await rows(page).first().getByRole("link").click();
  await page.getByRole("tab", { name: "Timeline" }).click();
  await expect(dialog).toContainText(/Drained from the source rabbit.*Came back to the dead-letter queue/);
  await page.keyboard.press("Escape");

  shop.judge = () => "accept";
  await server.api.call("putSource", { params: { name: "rabbit" }, body: { ...shop.source, watchMs: 500 } });
  await page.setViewportSize(PHONE.viewport);
  await button(page, /^(Replay 1 to test|Test again)/).click();
  await expect(shown(page, "The test message was sent, and has not come back")).toBeVisible();
  await expectFitAndAccessible(page);
  await button(page, "Replay the other 299").click();
  await expect(shown(page, "299 of 299 sent and not come back.")).toBeVisible();
  await expect
    .poll(() => shop.accepted.toSorted((a, b) => a - b))
    .toEqual(orders.filter((order) => [1, 2, 3].includes(order % 10)));

  await open("settings?tab=sources");
  await button(source, "Stop draining").click();
  await expect(source).toContainText("Not draining");
  await button(source, "Detach…").click();
  await button(page, "Detach source").click();
  await expect(shown(page, "No source is attached")).toBeVisible();
  await open("failed");
  await button(page, "Replay 1 to test").click();
  await expect(shown(page, /There is no source "rabbit"/)).toBeVisible();
  await expect(bar(page, /^600 messages/)).toBeChecked();
});
