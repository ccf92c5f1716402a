import { expect, test } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";
import { button, expectFitAndAccessible, rows, shown } from "./support/screen.ts";

test.beforeEach(async ({ plant }) => {
  await plant.api.call("putReplayLog", { body: {} });
  await plant.breakWarehouse();
  await plant.fail(many(3, "readings/temp"));
});

test("a time range takes a date alone as midnight, and applies none that it cannot read", async ({
  page,
  open,
}) => {
  await open("failed?view=all");
  await button(page, /^Time range/).click();
  const before = page.getByRole("group", { name: "Before", exact: true });
  const type = async (text: string): Promise<void> => {
    await before.getByRole("spinbutton", { name: /^year/ }).click();
    await page.keyboard.type(text);
  };
  await type("2001-11");
  await button(page, "Apply").click();
  await expect(page.getByRole("alert")).toHaveText("Enter the day.");
  await type("2001-11-31");
  await button(page, "Apply").click();
  await expect(before).toHaveText("2001-11-31, 00:00:00");
  await expect(before).toHaveAccessibleDescription(/There is no day 31: that month has 30 days/);
  await expect(page).not.toHaveURL(/before=/);
  await expectFitAndAccessible(page);

  await button(page, "Any time").click();
  await expect(before).toHaveText("yyyy-mm-dd, 00:00:00");
  await type("2001-1-5");
  await button(page, "Apply").click();
  await expect(page).toHaveURL(/before=2001-01-05T00%3A00%3A00/);
  await expect(shown(page, "No message matches in this time range")).toBeVisible();
  await type("2001-01-05 14:30");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/before=2001-01-05T14%3A30%3A00/);

  await open("failed?view=all&q=readings&before=2001-11-31");
  await expect(button(page, /^Time range/)).toContainText("“2001-11-31”, which is no time");
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(rows(page)).toHaveCount(0);
});

test("Trim previews no other day than the one that was typed", async ({ page, open }) => {
  await open("replay/trim?before=2999-01-31T00:00:00Z");
  await expect(shown(page, "3 messages would go.")).toBeVisible();
  await page.getByRole("spinbutton", { name: /^year/ }).click();
  await page.keyboard.type("2999-11-31");
  await page.keyboard.press("Tab");
  await expect(shown(page, /^There is no day 31/)).toBeVisible();
  await expect(shown(page, "3 messages would go.")).toBeHidden();
  await expect(button(page, "Trim…")).toBeDisabled();
});

test("a pace that could mean two things blocks the replay, and a filter ignores stray spaces", async ({
  page,
  open,
}) => {
  await open();
  await button(page, /^Pace and stop threshold/).click();
  const pace = page.getByLabel("Messages a second");
  await pace.pressSequentially("1,500");
  await expect(pace).toHaveAccessibleDescription(/without commas/);
  await expect(button(page, "Replay all 3")).toHaveAccessibleDescription("Correct the pace first.");
  await pace.fill("0,25");
  await expect(button(page, /^Pace and stop threshold/)).toContainText("0.25 a second");
  await expect(button(page, "Replay all 3")).toBeEnabled();

  await page.getByRole("searchbox").fill(" readings/temp ");
  await expect(shown(page, "3 matches in 3 messages.")).toBeVisible();
  await page.getByRole("searchbox").fill("x".repeat(2_000));
  await expect(page.getByRole("searchbox")).toHaveAccessibleDescription(/at most \d+ characters/);
});
