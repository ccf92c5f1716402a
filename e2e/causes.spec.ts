import { expect, test } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";
import { bar, button, expectNoAxeFinding, rows, shown } from "./support/screen.ts";

test("a running replay is there after a reload, can be cancelled, and goes on", { tag: "@main" }, async ({
  page,
  plant,
  open,
}) => {
  await plant.breakWarehouse();
  await plant.fail(many(60, "readings/temp"));
  plant.mend();
  await open();
  await button(page, /^Pace and stop threshold/).click();
  await page.getByLabel("Messages a second").fill("0.5");
  await button(page, "Replay all 60").click();
  await expect(page.getByRole("progressbar")).toBeVisible();

  await page.reload();
  await expect(page.getByRole("progressbar")).toHaveAttribute("aria-valuemax", "60");
  await expectNoAxeFinding(page);
  await button(page, "Cancel the rest").click();
  await expect(page.locator(":focus")).toContainText("The replay was cancelled");
  await button(page, /^Go on with the other \d+$/).click();
  await expect(shown(page, "No failed messages.")).toBeVisible();
  await expect.poll(() => plant.destination.delivered.length).toBe(60);
});

test("one repeat failure stops an in-order replay, which says why", async ({ page, plant, open }) => {
  await plant.breakWarehouse({ inOrder: true });
  await plant.fail(many(5, "readings/temp"));
  await open();
  await button(page, "Replay all 5").click();
  await expect(page.locator("[data-result]")).toContainText(/The replay stopped.*1 failed again\. \w+/);
  await expect(button(page, "Go on with the other 5")).toBeEnabled();
});

test("the switch holds the queue, and a test then says what it waits for", async ({ page, plant, open }) => {
  await plant.breakWarehouse();
  await plant.fail(many(2, "readings/temp"));
  plant.mend();
  await open();
  const hold = page.getByRole("switch", { name: "Hold delivery from readings" });
  await hold.check();
  await expect(shown(page, /^Held, with/)).toBeVisible();
  await button(page, "Replay 1 to test").click();
  await expect(page.locator("[data-result]")).toContainText(
    "waiting for the hold on this queue to be lifted",
  );
  await hold.uncheck();
  await expect(page.locator("[data-result]")).toContainText("The test message was delivered");
});

test("G8: refused messages that have expired since need the acknowledgement too", async ({
  page,
  plant,
  open,
}) => {
  await plant.breakWarehouse();
  await plant.fail(many(2, "readings/temp").map((message) => ({ ...message, ttlMs: 3_000 })));
  plant.mend();
  await open();
  const staleness = async (): Promise<boolean[]> =>
    (await plant.api.call("listFailures")).items.map(({ stale }) => stale);
  await expect.poll(staleness).toEqual([true, true]);

  await button(page, "Replay 1 to test").click();
  await expect(page.getByRole("alert")).toContainText("Nothing was sent");
  await page.getByRole("checkbox", { name: "Deliver stale commands anyway" }).check();
  await button(page, "Replay 1 to test").click();
  await expect(shown(page, "The test message was delivered")).toBeVisible();

  await expect(rows(page)).toHaveCount(1);
  await button(page, /^Replay readings/).click();
  const dialog = page.getByRole("dialog");
  await expect(button(dialog, "Replay 1 message")).toBeDisabled();
  await dialog.getByRole("checkbox").check();
  await button(dialog, "Replay 1 message").click();
  await expect.poll(() => plant.destination.delivered.length).toBe(2);
});

test("One bad target: a deleted queue's failures stay until another is chosen", async ({
  page,
  plant,
  open,
}) => {
  await plant.breakWarehouse();
  await plant.addQueue("old", "warehouse");
  await plant.fail([...many(2, "readings/temp"), ...many(3, "old/temp")]);
  await plant.api.call("deleteQueue", { params: { name: "old" } });
  plant.mend();

  await open("failed?view=all");
  await page.getByRole("checkbox", { name: "Select this page" }).check();
  await button(page, "Replay selected").click();
  await button(page.getByRole("dialog"), "Replay 2 of 5 messages").click();
  await expect(shown(page, /2 messages sent back.*3 were not replayed: the queue was deleted/)).toBeVisible();

  await page.getByRole("tab", { name: "By cause" }).click();
  await expect(button(page, "Replay all 3")).toHaveAccessibleDescription(/choose a queue/);
  await button(page, /Replay into/).click();
  await page.getByRole("option", { name: "readings" }).click();
  await button(page, "Replay all 3").click();
  await expect(page.getByRole("region", { name: "This cause is cleared" })).toContainText("3 of 3 delivered");
});

test("eight causes show first, and the address holds the cause and the page", async ({
  page,
  plant,
  open,
}) => {
  const words = ["amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "heath", "inlet", "juniper"];
  await plant.addQueue("readings", "warehouse");
  await plant.addQueue("loose", "warehouse", { groupFailures: false });
  plant.destination.faults.set("warehouse", (body) => [
    400,
    `${words[JSON.parse(body).n] ?? "other"} is broken`,
  ]);
  await plant.fail([...many(35, "readings/temp"), ...many(2, "loose/temp")]);
  await open();

  await expect(page.getByRole("radio")).toHaveCount(8);
  await button(page, "Show 3 more causes").click();
  await expect(page.getByRole("radio")).toHaveCount(11);
  await expect(shown(page, /2 are in queues that do not group failures/)).toBeVisible();

  await button(page, "Next page").click();
  await expect(rows(page)).toHaveCount(5);
  await bar(page, /juniper/).click();
  await page.reload();
  await expect(bar(page, /juniper/)).toBeChecked();
  await page.goBack();
  await expect(bar(page, /other/)).toBeChecked();
  await expect(rows(page)).toHaveCount(5);
});

test("a mixed group can be cleared only by selection", async ({ page, plant, open }) => {
  const words = "amber birch cedar delta ember fjord grove heath inlet juniper kiln larch".split(" ");
  const errors = words.flatMap((a) => words.flatMap((b) => words.map((c) => `${a} ${b} ${c} is broken`)));
  plant.destination.faults.set("warehouse", (body) => [400, errors[JSON.parse(body).n] ?? ""]);
  await plant.addQueue("readings", "warehouse");
  await plant.fail(many(503, "readings/temp"));
  await open();
  await expect(button(page, "Replay all 3")).toHaveAccessibleDescription(/only .* by selection/);
  await expect(button(page, "Discard these 3")).toBeDisabled();

  await page.getByRole("checkbox", { name: "Select this page" }).check();
  await button(page, "Discard selected").click();
  await button(page.getByRole("dialog"), "Discard 3 messages").click();
  await expect(shown(page, "500 failed messages, 500 causes.")).toBeVisible();
});

test("a link to something that is not there says so", async ({ page, server, open }) => {
  await open("failed?cause=nothing");
  await expect(shown(page, "The cause in this link no longer exists")).toBeVisible();
  await open("failed?view=all&message=nothing");
  await expect(page.getByRole("dialog")).toContainText("This message is no longer failed");
  await open("nothing");
  await expect(shown(page, "There is no screen at this address")).toBeVisible();
  await page.goto(`${server.url}w/nothing/failed`);
  await expect(page.getByRole("alert")).toContainText("Could not load this workspace");
});

test.describe("in the demo", () => {
  test.use({ serverOptions: { command: "demo" } });

  test("a visitor mends the destinations, tests and replays", async ({ page, server }) => {
    await page.goto(server.url);
    await page.getByRole("link", { name: /^[\d,]+ failed messages/ }).click();
    await bar(page, /does not exist/).click();
    await button(page, "Mend the destinations").click();
    await expect(button(page, "Break them again")).toBeVisible();
    await button(page, "Replay 1 to test").click();
    await expect(shown(page, "The test message was delivered")).toBeVisible();
    await button(page, /^Replay the other \d+$/).click();
    await expect(page.locator("[data-result]")).toContainText("The replay finished");
  });
});
