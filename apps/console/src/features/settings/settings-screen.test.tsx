import { within } from "@testing-library/react";
import { expect } from "vitest";
import { test } from "../../testing/console.tsx";
import { many } from "../../testing/messages.ts";
import {
  announcements,
  button,
  click,
  field,
  fill,
  openTab,
  press,
  role,
  shown,
  type,
} from "../../testing/operator.ts";

test("a draft outlasts a refresh and another tab, and only its changes are saved", async ({
  api,
  browser,
}) => {
  await browser.open("settings");
  const warning = shown("A message without a TTL never expires.");
  await fill("TTL ceiling", "90");
  await expect.poll(warning).toBeVisible();

  await api.call("patchWorkspace", { body: { expiry: { defaultTtlMs: 7_200_000 } } });
  await expect.poll(field("Default TTL")).toHaveValue("2");
  await expect.poll(warning).toBeNull();
  await openTab("Spool");
  await openTab("Expiry");
  await expect.poll(field("TTL ceiling")).toHaveValue("90");
  await expect.poll(shown("90 minutes, as the ceiling shortens the default")).toBeVisible();

  expect(await browser.bodySentBy("Save changes", "PATCH")).toEqual({ expiry: { ttlCeilingMs: 5_400_000 } });
  await expect.poll(announcements).toHaveTextContent("Saved.");
  expect((await api.call("getWorkspace")).expiry).toEqual({
    defaultTtlMs: 7_200_000,
    ttlCeilingMs: 5_400_000,
  });
});

test("the quota and Overflow are changed, and a fault shows at its field", async ({ api, browser }) => {
  const save = (): Promise<unknown> => browser.bodySentBy("Save changes", "PATCH");
  await api.call("putQueue", { params: { name: "orders" }, body: { subscriptions: ["orders"] } });
  await api.call("publishBatch", { body: { messages: many(10, "orders") } });
  await browser.open("settings?tab=spool");
  await fill("Quota", "0.00000001");
  await expect.poll(shown(/This quota leaves no room. Messages already hold 130 bytes/)).toBeVisible();
  await fill("Quota", "1,500");
  await press("Save changes");
  await expect.poll(field("Quota")).toHaveAccessibleDescription(/without commas/);
  await fill("Quota", "2");
  expect(await save()).toEqual({ maxSpoolMb: 2_048 });
  await expect.poll(shown("Saved.")).toBeVisible();
  await expect.poll(shown("The spool holds 130 bytes of 2 GB.")).toBeVisible();
  await fill("Quota", "");
  expect(await save()).toEqual({ maxSpoolMb: null });
  await expect.poll(shown("The spool holds 130 bytes, with no quota.")).toBeVisible();

  await openTab("Overflow");
  await click(role("switch", "Keep such messages in Overflow"));
  await expect.poll(shown("Without Overflow they are dropped for good.")).toBeVisible();
  await fill("Keep for", "40000");
  await press("Save changes");
  await expect.poll(field("Keep for")).toHaveFocus();
  await expect.poll(field("Keep for")).toHaveAccessibleDescription(/36,?500/);
  await fill("Keep for", "7");
  await save();
  await expect.poll(shown("Saved.")).toBeVisible();
  expect((await api.call("getWorkspace")).overflow).toEqual({ enabled: false, maxSpoolMb: 1_024, days: 7 });
});

test("a workspace is created, and one that exists is not replaced", async ({ api, browser }) => {
  await api.call("patchWorkspace", { body: { maxSpoolMb: 5 } });
  await browser.open("settings?tab=workspaces");
  for (const [name, fault] of [
    ["..", /more than dots/],
    ["*", /Must not be "\*"/],
    ["default", /of this name already/],
  ] as const) {
    await fill("Name", name);
    await type("{Enter}");
    await expect.poll(field("Name")).toHaveAccessibleDescription(fault);
  }
  expect((await api.call("getWorkspace")).maxSpoolMb).toBe(5);

  await fill("Name", "plant 2/süd");
  await press("Create workspace");
  const links = (): HTMLElement[] => within(role("table", "Workspaces")()).getAllByRole("link");
  await expect.poll(() => links().map((link) => link.textContent)).toEqual(["default", "plant 2/süd"]);
  await click(role("link", "Open plant 2/süd"));
  await expect.poll(shown("Nothing has been published yet.")).toBeVisible();
  await expect.poll(button(/plant 2\/süd/)).toBeVisible();
});

test("a viewer sees every setting, and which grant a change needs", async ({ api, browser }) => {
  const { token } = await api.call("createToken", {
    body: { name: "viewer", grants: { default: ["read"] } },
  });
  await browser.open("settings", { token });
  for (const [tab, name] of [
    ["Expiry", "Default TTL"],
    ["Spool", "Quota"],
    ["Overflow", "Size limit"],
  ] as const) {
    await openTab(tab);
    await expect.poll(field(name)).toHaveAttribute("readonly");
    await expect.poll(button("Save changes")).toHaveAttribute("aria-disabled", "true");
    await expect.poll(button("Save changes")).toHaveAccessibleDescription(/Needs the config:write grant/);
  }
  await openTab("Workspaces");
  await expect.poll(role("row", "default open now read")).toBeVisible();
  await expect.poll(button("Create workspace")).toHaveAccessibleDescription(/admin grant on every workspace/);
});
