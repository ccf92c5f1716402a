import { expect, type Locator, type Page } from "@playwright/test";
import axe from "axe-core";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export function button(scope: Page | Locator, name: string | RegExp): Locator {
  return scope.getByRole("button", { name, exact: true });
}

export function bar(page: Page, name: RegExp): Locator {
  return page.getByRole("radiogroup", { name: "Causes" }).getByRole("radio", { name });
}

/** Text on the screen, and not its echo in the live region. */
export function shown(page: Page, text: string | RegExp): Locator {
  return page.locator("main").getByText(text);
}

export function rows(page: Page): Locator {
  return page.getByRole("table", { name: "Messages" }).locator("tbody tr");
}

export function announcements(page: Page): Locator {
  return page.getByRole("log");
}

/** Reaches a control with the Tab key alone. */
export async function tabTo(page: Page, target: Locator, key: "Tab" | "Shift+Tab" = "Tab"): Promise<void> {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 40; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) break;
    await page.keyboard.press(key);
  }
  await expect(target).toBeFocused();
}

/** Presses a control by keyboard alone. */
export async function press(control: Locator, key = "Enter"): Promise<void> {
  await tabTo(control.page(), control);
  await expect(control).toBeEnabled();
  // The console takes the same key within half a second for a slip, and a test is that quick. Any other key ends that.
  await control.page().keyboard.press("Shift");
  await control.page().keyboard.press(key);
}

async function axeFindings(page: Page, options: axe.RunOptions): Promise<string[]> {
  // Once for each document, as compiling it takes longer than checking a small screen.
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  return page.evaluate(async (options) => {
    const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  }, options);
}

export async function expectNoAxeFinding(page: Page): Promise<void> {
  await page.emulateMedia({ colorScheme: "light" });
  const rules = { "target-size": { enabled: true } };
  expect(await axeFindings(page, { rules }), "in the light theme").toEqual([]);
  // Only the colours differ between the themes.
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await axeFindings(page, { runOnly: ["color-contrast"] }), "in the dark theme").toEqual([]);
}

export async function expectNoSidewaysScrolling(page: Page): Promise<void> {
  const tooWide = await page.evaluate(() =>
    [...document.querySelectorAll("html, body *")]
      .filter((one) => one.matches("html") || /auto|scroll/.test(getComputedStyle(one).overflowX))
      .filter((one) => one.scrollWidth > one.clientWidth)
      .map((one) => `${one.tagName} ${one.className}`),
  );
  expect(tooWide).toEqual([]);
}

/** Checks the screen as it stands at 320 px and at its own width, in both themes. */
export async function expectFitAndAccessible(page: Page): Promise<void> {
  const own = page.viewportSize() ?? PHONE.viewport;
  for (const size of [{ width: 320, height: 640 }, own]) {
    await page.setViewportSize(size);
    // A chart is measured again a frame after the window.
    await expect(() => expectNoSidewaysScrolling(page)).toPass({ timeout: 15_000 });
    await expectNoAxeFinding(page);
  }
}
