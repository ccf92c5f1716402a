import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";
import { button, PHONE, rows, shown } from "./support/screen.ts";

const params = { name: "orders" };

async function centreOf(control: Locator): Promise<[number, number]> {
  await control.hover();
  const box = await control.boundingBox();
  if (!box) throw new Error("The control is not on the screen.");
  return [box.x + box.width / 2, box.y + box.height / 2];
}

async function runClockUntilVisible(page: Page, result: Locator): Promise<void> {
  await expect(async () => {
    await page.clock.runFor(10);
    expect(await result.isVisible()).toBe(true);
  }).toPass({ intervals: [50, 100, 250] });
}

/** The page's timers stand still, so the second press is in time however slow the machine is. */
async function pressTwice(page: Page, press: () => Promise<void>, firstHasActed: Locator): Promise<void> {
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 5_000));
  await press();
  await runClockUntilVisible(page, firstHasActed);
  await page.clock.runFor(150);
  await press();
  await page.clock.resume();
}

const WAYS = {
  click: async (control: Locator) => {
    const [x, y] = await centreOf(control);
    return () => control.page().mouse.click(x, y);
  },
  tap: async (control: Locator) => {
    const [x, y] = await centreOf(control);
    return () => control.page().touchscreen.tap(x, y);
  },
  Enter: async (control: Locator) => {
    await control.focus();
    return () => control.page().keyboard.press("Enter");
  },
};

for (const [way, aimAt] of Object.entries(WAYS)) {
  test.describe(`a double ${way}`, () => {
    if (way === "tap") test.use(PHONE);

    test("acts once, although the first has been answered and the next row has moved up", async ({
      page,
      server,
      open,
    }) => {
      const queue = () => server.api.call("getQueue", { params });
      await server.api.call("putQueue", { params, body: { subscriptions: ["a/>", "b/>", "c/>", "d/>"] } });
      await server.api.call("publishBatch", { body: { messages: many(3, "d/new") } });
      await page.clock.install();

      await open("queues/orders?tab=subscriptions");
      await pressTwice(page, await aimAt(button(page, "Remove a/>")), button(page, "Put it back"));
      await button(page, "Remove c/>").click();
      await expect(shown(page, "Removed c/>")).toBeVisible();
      expect((await queue()).subscriptions).toEqual(["b/>", "d/>"]);

      await open("queues/orders?tab=messages");
      const moved = shown(page, "1 message moved to Failed messages.");
      await pressTwice(page, await aimAt(button(rows(page).first(), /^Move/)), moved);
      await expect(rows(page)).toHaveCount(2);

      await open("queues/orders?tab=publish");
      await pressTwice(page, await aimAt(button(page, "Publish")), shown(page, "Published to orders."));
      await page.reload();
      expect((await queue()).stats).toMatchObject({ waiting: 3, failed: 1 });
    });

    test("opens a menu, and chooses nothing in it", async ({ page, server, open }) => {
      await server.api.call("putReplayLog", { body: {} });
      await page.clock.install();
      await open("replay");
      await pressTwice(page, await aimAt(button(page, "Action")), page.getByRole("menu"));
      await expect(page.getByRole("menu")).toBeVisible();
      await page.keyboard.press("Escape");
      await expect(button(page, "Action")).toBeFocused();
    });
  });
}

test("quick presses on different controls all count", async ({ page, server, open }) => {
  await server.api.call("putQueue", { params, body: { subscriptions: ["orders/>"] } });
  await server.api.call("publishBatch", { body: { messages: many(3, "orders/new") } });
  await open("queues/orders?tab=messages");
  const selectOf = (row: number) => rows(page).nth(row).getByText("Select", { exact: true });
  for (const row of [0, 1, 2]) await page.mouse.click(...(await centreOf(selectOf(row))));
  await expect(shown(page, "3 selected")).toBeVisible();
});

test("a button says that it is busy for as long as it ignores a second Enter", async ({
  page,
  server,
  open,
}) => {
  await server.api.call("putQueue", { params, body: {} });
  await page.clock.install();
  await open("queues/orders?tab=publish");
  const publish = button(page, "Publish");
  await publish.focus();

  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 5_000));
  await page.keyboard.press("Enter");
  await runClockUntilVisible(page, shown(page, "Published to orders."));
  await page.clock.runFor(50);
  await expect(publish).toBeDisabled();

  await page.clock.resume();
  await expect(publish).toBeEnabled();
  await page.keyboard.press("Enter");
  await expect.poll(async () => (await server.api.call("getQueue", { params })).stats.waiting).toBe(2);
});
