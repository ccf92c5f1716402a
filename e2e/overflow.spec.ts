import { readFile } from "node:fs/promises";
import { expect, test } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";
import { announcements, button, expectFitAndAccessible, rows, shown } from "./support/screen.ts";

test("an operator overflows a queue, looks, resubmits as room allows, and discards", async ({
  page,
  server,
  open,
}) => {
  const { api } = server;
  await open("logs?tab=overflow");
  await expect(shown(page, "Nothing is in Overflow.")).toBeVisible();
  for (const name of ["orders", "scans"]) {
    const body = { subscriptions: [`${name}/>`], maxMessages: 1, whenFull: "overflow" as const };
    await api.call("putQueue", { params: { name }, body });
  }
  const messages = [...many(102, "scans/label"), ...many(31, "orders/<b>placed</b>")];
  await api.call("publishBatch", { body: { messages } });
  await expect(shown(page, "131 messages are set aside in Overflow.")).toBeVisible();
  const orders = { name: "orders" };

  await open("queues/orders");
  await page.getByRole("link", { name: "30 messages in Overflow" }).click();
  await expect(rows(page).first()).toContainText("orders/<b>placed</b>");
  await rows(page).first().getByRole("link").click();
  await page.getByRole("tab", { name: "Payload" }).click();
  await page.reload();
  await expect(page.getByRole("dialog")).toContainText('"n": 30');
  await button(page, "Resubmit this message").click();
  await expect(shown(page, "1 was not resubmitted: the queue has no room yet.")).toBeVisible();
  await api.call("patchQueue", { params: orders, body: { maxMessages: 12 } });
  await rows(page).first().getByText("Select").click();
  await button(page, "Resubmit selected").click();
  await expect(shown(page, "1 message resubmitted.")).toBeVisible();
  await button(page, "Dismiss the result").click();

  await button(page, "Resubmit all 29").click();
  await button(page, "Resubmit 29 messages").click();
  await expect(shown(page, "It is waiting for room in orders")).toBeVisible();
  await expect(shown(page, "10 of 29 messages resubmitted.")).toBeVisible();
  await expect(button(page, "Resubmit all 19")).toHaveAccessibleDescription(/is running/);
  await expectFitAndAccessible(page);
  await api.call("patchQueue", { params: orders, body: { maxMessages: 100 } });
  await expect(announcements(page).filter({ hasText: "The resubmit for orders finished." })).toHaveCount(1);
  await expect(shown(page, "No message matches these filters")).toBeVisible();
  expect((await api.call("getQueue", { params: orders })).stats).toMatchObject({ waiting: 31, overflow: 0 });

  await button(page, /Queue$/).click();
  await page.getByRole("option", { name: "scans (101)" }).click();
  await expect(page).toHaveURL(/queue=scans/);
  await button(page, "Discard all 101").click();
  await api.call("publishBatch", { body: { messages: many(1, "scans/later") } });
  await expect(page.getByRole("dialog")).toContainText("1 more came since you opened this");
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download a copy first" }).click();
  expect((await readFile(await (await download).path(), "utf8")).trim().split("\n")).toHaveLength(101);
  await expect(button(page, "Discard 101 messages")).toBeDisabled();
  await page.getByLabel("Type 101 to confirm").fill("101");
  await button(page, "Discard 101 messages").click();
  await expect(shown(page, "101 of 101 messages discarded.")).toBeVisible();
  await expect(rows(page)).toHaveText([/scans\/later/]);

  await api.call("patchWorkspace", { body: { overflow: { maxSpoolMb: 7 / 2 ** 20 } } });
  await expect(shown(page, "Overflow is full")).toBeVisible();
  await api.call("patchWorkspace", { body: { overflow: { enabled: false } } });
  const { token } = await api.call("createToken", {
    body: { name: "viewer", grants: { default: ["read"] } },
  });
  await open("logs?tab=overflow", { token });
  await expect(shown(page, "Overflow is switched off.")).toBeVisible();
  for (const name of ["Resubmit this 1", "Discard this 1", /^Resubmit scans/]) {
    await expect(button(page, name)).toBeDisabled();
    await expect(button(page, name)).toHaveAccessibleDescription(/Needs the durability:write grant/);
  }
});

test("a cause's card raises the limit and brings its failures back from Overflow", async ({
  page,
  plant,
  open,
}) => {
  await plant.breakWarehouse({ failureRetention: { maxMessages: 2 } });
  await plant.api.call("publishBatch", { body: { messages: many(5, "readings/temp") } });
  await open();
  await expect(shown(page, "3 of these are in Overflow")).toBeVisible();
  await page.getByRole("link", { name: "Open Overflow" }).click();
  await expect(page.getByRole("tab", { name: /^Overflow/, selected: true })).toBeVisible();
  await rows(page).first().getByRole("link").click();
  await expect(page.getByRole("dialog")).toContainText("does not exist");
  await expectFitAndAccessible(page);
  await page.getByRole("link", { name: "Open its cause" }).click();

  await button(page, "Raise the limit to 10 and bring them back").click();
  await expect(shown(page, "3 of 3 messages brought back.")).toBeVisible();
  await expect(rows(page)).toHaveCount(5);
  await rows(page).first().getByRole("link").click();
  await page.getByRole("tab", { name: "Timeline" }).click();
  await expect(page.getByRole("dialog")).toContainText(/Set aside in Overflow.*Brought back/);
});
