import { readFile } from "node:fs/promises";
import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";
import { bar, button, expectNoSidewaysScrolling, rows, shown } from "./support/screen.ts";

test.beforeEach(({ plant }) => plant.breakWarehouse());

async function download(page: Page, link: Locator): Promise<Buffer> {
  const [file] = await Promise.all([page.waitForEvent("download"), link.click()]);
  return readFile(await file.path());
}

async function openPayload(page: Page): Promise<Locator> {
  await rows(page).first().getByRole("link", { name: /^Open/ }).click();
  await page.getByRole("tab", { name: "Payload" }).click();
  return page.getByRole("dialog");
}

test("Digits lost: every digit survives search, view, export and replay", async ({ page, plant, open }) => {
  const body = '{"id":9007199254740993,"price":1.10,"note":"a"}';
  await plant.fail([body.replace("993", "992"), body].map((one) => ({ topic: "readings/temp", body: one })));
  await open();
  await expect(rows(page)).toHaveCount(2);
  await page.getByRole("searchbox").fill("9007199254740993");
  await expect(rows(page)).toHaveCount(1);
  await page.reload();
  await expect(page.getByRole("searchbox")).toHaveValue("9007199254740993");

  await button(page, "Discard these 2").click();
  const lines = await download(page, page.getByRole("link", { name: "Download a copy first" }));
  expect(String(lines)).toContain(JSON.stringify(body));
  await button(page, "Keep them").click();

  const sheet = await openPayload(page);
  await expect(sheet).toContainText('{ "id": 9007199254740993, "price": 1.10, "note": "a" }');
  plant.mend();
  await button(sheet, "Replay this message").click();
  await expect.poll(() => plant.destination.delivered.map(String)).toEqual([body]);
});

test("Bytes through a string: the viewer shows hex, and the same bytes arrive", async ({
  page,
  plant,
  open,
}) => {
  const bytes = Buffer.from("08FFFE0080", "hex");
  await plant.fail(Array(3).fill({ topic: "readings/raw", bodyBase64: bytes.toString("base64") }));
  plant.mend();
  await open();
  const sheet = await openPayload(page);
  await expect(sheet).toContainText("08 FF FE 00 80");
  await button(sheet, "Replay this message").click();
  await button(page, "Replay all 2").click();
  await expect.poll(() => plant.destination.delivered).toEqual([bytes, bytes, bytes]);
});

test("Large body: headers, a bounded preview and a full download", async ({ page, plant, open }) => {
  const body = JSON.stringify(Array.from({ length: 220_000 }, (_, n) => ({ sensor: 1_000_000_000_000 + n })));
  await plant.fail([{ topic: "readings/bulk", body, headers: { site: "north" } }]);
  await open();
  const fetched = page.waitForResponse(/\/body/);
  const sheet = await openPayload(page);
  await expect(sheet.getByRole("definition")).toHaveText("north");
  await expect(sheet).toContainText("This is the first 64 KB");
  expect((await (await fetched).body()).length).toBe(65_536);
  const file = await download(page, sheet.getByRole("link", { name: /^Download 5\.\d MB/ }));
  expect(file.equals(Buffer.from(body))).toBe(true);
});

test("markup in a topic, header, error or payload stays text", async ({ page, plant, open }) => {
  const markup = `<img src=x onerror=alert(1)><marquee>${"wide".repeat(40)}</marquee>`;
  plant.destination.faults.set("warehouse", () => [400, markup]);
  await plant.fail([{ topic: `readings/${markup}`, body: markup, headers: { note: markup } }]);
  await page.setViewportSize({ width: 320, height: 640 });
  await open();
  await expect(rows(page).getByRole("rowheader")).toHaveText(`readings/${markup}`);
  await expect(page.getByRole("region", { name: /refused by/ })).toContainText(markup);
  await expectNoSidewaysScrolling(page);

  const sheet = await openPayload(page);
  await expect(sheet.getByRole("tabpanel").getByText(markup, { exact: true })).toHaveCount(2);
  for (const tab of ["Payload", "Error", "Timeline", "Trace"]) {
    await sheet.getByRole("tab", { name: tab }).click();
    await expect(sheet.getByRole("tabpanel", { name: tab })).toContainText(markup);
    await expect(page.locator("marquee, img[onerror]")).toHaveCount(0);
    await expectNoSidewaysScrolling(page);
  }
});

test("Acting on more than was seen: of 5,200 only the 200 are discarded", async ({ page, plant, open }) => {
  await plant.fail(many(200, "readings/temp"));
  await open();
  await button(page, "Discard these 200").click();
  const dialog = page.getByRole("dialog", { name: "Discard 200 messages?" });
  await expect(button(dialog, "Discard 200 messages")).toBeDisabled();
  await dialog.getByLabel("Type 200 to confirm").fill("200");

  await plant.fail(many(5_000, "readings/temp", 200));
  await expect(dialog).toContainText("5,000 more failed since you opened this");
  await button(dialog, "Discard 200 messages").click();
  await expect(page.locator("[data-result]")).toContainText("200 of 200 messages discarded");
  await expect(shown(page, "5,000 failed messages, 1 cause.")).toBeVisible();
  await expect(rows(page).first()).toContainText('{"n":200}');
});

test("Acting on more than was seen: a focused Replay all keeps its count", async ({ page, plant, open }) => {
  await plant.fail(many(4, "readings/temp"));
  await open();
  await button(page, "Replay all 4").focus();
  await plant.fail(many(6, "readings/temp", 4));
  await expect(shown(page, "10 failed messages, 1 cause.")).toBeVisible();
  plant.mend();
  await page.keyboard.press("Enter");
  await expect(page.locator("[data-result]")).toContainText("4 of 4 delivered");
  await expect(button(page, "Replay all 6")).toBeVisible();
});

test("Two operators: one delivery, and the second tab is told why not", async ({
  page,
  context,
  plant,
  open,
}) => {
  await plant.fail(many(2, "readings/temp"));
  plant.mend();
  const second = await context.newPage();
  await open();
  await open("failed", { tab: second });
  await button(second, /^Replay readings/)
    .first()
    .focus();

  await button(page, /^Replay readings/)
    .first()
    .click();
  await expect(rows(second).first()).toContainText("No longer in this list");
  await second.keyboard.press("Enter");
  await expect(shown(second, /1 was not replayed: already replayed or discarded/)).toBeVisible();
  await expect.poll(() => plant.destination.delivered.map(String)).toEqual(['{"n":0}']);
  expect(await plant.failedCount()).toBe(1);
});

test("Counts disagree: after 192 of 193 are replayed, badge, bar and table show 1", async ({
  page,
  plant,
  open,
}) => {
  await plant.fail(many(192, "readings/temp"));
  const [seen] = (await plant.api.call("listCauses")).items;
  await plant.fail(many(1, "readings/temp", 192));
  plant.mend();
  await open();
  await expect(bar(page, /^193 messages/)).toBeVisible();

  await plant.api.call("replayCause", { params: { id: seen?.id }, body: { through: seen?.through } });
  await expect(page.getByRole("link", { name: "Failed messages 1", exact: true })).toBeVisible();
  await expect(bar(page, /^1 message:/)).toBeVisible();
  await expect(rows(page)).toHaveCount(1);
  await expect(shown(page, "1 failed message, 1 cause.")).toBeVisible();
});

test("Signed out looks healthy: a prompt comes, and the draft is kept", async ({ page, plant, open }) => {
  await plant.fail(many(101, "readings/temp"));
  const { token } = await plant.api.call("createToken", {
    body: { name: "night-shift", grants: { default: ["read", "durability:write"] } },
  });
  await open("failed", { token });
  await button(page, "Discard these 101").click();
  await page.getByLabel("Type 101 to confirm").fill("10");

  await page.context().clearCookies();
  const prompt = page.getByRole("dialog", { name: "Sign in again" });
  await expect(prompt.getByLabel("Token")).toBeFocused();
  await expect(shown(page, "101 failed messages, 1 cause.")).toBeVisible();
  await expect(shown(page, /^Not current/)).toBeVisible();

  await prompt.getByLabel("Token").fill(token);
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Type 101 to confirm")).toBeFocused();
  await expect(page.getByLabel("Type 101 to confirm")).toHaveValue("10");
  await expect(shown(page, /^Live, updated/)).toBeVisible();
});
