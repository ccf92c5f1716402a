import type { Page } from "@playwright/test";
import { expect, test } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";
import { button, rows, shown } from "./support/screen.ts";

/** What changes with time alone is asked for this often, whatever is reported. */
const TIME_ROUND_MS = 5_000;

function nextWait(page: Page): Promise<unknown> {
  return page.waitForRequest(/\/changes\?after=/);
}

/** Counts the page's requests, once the first load and the round that makes sure of it are over. */
async function countRequests(page: Page, change: () => Promise<unknown>): Promise<(end: string) => number> {
  await expect(shown(page, /^Live, updated/)).toBeVisible();
  for (let round = 0; round < 2; round++) await Promise.all([nextWait(page), change()]);
  const paths: string[] = [];
  page.on("request", (request) => paths.push(new URL(request.url()).pathname));
  return (end) => paths.filter((path) => path.endsWith(end)).length;
}

test("a change in one queue refetches nothing of another, whose own changes still show", {
  tag: "@main",
}, async ({ page, server, open }) => {
  for (const name of ["orders", "other"]) {
    await server.api.call("putQueue", { params: { name }, body: { subscriptions: [`${name}/>`] } });
  }
  const publish = (name: string) =>
    server.api.call("publishBatch", { body: { messages: many(1, `${name}/new`) } });
  await publish("orders");
  await open("queues/orders?tab=messages");
  await expect(rows(page)).toHaveCount(1);
  const count = await countRequests(page, () => publish("other"));

  const startedAt = Date.now();
  for (let round = 0; round < 5; round++) {
    await Promise.all([page.waitForResponse(/\/workspaces\/default$/), publish("other")]);
  }
  expect(count("/jobs")).toBe(0);
  expect(count("/orders/messages")).toBeLessThanOrEqual(Math.ceil((Date.now() - startedAt) / TIME_ROUND_MS));

  await publish("orders");
  await expect(rows(page)).toHaveCount(2);
});

test("an action refetches only what it touched, and a colleague's screen follows", async ({
  page,
  plant,
  open,
  context,
}) => {
  await plant.breakWarehouse();
  await plant.fail(many(1, "readings/temp"));
  const colleague = await context.newPage();
  await open("logs?tab=audit", { tab: colleague });
  await expect(shown(colleague, /^Live, updated/)).toBeVisible();
  const entries = await colleague.getByRole("row").count();
  await open();
  const count = await countRequests(page, () => plant.fail(many(1, "readings/temp")));

  await button(page, /^Owner and note/).click();
  await page.getByLabel("Owner", { exact: true }).fill("Ada");
  await button(page, "Save owner and note").click();
  await expect(button(page, /^Owner and note Ada/)).toBeVisible();
  // The audit trail is not asked for as time passes, but only when it is reported.
  await expect(colleague.getByRole("row")).toHaveCount(entries + 1);
  expect(count("/jobs")).toBe(0);
});

test("when the server cannot say what changed, everything is refetched", async ({ page, server, open }) => {
  // As from a node that did not give the revision.
  await page.route(/\/changes\?/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ json: { revision: (await response.json()).revision } });
  });
  await server.api.call("putQueue", { params: { name: "orders" }, body: { subscriptions: [">"] } });
  const publish = () => server.api.call("publishBatch", { body: { messages: many(1, "new") } });
  await open("logs?tab=audit");
  const count = await countRequests(page, publish);
  await publish();
  await expect.poll(() => count("/audit")).toBeGreaterThan(0);
  await page.unrouteAll({ behavior: "ignoreErrors" });
});
