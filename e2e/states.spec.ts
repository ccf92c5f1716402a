import { expect, test } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";
import { announcements, bar, button, expectNoAxeFinding, press, rows, shown } from "./support/screen.ts";

test.beforeEach(async ({ plant }) => {
  await plant.breakWarehouse();
  await plant.fail(many(3, "readings/temp"));
});

test("a reader can reach each control, and is told which grant it needs", async ({ page, plant, open }) => {
  const { token } = await plant.api.call("createToken", {
    body: { name: "viewer", grants: { default: ["read"] } },
  });
  await open("failed", { token });

  const hold = page.getByRole("switch", { name: "Hold delivery from readings" });
  const buttons = ["Replay 1 to test", "Replay all 3", "Discard these 3", /^Replay readings/];
  for (const control of [...buttons.map((name) => button(page, name).first()), hold]) {
    await control.focus();
    await page.keyboard.press("Space");
    await expect(control).toBeFocused();
    await expect(control).toHaveAccessibleDescription(/Needs the durability:write grant.*administrator/);
  }
  await expect(button(page, "Replay all 3")).toBeDisabled();
  await expect(hold).not.toBeChecked();
  await expect(shown(page, /Needs the durability:write grant/).first()).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expectNoAxeFinding(page);
});

test("the emergency pause has a banner, and turns replay off until it is lifted", async ({
  page,
  plant,
  open,
}) => {
  await open("overview");
  await button(page, "Emergency pause").click();
  await expect(page.getByRole("dialog")).toContainText("Publishing goes on");
  await button(page, "Pause all delivery").click();
  await expect(shown(page, "All delivery is paused.")).toBeVisible();
  await page.getByRole("link", { name: /^3 failed messages/ }).click();

  const banner = page.getByRole("region", { name: "Emergency pause" });
  await expect(banner).toContainText("Nothing is delivered or replayed");
  await expect(button(page, "Replay all 3")).toBeDisabled();
  await expect(button(page, "Replay all 3")).toHaveAccessibleDescription(/emergency pause is on/);
  await expect(button(page, "Discard these 3")).toBeEnabled();
  await expectNoAxeFinding(page);

  await button(banner, "Resume delivery").click();
  await expect(button(page, "Replay all 3")).toBeEnabled();
  await expect(page.getByRole("heading", { level: 1 })).toBeFocused();
  expect((await plant.api.call("getWorkspace")).paused).toBe(false);
});

test("a server that hangs makes the screen Not current, and the data stays", async ({
  page,
  server,
  open,
}) => {
  await page.clock.install();
  await open();
  await expect(shown(page, /^Live, updated \d\d:\d\d:\d\d UTC$/)).toBeVisible();
  await expect(rows(page)).toHaveCount(3);

  server.process.kill("SIGSTOP");
  const stamp = shown(page, /^Not current: last answer \d\d:\d\d:\d\d UTC$/);
  await expect(async () => {
    await page.clock.runFor(3_000);
    expect(await stamp.count()).toBe(1);
  }).toPass({ intervals: [50], timeout: 15_000 });
  await expect(announcements(page)).toContainText("Not current");
  await expect(shown(page, "3 failed messages, 1 cause.")).toBeVisible();
  await expect(rows(page)).toHaveCount(3);
  await expectNoAxeFinding(page);

  server.process.kill("SIGCONT");
  await expect(shown(page, /^Live, updated/)).toBeVisible();
});

test("a list that could not be loaded is an error, and never empty", async ({ page, server, open }) => {
  await open();
  await expect(rows(page)).toHaveCount(3);
  await server.kill("SIGKILL");
  await page.getByRole("tab", { name: "All messages" }).click();
  await expect(page.getByRole("alert")).toContainText("Could not load the messages");
  await expect(shown(page, "3 failed messages, 1 cause.")).toBeVisible();
});

test("paused updates hold the screen until they are resumed", { tag: "@main" }, async ({
  page,
  plant,
  open,
}) => {
  await page.clock.install();
  await open();
  await expect(shown(page, /^Live, updated/)).toBeVisible();
  await expect(rows(page)).toHaveCount(3);
  await button(page, "Pause updates").click();
  await plant.fail(many(2, "readings/temp"));
  await page.clock.runFor(30_000);
  await expect(shown(page, /^Updates paused at/)).toBeVisible();
  await expect(rows(page)).toHaveCount(3);

  await button(page, "Resume updates").click();
  await expect(rows(page)).toHaveCount(5);
});

test("under the focus the bars keep their order, and the focused one its name", async ({
  page,
  plant,
  open,
}) => {
  plant.destination.faults.set("carrier", () => [400, "no such parcel"]);
  await plant.addQueue("shipments", "carrier");
  await plant.fail(many(1, "shipments/ready"));
  await open();
  await bar(page, /^3 messages/).focus();

  await plant.fail([...many(1, "readings/temp"), ...many(9, "shipments/ready")]);
  await expect(shown(page, "14 failed messages, 2 causes.")).toBeVisible();
  const first = page.getByRole("radio").first();
  await expect(first).toBeFocused();
  await expect(first).toHaveAccessibleName(/^3 messages.*warehouse/);

  await page.keyboard.press("Tab");
  await expect(first).toHaveAccessibleName(/^10 messages.*carrier/);
  await expect(bar(page, /^4 messages/)).toBeChecked();
});

test("after a row is replayed the focus is on the next row, and at last on the result", async ({
  page,
  plant,
  open,
}) => {
  plant.mend();
  await open();
  const replay = button(page, /^Replay readings\/temp, failed at/);
  await replay.first().focus();
  for (const left of [2, 1]) {
    await press(replay.first());
    await expect(replay).toHaveCount(left);
    await expect(replay.first()).toBeFocused();
  }
  await press(replay.first());
  await expect(page.locator(":focus")).toHaveText("1 message sent back for delivery.");
});

test.describe("in Berlin", () => {
  test.use({ timezoneId: "Europe/Berlin" });

  test("times name their zone, and the switch to UTC outlasts a reload", async ({ page, open }) => {
    await open();
    await expect(rows(page).first()).toContainText(/\d\d:\d\d:\d\d CES?T/);
    await page.getByRole("switch", { name: "Times in UTC" }).check();
    await page.reload();
    await expect(rows(page).first()).toContainText(/\d\d:\d\d:\d\d UTC/);
  });
});
