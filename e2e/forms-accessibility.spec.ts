import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";
import { tab } from "./support/replay.ts";
import { button, expectFitAndAccessible, shown } from "./support/screen.ts";

function field(page: Page, name: string): Locator {
  return page.getByRole("textbox", { name, exact: true });
}

test("the workspace's settings fit and pass axe, with their warnings and errors", async ({ page, open }) => {
  await open("settings");
  await field(page, "TTL ceiling").fill("90");
  await expect(shown(page, "A message without a TTL never expires.")).toBeVisible();
  await expectFitAndAccessible(page);

  await tab(page, "Spool").click();
  await field(page, "Quota").fill("1,500");
  await button(page, "Save changes").click();
  await expect(field(page, "Quota")).toHaveAccessibleDescription(/without commas/);
  await expectFitAndAccessible(page);

  await tab(page, "Overflow").click();
  await page.getByRole("switch", { name: "Keep such messages in Overflow" }).click();
  await field(page, "Keep for").fill("40000");
  await button(page, "Save changes").click();
  await expect(field(page, "Keep for")).toBeFocused();
  await expectFitAndAccessible(page);

  await tab(page, "Workspaces").click();
  await field(page, "Name").fill("plant 2/süd");
  await button(page, "Create workspace").click();
  await expect(page.getByRole("link", { name: "Open plant 2/süd" })).toBeVisible();
  await expectFitAndAccessible(page);
});

test("a time range fits and passes axe, with a date that cannot be read", async ({ page, plant, open }) => {
  await plant.breakWarehouse();
  await plant.fail(many(3, "readings/temp"));
  await open("failed?view=all");
  await button(page, /^Time range/).click();
  const before = page.getByRole("group", { name: "Before", exact: true });
  await before.getByRole("spinbutton", { name: /^year/ }).click();
  await page.keyboard.type("2001-11-31");
  await button(page, "Apply").click();
  await expect(before).toHaveAccessibleDescription(/There is no day 31/);
  await expectFitAndAccessible(page);
});
