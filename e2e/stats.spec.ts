import type { Locator, Page } from "@playwright/test";
import { startServer } from "@respool/testing/start-server";
import { expect } from "./support/fixtures.ts";
import { HOUR_MS, test } from "./support/history.ts";
import { many } from "./support/plant.ts";
import { button, expectFitAndAccessible, expectNoAxeFinding, shown } from "./support/screen.ts";

function panel(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

async function openTable(page: Page, chart: string): Promise<Locator> {
  await button(panel(page, chart), "Table").click();
  return page.getByRole("table", { name: chart });
}

function row(table: Locator, name: string): Locator {
  return table.getByRole("row", { name, exact: true });
}

test.use({ timezoneId: "Europe/Berlin" });

test("days of traffic are charted, for the workspace or a queue, with the counts in a table", async ({
  page,
  history,
}) => {
  test.slow();
  const { api, clock } = history.server;
  for (const name of ["orders", "audit"]) {
    await api.call("putQueue", { params: { name }, body: { subscriptions: [`${name}/>`] } });
  }
  await api.call("putReplayLog", { body: {} });
  // At 06:00 UTC on 1, 2 and 3 January. In between, no sample is taken, as if the server were off.
  for (const [hours, published] of [
    [6, 30],
    [24, 50],
    [24, 20],
  ] as const) {
    clock.jump(hours * HOUR_MS);
    await history.traffic("orders", published, published - 5, 2);
    await history.traffic("audit", 1);
    await history.traffic("nowhere", 4);
    await history.sample();
  }

  await history.open("stats");
  await expect(shown(page, "25 published and 15 delivered in the last 15 minutes. 2 failed.")).toBeVisible();
  await page.getByRole("radio", { name: "7 days" }).click();
  await expect(shown(page, "115 published and 85 delivered in the last 7 days. 6 failed.")).toBeVisible();
  await expect(page.getByRole("img", { name: /^Chart of/ })).toHaveCount(7);

  const throughput = await openTable(page, "Throughput");
  await expect(throughput.getByRole("row").nth(1)).toHaveAccessibleName("07:00 CET so far 25 15");
  await expect(row(throughput, "2 Jan, 07:00 CET 55 45")).toBeVisible();
  await expect(throughput.getByText("2 Jan")).toHaveCount(1);
  await page.getByRole("switch", { name: "Times in UTC" }).click();
  await expect(row(throughput, "2 Jan, 06:00 UTC 55 45")).toBeVisible();
  await expect(panel(page, "Throughput")).toContainText("Times in UTC");
  await expect(row(await openTable(page, "Not delivered"), "2 Jan, 06:00 UTC 2 0 0 4")).toBeVisible();
  await expect(row(await openTable(page, "Replay log"), "2 Jan, 06:00 UTC 55 0 0 0")).toBeVisible();
  await openTable(page, "Spool use");

  const depth = page.getByRole("img", { name: "Chart of Depth, reaching 12" });
  const { width = 0 } = (await depth.boundingBox()) ?? {};
  await depth.hover({ position: { x: width - 10, y: 80 } });
  await expect(depth).toContainText(/06:00 UTC\s*Depth\s*12/);

  await expect(panel(page, "What fills the spool now")).toContainText("may add up to more than the spool");
  await expect(panel(page, "Largest queues").getByRole("listitem")).toHaveText([
    "orders 162 bytes",
    "audit 48 bytes",
  ]);
  await expectFitAndAccessible(page);

  await button(page, /Statistics of/).click();
  await page.getByRole("textbox", { name: "Find a queue" }).fill("ord");
  await expect(page.getByRole("option")).toHaveText(["orders"]);
  await expectNoAxeFinding(page);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/queue=orders/);
  await page.reload();
  await expect(shown(page, "orders: 100 published and 85 delivered in the last 7 days.")).toBeVisible();
  await expect(page.getByRole("img", { name: /^Chart of/ })).toHaveCount(6);

  await history.open("stats?queue=gone&range=soon");
  await expect(page.getByRole("alert")).toContainText("Could not load the statistics");
  await button(page, /Statistics of/).click();
  await page.getByRole("option", { name: "Whole workspace" }).click();
  await expect(shown(page, "25 published and 15 delivered in the last 15 minutes.")).toBeVisible();
});

test("statistics outlast a restart, and a viewer can read them", async ({ page, server, plant, open }) => {
  await plant.addQueue("orders", "billing");
  await plant.api.call("publishBatch", { body: { messages: many(12, "orders/placed") } });
  const { token } = await plant.api.call("createToken", {
    body: { name: "viewer", grants: { default: ["read"] } },
  });
  const sentence = shown(page, "12 published and 12 delivered in the last hour.");
  await open("stats?range=1h", { token });
  await expect(sentence).toBeVisible();

  await server.kill("SIGTERM");
  const restarted = await startServer({ data: server.data });
  try {
    await page.goto(`${restarted.url}w/default/stats?range=1h`);
    await expect(sentence).toBeVisible();
    await expect(panel(page, "Throughput").getByRole("listitem")).toHaveText([
      "Published 12",
      "Delivered 12",
    ]);
    await expect(shown(page, /This range has no records from before/)).toBeVisible();
    await expect(panel(page, "Not delivered")).toContainText(
      "No message failed or was turned aside in the last hour.",
    );
  } finally {
    await restarted.stop();
  }
});
