import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";
import { announcements, button, expectFitAndAccessible, shown } from "./support/screen.ts";

function field(page: Page, name: string): Locator {
  return page.getByRole("textbox", { name, exact: true });
}

function openTab(page: Page, name: string): Promise<void> {
  return page.getByRole("tab", { name }).click();
}

/** Gives what was sent. */
async function save(page: Page): Promise<unknown> {
  const sent = page.waitForRequest((request) => request.method() === "PATCH");
  await button(page, "Save changes").click();
  const { seen: _seen, ...patch } = (await sent).postDataJSON();
  return patch;
}

test("a draft outlasts a refresh and another tab, and only its changes are saved", async ({
  page,
  server: { api },
  open,
}) => {
  await open("settings");
  const warning = shown(page, "A message without a TTL never expires.");
  await field(page, "TTL ceiling").fill("90");
  await expect(warning).toBeVisible();
  await expectFitAndAccessible(page);

  await api.call("patchWorkspace", { body: { expiry: { defaultTtlMs: 7_200_000 } } });
  await expect(field(page, "Default TTL")).toHaveValue("2");
  await expect(warning).toBeHidden();
  await openTab(page, "Spool");
  await openTab(page, "Expiry");
  await expect(field(page, "TTL ceiling")).toHaveValue("90");
  await expect(shown(page, "90 minutes, as the ceiling shortens the default")).toBeVisible();

  expect(await save(page)).toEqual({ expiry: { ttlCeilingMs: 5_400_000 } });
  await expect(announcements(page)).toContainText("Saved.");
  expect((await api.call("getWorkspace")).expiry).toEqual({
    defaultTtlMs: 7_200_000,
    ttlCeilingMs: 5_400_000,
  });
});

test("the quota and Overflow are changed, and a fault shows at its field", async ({
  page,
  server: { api },
  open,
}) => {
  await api.call("putQueue", { params: { name: "orders" }, body: { subscriptions: ["orders"] } });
  await api.call("publishBatch", { body: { messages: many(10, "orders") } });
  await open("settings?tab=spool");
  await field(page, "Quota").fill("0.00000001");
  await expect(shown(page, /This quota leaves no room. Messages already hold 130 bytes/)).toBeVisible();
  await field(page, "Quota").fill("1,500");
  await button(page, "Save changes").click();
  await expect(field(page, "Quota")).toHaveAccessibleDescription(/without commas/);
  await expectFitAndAccessible(page);
  await field(page, "Quota").fill("2");
  expect(await save(page)).toEqual({ maxSpoolMb: 2_048 });
  await expect(shown(page, "Saved.")).toBeVisible();
  await expect(shown(page, "The spool holds 130 bytes of 2 GB.")).toBeVisible();
  await field(page, "Quota").fill("");
  expect(await save(page)).toEqual({ maxSpoolMb: null });
  await expect(shown(page, "The spool holds 130 bytes, with no quota.")).toBeVisible();

  await openTab(page, "Overflow");
  await page.getByRole("switch", { name: "Keep such messages in Overflow" }).click();
  await expect(shown(page, "Without Overflow they are dropped for good.")).toBeVisible();
  await field(page, "Keep for").fill("40000");
  await save(page);
  await expect(field(page, "Keep for")).toBeFocused();
  await expect(field(page, "Keep for")).toHaveAccessibleDescription(/36,?500/);
  await expectFitAndAccessible(page);
  await field(page, "Keep for").fill("7");
  await save(page);
  await expect(shown(page, "Saved.")).toBeVisible();
  expect((await api.call("getWorkspace")).overflow).toEqual({ enabled: false, maxSpoolMb: 1_024, days: 7 });
});

test("a workspace is created, and one that exists is not replaced", async ({
  page,
  server: { api },
  open,
}) => {
  await api.call("patchWorkspace", { body: { maxSpoolMb: 5 } });
  await open("settings?tab=workspaces");
  for (const [name, fault] of [
    ["..", /more than dots/],
    ["*", /Must not be "\*"/],
    ["default", /of this name already/],
  ] as const) {
    await field(page, "Name").fill(name);
    await page.keyboard.press("Enter");
    await expect(field(page, "Name")).toHaveAccessibleDescription(fault);
  }
  expect((await api.call("getWorkspace")).maxSpoolMb).toBe(5);

  await field(page, "Name").fill("plant 2/süd");
  await button(page, "Create workspace").click();
  await expect(page.getByRole("table", { name: "Workspaces" }).getByRole("link")).toHaveText([
    "default",
    "plant 2/süd",
  ]);
  await expectFitAndAccessible(page);
  await page.getByRole("link", { name: "Open plant 2/süd" }).click();
  await expect(shown(page, "Nothing has been published yet.")).toBeVisible();
  await expect(button(page, /plant 2\/süd/)).toBeVisible();
});

test("a viewer sees every setting, and which grant a change needs", async ({
  page,
  server: { api },
  open,
}) => {
  const { token } = await api.call("createToken", {
    body: { name: "viewer", grants: { default: ["read"] } },
  });
  await open("settings", { token });
  for (const [tab, name] of [
    ["Expiry", "Default TTL"],
    ["Spool", "Quota"],
    ["Overflow", "Size limit"],
  ] as const) {
    await openTab(page, tab);
    await expect(field(page, name)).not.toBeEditable();
    await expect(button(page, "Save changes")).toBeDisabled();
    await expect(button(page, "Save changes")).toHaveAccessibleDescription(/Needs the config:write grant/);
  }
  await openTab(page, "Workspaces");
  await expect(page.getByRole("row", { name: "default open now read" })).toBeVisible();
  await expect(button(page, "Create workspace")).toHaveAccessibleDescription(
    /admin grant on every workspace/,
  );
});
