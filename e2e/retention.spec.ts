import { ROLES } from "@respool/contracts";
import { expect, test } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";
import { button, expectFitAndAccessible, shown } from "./support/screen.ts";

test("an operator sees, replays and discards failures with those in Overflow", async ({
  page,
  plant,
  open,
}) => {
  const { api } = plant;
  const fail = async (count: number) => {
    await api.call("publishBatch", { body: { messages: many(count, "readings/temp") } });
    await expect
      .poll(async () => (await api.call("getWorkspace")).stats)
      .toMatchObject({ failed: 2, failedInOverflow: count - 2 });
  };
  await plant.breakWarehouse({ failureRetention: { maxMessages: 2 } });
  await fail(105);
  const { token } = await api.call("createToken", {
    body: { name: "olga", grants: { default: [...ROLES.operator] } },
  });
  await open("overview", { token });
  await page.getByRole("link", { name: "105 failed messages, 1 cause" }).click();
  await expect(shown(page, "103 of these are in Overflow")).toBeVisible();

  await button(page, "Discard these 105").click();
  await page.getByLabel("Type 105 to confirm").fill("105");
  await button(page, "Discard 105 messages").click();
  await expect(shown(page, "This cause is cleared")).toBeVisible();

  await fail(30);
  plant.mend();
  await button(page, "Replay all 30").click();
  await expect(shown(page, "30 of 30 delivered")).toBeVisible();
  expect((await api.call("getWorkspace")).stats).toMatchObject({ failed: 0, overflow: 0 });
});

test("Overview and the card warn of a deletion, and keep the failures longer", async ({
  page,
  plant,
  open,
}) => {
  await plant.breakWarehouse({ failureRetention: { days: 3 } });
  await plant.fail(many(5, "readings/temp"));
  await open("overview");
  await expect(button(page, "Keep failures for 33 days")).toBeVisible();
  await expectFitAndAccessible(page);
  await page
    .getByRole("link", { name: "5 failed messages of readings will be deleted within 7 days" })
    .click();

  const params = { name: "readings" };
  await plant.api.call("patchQueue", { params, body: { failureRetention: { days: 1 } } });
  await expect(shown(page, "5 will be deleted within 1 day.")).toBeVisible();
  await expectFitAndAccessible(page);
  await button(page, "Keep failures for 31 days").click();
  await expect(shown(page, "will be deleted")).toBeHidden();
  expect((await plant.api.call("getQueue", { params })).failureRetention.days).toBe(31);
});
