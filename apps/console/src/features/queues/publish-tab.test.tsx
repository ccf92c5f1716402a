import { expect } from "vitest";
import { test } from "../../testing/console.tsx";
import { field, fill, press, shown, type } from "../../testing/operator.ts";

const params = { name: "orders" };

test("a published message has its content type, headers and TTL", async ({ api, browser }) => {
  await api.call("putQueue", { params, body: {} });
  await browser.open("queues/orders?tab=publish");
  await fill("TTL", "5");
  for (const value of ["a", "b"]) {
    await press("Add a header");
    await type("tag");
    await type("{Tab}");
    await type(value);
  }
  await fill("Content type", "text/€");
  await press("Publish");
  await expect.poll(field("Content type")).toHaveAccessibleDescription(/printable ASCII/);
  await fill("Content type", "text/plain");
  await press("Publish");
  await expect.poll(shown("Published to orders.")).toBeVisible();

  const { items } = await api.call("browse", { params });
  expect(items).toMatchObject([{ contentType: "text/plain", headers: { tag: ["a", "b"] } }]);
  expect(items.map((one) => Date.parse(one.expiresAt ?? "") - Date.parse(one.publishedAt))).toEqual([
    300_000,
  ]);
});
