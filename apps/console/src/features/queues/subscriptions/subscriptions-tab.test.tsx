import { expect } from "vitest";
import { test } from "../../../testing/console.tsx";
import { button, fill, labelled, press, role, shown } from "../../../testing/operator.ts";

const params = { name: "orders" };

test("subscriptions are added and removed, and a topic is tried against them", async ({ api, browser }) => {
  await api.call("putQueue", { params, body: { subscriptions: ["orders/>"] } });
  await browser.open("queues/orders?tab=subscriptions");
  const answer = role("region", "Try a topic");
  await fill(labelled("Does this topic match?"), "orders/test");
  await expect.poll(answer).toHaveTextContent("It matches. It is taken by orders/>");

  const added = labelled("New subscriptions");
  await fill(added, "refunds/*\n!");
  await press("Add");
  await expect.poll(added).toHaveAccessibleDescription(/“!”: Needs a topic/);
  await fill(added, "refunds/*\n!orders/test\norders/>");
  await press("Add");
  await expect.poll(shown("Added 2 subscriptions.")).toBeVisible();
  await expect.poll(answer).toHaveTextContent("It does not match. It is excluded by !orders/test");

  await press("Pause updates");
  await api.call("patchQueue", { params, body: { subscriptions: ["!orders/test", "theirs"] } });
  await press("Remove !orders/test");
  await expect.poll(answer).toHaveTextContent("No subscription takes it.");
  expect((await api.call("getQueue", { params })).subscriptions).toEqual(["theirs"]);
  await press("Put it back");
  await expect.poll(button("Remove !orders/test")).toBeVisible();
});
