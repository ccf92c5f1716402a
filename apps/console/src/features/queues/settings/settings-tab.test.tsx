import { within } from "@testing-library/react";
import { expect } from "vitest";
import { type Browser, test } from "../../../testing/console.tsx";
import { many } from "../../../testing/messages.ts";
import {
  button,
  click,
  dialog,
  field,
  fill,
  labelled,
  openDialogs,
  openTab,
  press,
  role,
  shown,
} from "../../../testing/operator.ts";

const params = { name: "orders" };

async function save(browser: Browser): Promise<unknown> {
  const patch = await browser.bodySentBy("Save changes", "PATCH");
  await expect.poll(shown(/^Saved\.$/)).toBeVisible();
  return patch;
}

test("a draft outlasts a refresh and another tab, and only it is saved", async ({ api, browser }) => {
  await api.call("putQueue", { params, body: {} });
  await browser.open("queues/orders?tab=settings");
  await press(/^Retries and order/);
  await fill("Attempts", "8");
  await api.call("patchQueue", { params, body: { maxAttempts: 2, ackTimeoutMs: 45_000 } });
  await expect.poll(field("Time to acknowledge")).toHaveValue("45");
  await expect.poll(field("Attempts")).toHaveFocus();
  await openTab("Summary");
  await expect.poll(role("tabpanel", "Summary")).toBeVisible();
  history.back();
  await expect.poll(button(/^Retries and order 8 attempts/)).toBeVisible();
  expect(await save(browser)).toEqual({ maxAttempts: 8 });
});

test("Signed out looks healthy: an edit outlasts the end of the sign-in", async ({
  server,
  api,
  browser,
}) => {
  await api.call("putQueue", { params, body: {} });
  await browser.open("queues/orders?tab=settings");
  await fill("Subscriptions", "orders/>");
  browser.clearCookies();
  const prompt = role("dialog", "Sign in again");
  await expect.poll(prompt).toBeVisible();
  await fill(labelled("Token"), server.adminToken);
  await press("Sign in", prompt);
  await expect.poll(openDialogs).toEqual([]);
  expect(await save(browser)).toEqual({ subscriptions: ["orders/>"] });
});

test("a form does not overwrite a colleague's change unseen", async ({ api, browser }) => {
  const subscriptions = field("Subscriptions");
  await api.call("putQueue", { params, body: { subscriptions: ["a"] } });
  await browser.open("queues/orders?tab=settings");
  await fill(subscriptions, "a\nmine");
  await api.call("patchQueue", { params, body: { subscriptions: ["a", "theirs"] } });
  await press("Save changes");
  await expect.poll(subscriptions).toHaveAccessibleDescription(/Was changed to “a, theirs” meanwhile/);
  await fill(subscriptions, "a\nmine\ntheirs");
  await press("Save changes");
  await expect.poll(shown(/^Saved\.$/)).toBeVisible();

  await api.call("putWebhook", { params, body: { url: "http://127.0.0.1:9/", format: "slack" } });
  await browser.open("settings?tab=alerts");
  await press(/^Edit/);
  await api.call("putWebhook", { params, body: { format: "json" } });
  await click(() => within(dialog()).getAllByRole("checkbox")[0] as HTMLElement);
  await press("Save changes", dialog);
  await expect.poll(role("alert", undefined, dialog)).toHaveTextContent("Someone changed this meanwhile");
  await press("Save changes", dialog);
  await expect.poll(openDialogs).toEqual([]);
  expect((await api.call("getAlerts")).webhooks).toMatchObject([{ format: "json" }]);
});

test("a queue's wildcards can be MQTT's, and the help follows", async ({ api, browser }) => {
  await api.call("putQueue", { params: { name: "session" }, body: { subscriptions: ["plant/#"] } });
  await browser.open("queues/session?tab=settings");
  await click(role("radio", /^MQTT/));
  await press("Save changes");
  await expect.poll(shown("Saved.")).toBeVisible();
  await openTab("Subscriptions");
  await expect
    .poll(field("New subscriptions"))
    .toHaveAccessibleDescription(/as in MQTT\. \+ stands for one level/);
  await fill(role("searchbox", "Does this topic match?"), "plant/north");
  await expect.poll(shown("It matches.")).toBeVisible();
});

test("a new expiry reaches waiting messages only when it is applied", async ({ api, browser }) => {
  await api.call("putQueue", { params, body: { subscriptions: ["orders/>"] } });
  await api.call("publishBatch", { body: { messages: many(3, "orders/new") } });
  await browser.open("queues/orders?tab=settings");
  await press(/^Expiry/);
  await fill("Default TTL", "0.001");
  await press("Save changes");
  await expect.poll(shown(/Apply this to the 3 messages.*moves to Failed messages at once/)).toBeVisible();
  expect((await api.call("browse", { params })).items.map((one) => one.expiresAt)).toEqual([
    null,
    null,
    null,
  ]);

  await press("Apply to waiting messages");
  await expect.poll(shown("3 messages given a new deadline.")).toBeVisible();
  await expect.poll(shown("orders has nothing waiting. 3 have failed.")).toBeVisible();
});
