import { expect, test } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";
import { button, expectFitAndAccessible, shown } from "./support/screen.ts";

test("a test that repeats a 5xx offers new keys, and the replay then uses them too", async ({
  page,
  plant,
  open,
}) => {
  const stored = new Set<string>();
  let isFixed = false;
  plant.destination.faults.set("billing", (_, key) => {
    if (!isFixed) stored.add(key);
    return stored.has(key) ? [500, "ledger is locked"] : [204, ""];
  });
  await plant.addQueue("orders", "billing", { maxAttempts: 1 });
  await plant.fail(many(3, "orders/placed"));
  isFixed = true;
  const newKeys = page.getByRole("checkbox", { name: "Send with new idempotency keys" });

  await open("failed");
  await expect(button(page, "Replay 1 to test")).toBeVisible();
  await expect(newKeys).toHaveCount(0);
  await button(page, "Replay 1 to test").click();
  await expect(shown(page, "The test message failed again")).toBeVisible();
  await expect(newKeys).not.toBeChecked();
  await expectFitAndAccessible(page);
  await newKeys.press("Space");
  await button(page, "Replay 1 to test").click();
  await expect(shown(page, "The test message was delivered")).toBeVisible();
  await page.reload();
  await expect(newKeys).toBeChecked();
  await button(page, "Replay the other 2").click();
  await expect(shown(page, "2 of 2 delivered")).toBeVisible();
});
