import { expect, test } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";
import { button, expectFitAndAccessible, rows, shown } from "./support/screen.ts";

test("an operator searches, cancels, goes on, and replays or discards all that match", {
  tag: "@main",
}, async ({ page, plant, open }) => {
  await plant.breakWarehouse();
  await plant.fail([
    ...many(120, "readings/junk"),
    ...many(25, "readings/good"),
    ...many(2, "readings/other"),
  ]);
  await open("failed?view=all");

  // The answer is held back, as that of a long search would be.
  await page.route("**/failures/search?*", () => {}, { times: 1 });
  await page.getByRole("searchbox").fill("JUNK");
  await expect(page.getByRole("progressbar", { name: "Progress of the search" })).toBeVisible();
  await button(page, "Cancel the search").click();
  await expect(shown(page, "The search was cancelled.")).toBeVisible();
  await expect(button(page, /that match$/)).toHaveCount(0);
  await button(page, "Go on searching").click();
  await expect(shown(page, "120 matches in 147 messages.")).toBeVisible();
  await expect(rows(page)).toHaveCount(20);
  await expectFitAndAccessible(page);

  await plant.fail(many(1, "readings/junk", 500));
  await button(page, "Discard all 120 that match").click();
  await page.getByLabel("Type 120 to confirm").fill("120");
  await button(page, "Discard 120 messages").click();
  await expect(shown(page, "120 of 120 messages discarded.")).toBeVisible();
  await expect(rows(page)).toHaveText([/"n":500/]);

  await page.getByRole("searchbox").fill("good");
  await expect(shown(page, "25 matches in 28 messages.")).toBeVisible();
  await button(page, "Next page").click();
  await expect(rows(page)).toHaveCount(5);
  plant.mend();
  await button(page, "Replay all 25 that match").click();
  await button(page, /^Pace and stop threshold/).click();
  await page.getByRole("textbox", { name: "Messages a second" }).fill("500");
  await expectFitAndAccessible(page);
  const sent = page.waitForRequest(/replay-all/);
  await button(page, "Replay 25 messages").click();
  expect((await sent).postDataJSON()).toMatchObject({ perSecond: 500, stopAfterFailures: 10 });
  await expect(shown(page, "25 of 25 delivered.")).toBeVisible();
  await expect.poll(() => plant.destination.delivered.length).toBe(25);

  await open("failed?view=all&before=2001-01-01T00:00:00Z");
  await expect(shown(page, "0 matches in 3 messages.")).toBeVisible();
  await button(page, /^Time range/).click();
  await button(page, "Any time").click();
  await expect(rows(page)).toHaveCount(3);
});
