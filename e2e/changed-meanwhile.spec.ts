import { expect, test } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";
import { chooseAction, chooseQueue, preview, publish } from "./support/replay.ts";
import { button, expectFitAndAccessible, shown } from "./support/screen.ts";

const params = { name: "orders" };

test("messages that came while updates were paused are neither deleted nor displaced unseen", async ({
  page,
  server: { api },
  open,
}) => {
  const dialog = page.getByRole("dialog");
  await api.call("putReplayLog", { body: { topicFilterEnabled: true, subscriptions: ["orders/logged"] } });
  await api.call("putQueue", { params, body: { subscriptions: ["orders/>"] } });
  await open("replay");
  await button(page, "Pause updates").click();

  await button(page, "Start Replay").click();
  await chooseQueue(page, "orders");
  await expect(preview(page)).toContainText("No waiting message goes to Overflow");
  await publish(api, many(4, "orders/unlogged"));
  await button(dialog, "Start Replay").click();
  await expect(preview(page)).toContainText("4 waiting messages will go to Overflow");
  await button(dialog, "Cancel").click();

  await publish(api, many(6, "orders/logged"));
  await chooseAction(page, "Delete Replay Log");
  await button(dialog, "Delete log").click();
  await button(dialog, "Delete log and 6 messages").click();
  await expect(button(page, "Create Replay Log")).toBeVisible();

  await open("queues/orders?tab=settings");
  await button(page, /^Delete/).click();
  await publish(api, many(490, "orders/late"));
  await button(dialog, "Delete queue and 10 messages").click();
  await expect(dialog.getByRole("alert")).toContainText("Nothing was done");
  expect((await api.call("getQueue", { params })).stats).toMatchObject({ waiting: 500, overflow: 0 });
  await expectFitAndAccessible(page);
  await dialog.getByLabel("Type orders to confirm").fill("orders");
  await button(dialog, "Delete queue and 500 messages").click();
  await expect(shown(page, "No queues yet.")).toBeVisible();
});

test("a search follows a discard elsewhere, and a discard does not cut short a replay unseen", async ({
  page,
  plant,
  open,
}) => {
  const { api } = plant;
  const dialog = page.getByRole("dialog");
  await plant.breakWarehouse();
  await plant.fail(many(29, "readings/junk"));
  await open("failed?view=all&q=junk");
  await expect(shown(page, "29 matches in 29 messages.")).toBeVisible();
  const ids = (await api.call("listFailures", { query: { limit: 10 } })).items.map(({ id }) => id);
  await api.call("discardFailures", { body: { ids } });
  await expect(shown(page, "19 matches in 19 messages.")).toBeVisible();

  await open("failed");
  await button(page, "Discard these 19").click();
  const [cause] = (await api.call("listCauses")).items;
  await api.call("patchQueue", { params: { name: "readings" }, body: { outgoing: false } });
  await api.call("replayCause", { params: { id: cause?.id ?? "" }, body: {} });
  await expect.poll(() => plant.failedCount()).toBe(9);
  await button(dialog, "Discard 19 messages").click();
  await expect(dialog).toContainText("is replaying");
  await expect(button(dialog, "Discard 9 messages")).toBeVisible();
  expect(await plant.failedCount()).toBe(9);
});
