import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";
import { announcements, button, expectFitAndAccessible, shown } from "./support/screen.ts";

const MARKUP = "<img src=x> is no column";

function items(page: Page, name: string): Locator {
  return page.getByRole("list", { name }).getByRole("listitem");
}

function rowsOf(page: Page, name: string): Locator {
  return page.getByRole("table", { name }).locator("tbody tr");
}

function openTab(page: Page, name: string): Promise<void> {
  return page.getByRole("tab", { name }).click();
}

async function choose(page: Page, field: RegExp, option: string): Promise<void> {
  await button(page, field).click();
  await page.getByRole("option", { name: option, exact: true }).click();
}

test("one message is followed from publish to delivery, then the tasks, the audit trail and the settings", async ({
  page,
  server,
  plant,
  destination,
  open,
}) => {
  const { api } = server;
  destination.faults.set("warehouse", () => [422, MARKUP]);
  await plant.addQueue("readings", "warehouse");
  await open("queues/readings?tab=publish");
  await button(page, "Publish").click();
  await page.getByRole("link", { name: "See it in the event log" }).click();

  const steps = items(page, "Steps");
  await expect(steps.last()).toContainText(/warnFailed.*<img src=x> is no column/);
  await expect(shown(page, `process ${server.process.pid},`)).toBeVisible();
  const id = await page.getByRole("searchbox", { name: "Message id" }).inputValue();
  destination.faults.clear();
  const [cause] = (await api.call("listCauses")).items;
  await api.call("testCause", { params: { id: cause?.id ?? "" }, body: {} });
  await expect(steps).toContainText(["Published", "Sent", "Failed", "Replayed", "Sent", "Delivered"]);
  await expect(shown(page, "The last: delivered.")).toBeVisible();

  // The list holds still under the focus and while paused, although the sentence above it moves on.
  await button(page, "Show all events").click();
  const events = items(page, "Events");
  await page
    .getByRole("link", { name: `Follow message ${id}` })
    .first()
    .focus();
  const held = await events.allTextContents();
  await api.call("publishBatch", { body: { messages: many(1, "nowhere/first") } });
  await expect(shown(page, `${held.length + 2} events.`)).toBeVisible();
  expect(await events.allTextContents()).toEqual(held);
  await expect(announcements(page)).not.toContainText("nowhere");
  await button(page, "Pause").click();
  await expect(events.first()).toContainText("nowhere/first");
  await expect(shown(page, "Updates paused")).toBeVisible();
  await api.call("publishBatch", { body: { messages: many(1, "nowhere/second") } });
  await button(page, "Follow").click();
  await expect(events.first()).toContainText("nowhere/second");

  await choose(page, /Level$/, "Warnings only");
  await page.getByRole("searchbox", { name: "Queue name" }).fill("readings");
  await expect(page).toHaveURL(/queue=readings/);
  await page.reload();
  await expect(events.first()).toContainText("Failed");
  await expect(events.filter({ hasNotText: /warn.*readings/ })).toHaveCount(0);
  await page.getByRole("searchbox", { name: "Message id" }).fill("gone-00000001");
  await expect(shown(page, "grep -hF -e 'gone-00000001' logs/general.log*")).toBeVisible();

  await openTab(page, "Delivery tasks");
  await expect(rowsOf(page, "Delivery tasks")).toHaveText([/readings.*warehouse.*Waiting.*2 sent/]);
  await openTab(page, "Sync tasks");
  await expect(rowsOf(page, "Sync tasks").filter({ hasText: "Commit batching" })).toContainText(
    /\d operations/,
  );

  await openTab(page, "Log settings");
  await expect(shown(page, "keeps each body, also after a discard")).toBeHidden();
  await page.getByText("Add bodies and header values to it").click();
  await expect(shown(page, "keeps each body, also after a discard")).toBeVisible();
  await page.getByText("Warn", { exact: true }).click();
  await page.getByText("Keep the event log").click();
  await button(page, "Save changes").click();
  await expect(shown(page, "The general log goes to a file, at warn.")).toBeVisible();
  expect(await api.call("getLogSettings")).toMatchObject({ level: "warn", eventLog: false });
  await openTab(page, "Event log");
  await expect(shown(page, "The event log is switched off.")).toBeVisible();

  await openTab(page, "Audit trail");
  const entries = rowsOf(page, "Audit trail");
  await expect(entries.first()).toContainText("Log settings changed");
  await page.getByRole("searchbox", { name: "Target" }).fill("READ");
  await expect(entries).toContainText(["Cause tested with one message", "Queue created"]);
  await expect(entries).toHaveCount(2);
  await choose(page, /Kind of action$/, "Queues");
  await expect(entries).toHaveText([/Queue created.*readings.*admin token/]);
  await page.goto(`${page.url()}&before=2001-01-01T00:00:00Z`);
  await expect(shown(page, "No such entry")).toBeVisible();
  await button(page, /^Time range/).click();
  await button(page, "Any time").click();
  await expect(entries).toHaveCount(1);
});

test("a viewer is told of a log that cannot be written, and each tab fits and is accessible", async ({
  page,
  server: { api, data },
  plant,
  open,
}) => {
  await api.call("patchLogSettings", { body: { messageAudit: "off" } });
  const file = join(data, "logs/messages.log");
  rmSync(file, { force: true });
  mkdirSync(file, { recursive: true });
  await api.call("patchLogSettings", { body: { messageAudit: "file" } });
  await plant.breakWarehouse();
  await plant.fail(many(1, `readings/${"long".repeat(40)}`));
  const { token } = await api.call("createToken", {
    body: { name: "viewer", grants: { default: ["read"] } },
  });

  await open("overview", { token });
  await page.getByRole("link", { name: "The message audit log cannot be written" }).click();
  await expect(shown(page, /EISDIR.*1 line has been lost/)).toBeVisible();
  await expect(button(page, "Save changes")).toBeDisabled();
  await expect(button(page, "Save changes")).toHaveAccessibleDescription(/admin grant on every workspace/);
  await expectFitAndAccessible(page);

  for (const name of ["Audit trail", "Sync tasks", "Delivery tasks"]) {
    await openTab(page, name);
    await expect(rowsOf(page, name).first()).toBeVisible();
    await expectFitAndAccessible(page);
  }
  await openTab(page, "Event log");
  await expect(items(page, "Events").first()).toBeVisible();
  await expectFitAndAccessible(page);
  await page
    .getByRole("link", { name: /^Follow message/ })
    .first()
    .click();
  await expect(items(page, "Steps").first()).toContainText("Published");
  await expectFitAndAccessible(page);
});
