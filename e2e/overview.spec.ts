import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";
import { button, expectFitAndAccessible, shown } from "./support/screen.ts";

function concerns(page: Page): Locator {
  return page.getByRole("region", { name: "Needs attention" }).getByRole("link");
}

test("a new server opens on a command that works, and is all clear once the message is taken", async ({
  page,
  server,
  open,
}) => {
  await open("");
  await expect(page).toHaveURL(/\/w\/default\/overview$/);
  await expect(shown(page, "Nothing has been published yet.")).toBeVisible();
  await expectFitAndAccessible(page);

  const commands = await shown(page, /^W="http/).innerText();
  await promisify(execFile)("sh", ["-c", commands], {
    env: { PATH: process.env.PATH, TOKEN: server.adminToken },
  });
  await expect(concerns(page)).toHaveText(["Nobody is reading trial"]);
  await expect(shown(page, "1 thing needs attention. 1 message is waiting.")).toBeVisible();

  await concerns(page).focus();
  await server.api.call("receive", { params: { name: "trial" } });
  await expect(concerns(page)).toHaveAccessibleDescription("This has passed.");
  await expect(concerns(page)).toBeFocused();
  await concerns(page).blur();
  await expect(shown(page, "All clear")).toBeVisible();
});

test("what needs attention is listed in order, and each row leads to its place", { tag: "@main" }, async ({
  page,
  plant,
  open,
}) => {
  const { api, destination } = plant;
  await plant.breakWarehouse();
  await plant.fail(many(3, "readings/temp"));
  destination.faults.set("erp", () => [503, "down for maintenance"]);
  await plant.addQueue("invoices", "erp", {
    output: { type: "http", url: `${destination.url}/erp`, downAfter: 1 },
  });
  const subscriptions = ["invoices/>"];
  await api.call("putQueue", { params: { name: "audit" }, body: { subscriptions, maxMessages: 10 } });
  await api.call("putQueue", {
    params: { name: "spill" },
    body: { subscriptions, maxMessages: 1, whenFull: "overflow" },
  });
  await plant.addQueue("mail", "smtp", { subscriptions, outgoing: false });
  await api.call("publishBatch", { body: { messages: many(9, "invoices/new") } });
  await api.call("deleteQueue", { params: { name: "spill" } });
  // With their topics, a reading has 20 bytes and an invoice 19. Overflow holds 8 invoices.
  await api.call("patchWorkspace", {
    body: { maxSpoolMb: 264 / 2 ** 20, overflow: { maxSpoolMb: (8 * 19) / 2 ** 20 } },
  });
  const { token } = await api.call("createToken", {
    body: { name: "viewer", grants: { default: ["read"] } },
  });

  await open("overview", { token });
  await expect(concerns(page)).toHaveText([
    "3 failed messages, 1 cause",
    "The output of invoices is down",
    "Nobody is reading audit",
    "The queue audit is 90% full",
    "The spool is 87% full",
    "Overflow is full",
    "Delivery from mail is held",
  ]);
  await expect(shown(page, "7 things need attention.")).toBeVisible();
  const row = (place: number): Locator => concerns(page).nth(place);
  await expect(row(0)).toHaveAccessibleDescription(/readings.*column value does not exist/);
  await expect(row(1)).toHaveAccessibleDescription(/gives up on the first at .* UTC.*down for maintenance/);
  await expect(row(4)).toHaveAccessibleDescription(
    /231 bytes of 264 bytes, held by Queues .*Failed messages \(60 bytes\)/,
  );
  await expect(button(page, "Emergency pause")).toHaveAccessibleDescription(
    /Needs the durability:write grant/,
  );
  await expectFitAndAccessible(page);

  for (const [place, tab] of [
    [1, "Output"],
    [4, "Spool"],
    [5, "Overflow"],
  ] as const) {
    await row(place).click();
    await expect(page.getByRole("tab", { name: tab, selected: true })).toBeVisible();
    await page.goBack();
  }
  await row(0).click();
  await expect(button(page, "Replay all 3")).toBeVisible();
});

test("a spool that the replay log fills is not nearly full, and many unread queues share a row", async ({
  page,
  server: { api },
  open,
}) => {
  await api.call("putReplayLog", { body: {} });
  for (const name of "abcdef")
    await api.call("putQueue", { params: { name }, body: { subscriptions: ["all"] } });
  await api.call("publishBatch", { body: { messages: [...many(1, "all"), ...many(9, "only/logged")] } });
  await api.call("patchWorkspace", { body: { maxSpoolMb: 174 / 2 ** 20 } });
  await open("overview");
  await expect(page.getByRole("region", { name: "Right now" })).toContainText("172 bytes of 174 bytes");
  await expect(concerns(page)).toHaveText([
    /^Nobody/,
    /^Nobody/,
    /^Nobody/,
    "3 more queues have nobody reading",
  ]);
  await expect(shown(page, "6 things need attention.")).toBeVisible();

  await page.route("**/attention", (route) => route.abort());
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("Could not load what needs attention");
  await expect(shown(page, "What needs attention is not known.")).toBeVisible();
});
