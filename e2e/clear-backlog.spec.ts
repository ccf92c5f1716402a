import { expect, test } from "./support/fixtures.ts";
import {
  announcements,
  bar,
  button,
  expectNoSidewaysScrolling,
  PHONE,
  press,
  shown,
  tabTo,
} from "./support/screen.ts";

const SENTENCE = "312 failed messages, 5 causes. One cause is 251 of them.";

test("from 312 failures to none, by keyboard alone", { tag: "@main" }, async ({
  page,
  plant,
  destination,
  open,
}) => {
  const result = page.locator("[data-result]");
  const finish = async (text: string): Promise<void> => {
    await expect(page.getByRole("region", { name: "This cause is cleared" })).toContainText(text);
    await expect(result).toBeFocused();
  };
  await plant.buildBacklog();
  await open();
  await expect(shown(page, SENTENCE)).toBeVisible();

  await tabTo(page, bar(page, /251 messages/));
  await page.keyboard.press("ArrowDown");
  await expect(bar(page, /ledger is locked/)).toBeChecked();
  await page.keyboard.press("ArrowUp");
  await expect(page.getByRole("region", { name: "251 messages refused by warehouse" })).toBeVisible();

  await press(button(page, "Replay 1 to test"));
  await expect(result).toContainText("The test message failed again");
  await expect(result).toContainText("does not exist");
  plant.mend();
  await expect(button(page, "Replay 1 to test")).toBeFocused();
  await press(button(page, "Replay 1 to test"));
  await expect(result).toContainText(/The test message was delivered at .* The cause has not grown since\./);
  await expect(announcements(page)).toContainText("The test message was delivered");
  await expect(button(page, "Replay 1 to test")).toBeFocused();
  await expect(button(page, "Replay the other 250")).toBeEnabled();
  await page.keyboard.press("Shift+Tab");
  await expect(button(page, "Replay the other 250")).toBeFocused();
  await page.keyboard.press("Enter");
  await finish("250 of 250 delivered");
  await expect(announcements(page)).toContainText("The replay for readings finished");

  await press(button(page, "Go to the next cause"));
  await press(button(page, "Replay all 38"));
  await finish("38 of 38 delivered");

  await press(button(page, "Go to the next cause"));
  await expect(page.getByRole("heading", { name: "In order output" })).toBeVisible();
  await expect(button(page, "Replay all 14")).toBeDisabled();
  await expect(button(page, "Replay 1 to test")).toHaveAccessibleDescription(/tick the box/);
  await press(page.getByRole("checkbox", { name: "Deliver stale commands anyway" }), "Space");
  await press(button(page, "Replay all 14"));
  await finish("14 of 14 delivered");

  await press(button(page, "Go to the next cause"));
  await press(button(page, "Replay all 7"));
  await finish("7 of 7 delivered");

  await press(button(page, "Go to the next cause"));
  await press(button(page, "Discard these 2"));
  await press(button(page.getByRole("dialog"), "Discard 2 messages"));
  await finish("2 of 2 messages discarded");

  await expect(shown(page, "No failed messages.")).toBeVisible();
  expect(new Set(destination.delivered.map(String)).size).toBe(310);
  expect(destination.delivered).toHaveLength(310);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("from 312 failures to none, at 360 px", async ({ page, plant, destination, open }) => {
    const choose = async (name: RegExp, title: RegExp): Promise<void> => {
      await bar(page, name).tap();
      await expect(page.getByRole("heading", { name: title })).toBeInViewport();
      // This link comes with the queue's answer and moves the buttons down, so a tap before it could miss.
      await expect(page.getByRole("link", { name: /its output/i })).toBeVisible();
      await expectNoSidewaysScrolling(page);
    };
    const cleared = page.getByRole("region", { name: "This cause is cleared" });
    await plant.buildBacklog();
    await open();
    await expect(shown(page, SENTENCE)).toBeVisible();
    plant.mend();

    await choose(/^251 messages/, /refused by warehouse/);
    await button(page, "Replay 1 to test").tap();
    await expect(shown(page, "The test message was delivered")).toBeVisible();
    await button(page, "Replay the other 250").tap();
    await expect(cleared).toContainText("250 of 250 delivered");

    await choose(/^38 messages/, /ran out of attempts at billing/);
    await button(page, "Replay all 38").tap();
    await expect(page.locator("[data-result]")).toBeInViewport();
    await expect(cleared).toContainText("38 of 38 delivered");

    await choose(/^14 messages/, /went stale in setpoints/);
    await button(page, "Discard these 14").tap();
    await button(page.getByRole("dialog"), "Discard 14 messages").tap();
    await expect(cleared).toContainText("14 of 14 messages discarded");

    await choose(/^7 messages/, /denied access by carrier/);
    await expect(button(page, /^Replay shipments/)).toHaveCount(7);
    await page.getByRole("checkbox", { name: "Select this page" }).tap();
    await button(page, "Replay selected").tap();
    await expect(shown(page, "7 messages sent back for delivery.")).toBeVisible();

    await choose(/^2 messages/, /too large for archive/);
    const replayOne = button(page, /^Replay scans\/label, failed at/);
    await replayOne.first().tap();
    await expect(replayOne).toHaveCount(1);
    await replayOne.tap();

    await expect(shown(page, "No failed messages.")).toBeVisible();
    await expect.poll(() => destination.delivered.length).toBe(298);
  });
});
