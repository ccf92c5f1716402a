import { startDestination } from "@respool/testing/http-destination";
import { expect } from "vitest";
import { test } from "../../../testing/console.tsx";
import { click, field, fill, press, role, shown } from "../../../testing/operator.ts";

const params = { name: "orders" };

test("creating replaces no queue, and the server's objections show at their fields", async ({
  api,
  browser,
}) => {
  const destination = await startDestination();
  await api.call("putQueue", { params, body: { maxAttempts: 9 } });
  await browser.open("queues?view=new");
  for (const [name, fault] of [
    ["orders", /exists already/],
    ["..", /dots/],
    ["x".repeat(201), /200 bytes/],
  ] as const) {
    await fill("Name", name);
    await press("Create queue");
    await expect.poll(field("Name")).toHaveAccessibleDescription(fault);
    await expect.poll(field("Name")).toHaveFocus();
  }
  expect((await api.call("getQueue", { params })).maxAttempts).toBe(9);

  await fill("Name", "refunds");
  await fill("Subscriptions", "refunds/>\n!");
  await click(role("radio", "Post each message to a URL"));
  await fill("URL", destination.url.replace("http", "ftp"));
  await press(/^Headers and signature/);
  await press("Add a header");
  await fill("Name of header 1", "Host");
  await fill("Value of header 1", "x");
  await press(/^Headers and signature/);
  await press("Create queue");
  await expect.poll(field("Subscriptions")).toHaveAccessibleDescription(/“!”: Needs a topic/);
  await expect.poll(field("URL")).toHaveAccessibleDescription(/starts with http/);
  await expect.poll(field("Name of header 1")).toHaveAccessibleDescription(/Respool sets itself/);
});

test("a new queue is sent only what was chosen, whichever outputs were looked at", async ({
  api,
  browser,
}) => {
  await browser.open("queues?view=new");
  await fill("Name", "orders");
  await click(role("radio", "Insert into a PostgreSQL table"));
  await fill("Table", "orders");
  await click(role("radio", "Consumers fetch messages"));
  expect(await browser.bodySentBy("Create queue", "PUT")).toEqual({ type: "queue" });
  await expect.poll(shown("orders has nothing waiting.")).toBeVisible();
  expect((await api.call("getQueue", { params })).output).toBeNull();
});
