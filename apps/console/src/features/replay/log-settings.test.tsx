import { expect } from "vitest";
import { test } from "../../testing/console.tsx";
import { button, click, field, fill, openTab, press, role, shown } from "../../testing/operator.ts";

test("settings and subscriptions warn first, name a fault, and keep a draft", async ({ api, browser }) => {
  await api.call("putReplayLog", { body: { subscriptions: ["kept/>"] } });
  const messages = Array.from({ length: 20 }, () => ({ topic: "orders/big", body: "x".repeat(102_400) }));
  await api.call("publishBatch", { body: { messages } });
  await api.call("putQueue", { params: { name: "orders" }, body: { subscriptions: ["orders/>"] } });
  await api.call("startLogReplay", { params: { name: "orders" }, body: { from: "beginning" } });
  await browser.open("replay?tab=settings");
  const size = field("Maximum Spool Usage");
  await expect.poll(size).toHaveAttribute("readonly");
  await press("Edit");
  await click(role("switch", "Outgoing"));
  await expect.poll(shown("1 running replay will fail: orders.")).toBeVisible();
  await fill(size, "lots");
  await press("Apply");
  await expect.poll(size).toHaveFocus();
  await expect.poll(size).toHaveAccessibleDescription(/Enter a number/);
  await fill(size, "0.001");
  await expect.poll(shown(/Apply trims the log at once.*about 10 messages/)).toBeVisible();

  await openTab("Subscriptions");
  const topics = field("Topics, one a line");
  await fill(topics, "fine/>\n\n!");
  await press("Add");
  await expect
    .poll(topics)
    .toHaveAccessibleDescription(/Line 3: Needs a topic after "!"\. Nothing was added\./);
  await press("Remove kept/>");
  await press("Undo");
  await expect.poll(button("Remove kept/>")).toBeVisible();

  await openTab("Settings");
  await press("Apply");
  await expect.poll(shown("The log holds 10 messages. Outgoing is off")).toBeVisible();
  expect((await api.call("getReplayLog")).subscriptions).toEqual(["kept/>"]);
});
