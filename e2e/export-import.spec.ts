import { readFile } from "node:fs/promises";
import { expect, test } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";
import { button, expectFitAndAccessible, PHONE, press } from "./support/screen.ts";

test("an operator exports failures, is told of a bad line, and imports them once", async ({
  page,
  plant,
  open,
}) => {
  await plant.api.call("putQueue", { params: { name: "orders" }, body: { subscriptions: ["orders/>"] } });
  await plant.api.call("putQueue", { params: { name: "spare" } });
  await plant.api.call("publishBatch", { body: { messages: many(3, "orders/placed") } });
  const params = { name: "orders" };
  const { items } = await plant.api.call("receive", { params, body: { max: 3 } });
  const fail = items.map(({ receipt }) => ({
    receipt,
    error: "no lot_code",
    errorClass: "permanent" as const,
  }));
  await plant.api.call("settle", { params, body: { fail } });
  await open("failed");

  const dialog = page.getByRole("dialog");
  const download = async () => {
    const saved = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download" }).click();
    return readFile(await (await saved).path());
  };
  const choose = async (buffer: Buffer) => {
    const chooser = page.waitForEvent("filechooser");
    await press(button(page, "Choose a file…"));
    await (await chooser).setFiles({ name: "failures.jsonl", mimeType: "text/plain", buffer });
  };
  const intoSpare = async () => {
    // The preview makes the sheet grow, which moves the button.
    await expect(dialog.getByText("Left out: 3 still among the failures here.")).toBeVisible();
    await button(page, /Import into/).click();
    await page.getByRole("option", { name: "spare" }).click();
  };

  await button(page, "Export or import…").click();
  const lines = await download();
  await page.getByText("CSV", { exact: true }).click();
  expect((await download()).toString().trim().split("\r\n")).toHaveLength(4);
  await expectFitAndAccessible(page);

  await page.setViewportSize(PHONE.viewport);
  await page.getByRole("tab", { name: "Import" }).click();
  await choose(lines.subarray(0, -9));
  await expect(page.getByRole("alert")).toContainText("Line 3: the file ends inside this message.");
  await choose(lines);
  await intoSpare();
  await expect(dialog.getByText("3 for spare.")).toBeVisible();
  await expectFitAndAccessible(page);
  await button(page, "Import 3 messages").click();
  await expect(dialog.getByText("3 messages imported.")).toBeVisible();
  await button(page, "Done").click();
  await expect(button(page, "Export or import…")).toBeFocused();

  await page.keyboard.press("Enter");
  await page.getByRole("tab", { name: "Import" }).click();
  await choose(lines);
  await intoSpare();
  await expect(dialog.getByText("The same were imported at")).toBeVisible();
  await expect(button(page, "Import 3 messages")).toBeHidden();
  expect(await plant.failedCount()).toBe(6);
});
