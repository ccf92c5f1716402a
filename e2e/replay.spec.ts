import type { ApiClient } from "@respool/testing/clients/api-client";
import { expect, test } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";
import {
  chooseAction,
  chooseQueue,
  consume,
  loggedRows,
  preview,
  publish,
  startDialog,
  tab,
  typeTime,
} from "./support/replay.ts";
import { announcements, button, shown } from "./support/screen.ts";

/** A whole second that lies after all that is logged, and that has come. */
async function nextSecond(): Promise<string> {
  const at = (Math.floor(Date.now() / 1_000) + 1) * 1_000;
  await expect.poll(() => Date.now()).toBeGreaterThan(at);
  return new Date(at).toISOString();
}

function addQueue(api: ApiClient, name: string, settings: object = {}): Promise<unknown> {
  return api.call("putQueue", { params: { name }, body: { subscriptions: ["orders/>"], ...settings } });
}

test("an operator creates a log, filters it, replays three ways and trims both ways", {
  tag: "@main",
}, async ({ page, server: { api }, open }) => {
  const dialog = startDialog(page);
  const replay = page.getByRole("table", { name: "Replays" }).getByRole("row", { name: /orders/ });
  await addQueue(api, "orders");
  await open("replay");

  await test.step("create the log and its filter", async () => {
    await button(page, "Create Replay Log").click();
    await tab(page, "Subscriptions").click();
    await expect(shown(page, "The topic filter is off")).toBeVisible();
    await tab(page, "Settings").click();
    await button(page, "Edit").click();
    await page.getByRole("switch", { name: "Topic Filter Enabled" }).check();
    await expect(shown(page, "Nothing will be logged")).toBeVisible();
    await button(page, "Apply").click();
    await expect(shown(page, "Applied.")).toBeVisible();
    await tab(page, "Subscriptions").click();
    await expect(shown(page, "The topic filter is on and empty")).toBeVisible();
    await page
      .getByRole("textbox", { name: "Topics, one a line" })
      .fill("orders/>\n\n !orders/test/> \norders/>");
    await button(page, "Add").click();
    await expect(page.getByRole("list", { name: "Subscriptions" }).locator("code")).toHaveCount(2);
  });

  await publish(api, [...many(1_200, "orders/placed"), ...many(5, "orders/test/ping")]);
  const between = await nextSecond();
  await publish(api, many(30, "orders/paid", 1_200));
  await consume(api, "orders", 1_235);
  await expect(shown(page, "The log holds 1,230 messages.")).toBeVisible();
  await expect(shown(page, "So far it has left out 5 messages.")).toBeVisible();

  await test.step("from the beginning, through the states", async () => {
    await tab(page, "Summary").click();
    await button(page, "Start Replay").click();
    await chooseQueue(page, "orders");
    await expect(preview(page)).toContainText("1,230 messages will arrive in orders.");
    await button(dialog, "Start Replay").click();
    await expect(replay).toContainText("Active 0 of up to 1,230 delivered");
    expect((await consume(api, "orders", 1_000))[0]).toBe('{"n":0}');
    await expect(replay).toContainText("Pending complete");
    await expect(replay).toContainText("1,000 of 1,230 delivered");
    await consume(api, "orders", 230);
    await expect(replay).toContainText("Complete 1,230 of 1,230 delivered");
    await expect(announcements(page)).toContainText("The replay to orders is complete.");
  });

  await test.step("from a date, and cancel", async () => {
    await button(replay, "Replay again to orders").click();
    await dialog.getByRole("radio", { name: "From a date" }).check();
    await expect(preview(page)).toContainText("starts from the oldest message");
    await typeTime(dialog, between);
    await expect(preview(page)).toContainText("30 messages will arrive in orders.The first is orders/paid");
    await button(dialog, "Start Replay").click();
    await button(replay, "Cancel Replay to orders").click();
    await expect(page.getByRole("dialog")).toContainText("30 unacknowledged messages will be withdrawn");
    await button(page.getByRole("dialog"), "Cancel Replay").click();
    await expect(replay).toContainText("Failed Cancelled by");
  });

  await test.step("after a message that a jump has found", async () => {
    await tab(page, "Messages Logged").click();
    await button(page, "Next page").click();
    await expect(loggedRows(page).first()).toContainText('{"n":25}');
    await button(page, "Jump to a time").click();
    await typeTime(page.getByRole("dialog"), between);
    await button(page, "Jump").click();
    await expect(page).toHaveURL(/from=/);
    await page.reload();
    await expect(loggedRows(page).first()).toContainText('{"n":1200}');
    await button(loggedRows(page).nth(9), /^Replay after this/).click();
    await chooseQueue(page, "orders");
    await expect(preview(page)).toContainText("20 messages will arrive");
    await button(dialog, "Start Replay").click();
    expect((await consume(api, "orders", 20))[0]).toBe('{"n":1210}');
  });

  await test.step("trim before a date, which breaks a replay", async () => {
    await api.call("startLogReplay", { params: { name: "orders" }, body: { from: "beginning" } });
    await chooseAction(page, "Trim Logged Messages");
    await expect(page.getByRole("radio", { name: "Clear Logs before Date" })).toBeChecked();
    await typeTime(page.locator("main"), between);
    await expect(shown(page, "1,200 messages would go.")).toBeVisible();
    await expect(page.getByRole("list", { name: "Legend" })).toHaveText("Would go 1,200Would stay 30");
    await expect(shown(page, "1 running replay will fail: orders.")).toBeVisible();
    await button(page, "Trim…").click();
    await button(page, "Trim 1,200 messages").click();
    await expect(shown(page, "The log holds 30 messages.")).toBeVisible();
    await page.reload();
    await expect(shown(page, "Trimmed 1,200 messages")).toBeVisible();
    await expect(button(page, "Trim…")).toHaveAccessibleDescription(
      "The log holds nothing from before that date.",
    );
    expect((await api.call("getQueue", { params: { name: "orders" } })).replay.state).toBe("failed");
  });

  await test.step("G7: clearing all spares what was logged after the operator looked", async () => {
    await page.getByRole("radio", { name: "Clear All Logs" }).check();
    await button(page, "Trim…").click();
    await publish(api, many(4, "orders/late"));
    await expect(shown(page, "The log holds 34 messages.")).toBeVisible();
    await button(page, "Trim 30 messages").click();
    await expect(shown(page, "The log holds 4 messages.")).toBeVisible();
    await expect(announcements(page)).toContainText("Trimmed 30 messages.");
  });

  await page.getByRole("main").getByRole("link", { name: "Replay" }).click();
  await chooseAction(page, "Delete Replay Log");
  await button(page, "Delete log and 4 messages").click();
  await expect(button(page, "Create Replay Log")).toBeVisible();
});

test("each refusal is said in its own words, before anything starts", async ({
  page,
  server: { api },
  open,
}) => {
  const dialog = startDialog(page);
  const expectRefusal = async (words: string | RegExp): Promise<void> => {
    await expect(preview(page)).toContainText(words);
    await expect(button(dialog, "Start Replay")).toHaveAccessibleDescription(/why this cannot start/);
  };
  await addQueue(api, "orders");
  await addQueue(api, "keyed", { partitions: 2 });
  await publish(api, many(2, "orders/unlogged"));
  await api.call("putReplayLog", { body: {} });
  await publish(api, many(3, "orders/placed"));
  await open("replay");
  await button(page, "Start Replay").click();

  await chooseQueue(page, "keyed");
  await expectRefusal("is partitioned");
  await chooseQueue(page, "orders");
  await expect(preview(page)).toContainText("2 waiting messages will go to Overflow");
  await dialog.getByRole("radio", { name: "After a message id" }).check();
  await dialog.getByRole("textbox", { name: "Message id" }).fill("nonsense");
  await expectRefusal('The message "nonsense" is not in the replay log.');

  await api.call("patchWorkspace", { body: { overflow: { enabled: false } } });
  await dialog.getByRole("radio", { name: "From the beginning" }).check();
  await expectRefusal("Overflow cannot take the 2 waiting messages");
  await api.call("patchWorkspace", { body: { paused: true, overflow: { enabled: true } } });
  await expectRefusal("The emergency pause is on");
  await api.call("patchWorkspace", { body: { paused: false } });
  await expect(preview(page)).toContainText("3 messages will arrive");

  await api.call("startLogReplay", { params: { name: "orders" }, body: { from: "beginning" } });
  await button(dialog, "Start Replay").click();
  await expect(dialog).toContainText(/Not started for orders\. .* is running a replay already/);

  await api.call("patchReplayLog", { body: { outgoing: false } });
  await button(dialog, "Count again").click();
  await expectRefusal(/outgoing.* is off/i);
  await dialog.getByRole("link", { name: "Open the log’s settings" }).click();
  await expect(page.getByRole("switch", { name: "Outgoing" })).not.toBeChecked();
});

test("G8: stale messages arrive only when ticked, and a preview is not asked for again", async ({
  page,
  server: { api },
  open,
}) => {
  await api.call("putReplayLog", { body: {} });
  await publish(api, [{ topic: "orders/old", body: "old", ttlMs: 1 }, ...many(2, "orders/placed")]);
  await addQueue(api, "orders");
  let previews = 0;
  page.on("request", (request) => {
    if (request.url().endsWith("/replay/preview")) previews += 1;
  });
  await open("replay");
  await button(page, "Start Replay").click();
  await chooseQueue(page, "orders");
  await expect(preview(page)).toContainText("2 messages will arrive");
  await expect(preview(page)).toContainText("1 stale message will be skipped.");

  await publish(api, many(1, "other/topic"));
  await expect(shown(page, "The log holds 4 messages.")).toBeVisible();
  expect(previews).toBe(1);

  await page.getByRole("checkbox", { name: "Deliver stale messages anyway" }).check();
  await expect(preview(page)).toContainText("3 messages will arrive in orders.The first is orders/old");
  await button(startDialog(page), "Start Replay").click();
  await expect(startDialog(page)).toBeHidden();
  expect((await api.call("getQueue", { params: { name: "orders" } })).replay.job).toMatchObject({
    moved: 3,
    skipped: 0,
  });
});

test("a viewer sees each control, and the grant that it needs", async ({ page, server: { api }, open }) => {
  const expectLocked = async (name: string | RegExp, grant: string): Promise<void> => {
    await expect(button(page, name)).toBeDisabled();
    await expect(button(page, name)).toHaveAccessibleDescription(new RegExp(`Needs the ${grant} grant`));
  };
  const { token } = await api.call("createToken", {
    body: { name: "viewer", grants: { default: ["read"] } },
  });
  await open("replay", { token });
  await expectLocked("Create Replay Log", "config:write");

  await api.call("putReplayLog", { body: { subscriptions: ["orders/>"] } });
  await publish(api, many(1, "orders/placed"));
  await addQueue(api, "orders");
  await api.call("startLogReplay", { params: { name: "orders" }, body: { from: "beginning" } });
  await expectLocked("Start Replay", "durability:write");
  await expectLocked("Cancel Replay to orders", "durability:write");
  await button(page, "Action").click();
  await expect(page.getByRole("menuitem", { name: "Trim Logged Messages" })).toBeDisabled();
  await expect(page.getByRole("menuitem", { name: "Delete Replay Log" })).toContainText("config:write");
  await page.keyboard.press("Escape");
  await tab(page, "Messages Logged").click();
  await expectLocked(/^Replay after this/, "durability:write");
  await tab(page, "Subscriptions").click();
  await expectLocked("Add", "config:write");
  await expectLocked("Remove orders/>", "config:write");
  await tab(page, "Settings").click();
  await expectLocked("Edit", "config:write");
  await open("replay/trim?mode=all", { token });
  await expect(shown(page, "1 message would go.")).toBeVisible();
  await expectLocked("Trim…", "durability:write");
});

test("several queues are previewed and started, and a refusal names its queue", async ({
  page,
  server: { api },
  open,
}) => {
  await api.call("putReplayLog", { body: {} });
  await publish(api, many(3, "orders/placed"));
  await addQueue(api, "keyed", { partitions: 2 });
  await addQueue(api, "orders");
  await open("queues");
  for (const name of ["keyed", "orders"])
    await page.getByRole("checkbox", { name: `Select ${name}` }).check();
  await chooseAction(page, "Start Replay");
  await expect(preview(page).getByRole("listitem")).toHaveText([
    /Cannot replay to keyed\. .* is partitioned/,
    /3 messages will arrive in orders\./,
  ]);
  await button(startDialog(page), "Start Replay").click();
  await expect(startDialog(page)).toContainText("Started 1 of 2 replays.");
  await expect(startDialog(page).getByRole("listitem")).toHaveText([
    /Not started for keyed/,
    /Started for orders/,
  ]);
  await expect(button(page, "Done")).toBeFocused();
  expect(await consume(api, "orders", 3)).toEqual(['{"n":0}', '{"n":1}', '{"n":2}']);
});

test("a count that a later choice supersedes is aborted", async ({ page, server: { api }, open }) => {
  await api.call("putReplayLog", { body: {} });
  await addQueue(api, "slow");
  await addQueue(api, "orders");
  await page.route("**/queues/slow/replay/preview", () => {});
  await open("replay");
  await button(page, "Start Replay").click();
  await Promise.all([page.waitForRequest(/slow.*preview/), chooseQueue(page, "slow")]);
  await expect(button(startDialog(page), "Start Replay")).toBeDisabled();
  await Promise.all([
    page.waitForEvent("requestfailed", (request) => /slow.*preview/.test(request.url())),
    chooseQueue(page, "orders"),
  ]);
  await expect(preview(page)).toContainText("No message will arrive in orders.");
});
