import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./support/fixtures.ts";
import { button, shown } from "./support/screen.ts";

const params = { name: "orders" };

function field(page: Page, name: string): Locator {
  return page.getByRole("textbox", { name, exact: true });
}

async function save(page: Page): Promise<unknown> {
  const sent = page.waitForRequest((request) => request.method() === "PATCH");
  await button(page, "Save changes").click();
  await expect(shown(page, /^Saved\.$/)).toBeVisible();
  const { seen: _seen, ...patch } = (await sent).postDataJSON();
  return patch;
}

test("a queue made in the form delivers what is published in the form", async ({
  page,
  server,
  destination,
  open,
}) => {
  const name = "süd/50% #1?";
  await open("queues");
  await button(page, "New queue").click();
  await field(page, "Name").fill(name);
  await field(page, "Subscriptions").fill("orders/>\n !orders/test \n");
  await page.getByText("Post each message to a URL").click();
  await field(page, "URL").fill(destination.url);
  await button(page, /^Expiry/).click();
  await field(page, "TTL ceiling").fill("1.5");
  await button(page, /Unit of TTL ceiling/).click();
  await page.getByRole("option", { name: "hours" }).click();
  await expect(shown(page, "A message without a TTL never expires.")).toBeVisible();
  await field(page, "Default TTL").fill("10");
  await expect(shown(page, "A message without a TTL never expires.")).toBeHidden();
  await button(page, "Create queue").click();
  await expect(shown(page, `${name} has nothing waiting.`)).toBeVisible();
  expect(await server.api.call("getQueue", { params: { name } })).toMatchObject({
    subscriptions: expect.arrayContaining(["orders/>", "!orders/test"]),
    expiry: { defaultTtlMs: 600_000, ttlCeilingMs: 5_400_000 },
  });

  await page.reload();
  await page.getByRole("tab", { name: "Publish" }).click();
  await page.getByText("A topic", { exact: true }).click();
  await field(page, "Topic").fill("orders/test");
  await field(page, "Body").fill('{"id":9007199254740993,"price":"€1.10"}');
  await button(page, "Publish").click();
  await expect(shown(page, "but it entered no queue.")).toBeVisible();
  await field(page, "Topic").fill("orders/new");
  await button(page, "Publish").click();
  await expect(shown(page, "and it entered 1 queue.")).toBeVisible();
  await expect
    .poll(() => destination.delivered.map(String))
    .toEqual(['{"id":9007199254740993,"price":"€1.10"}']);
});

test("a published message has its content type, headers and TTL", async ({ page, server, open }) => {
  await server.api.call("putQueue", { params, body: {} });
  await open("queues/orders?tab=publish");
  await field(page, "TTL").fill("5");
  for (const value of ["a", "b"]) {
    await button(page, "Add a header").click();
    await page.keyboard.type("tag");
    await page.keyboard.press("Tab");
    await page.keyboard.type(value);
  }
  await field(page, "Content type").fill("text/€");
  await button(page, "Publish").click();
  await expect(field(page, "Content type")).toHaveAccessibleDescription(/printable ASCII/);
  await field(page, "Content type").fill("text/plain");
  await button(page, "Publish").click();
  await expect(shown(page, "Published to orders.")).toBeVisible();

  const { items } = await server.api.call("browse", { params });
  expect(items).toMatchObject([{ contentType: "text/plain", headers: { tag: ["a", "b"] } }]);
  expect(items.map((one) => Date.parse(one.expiresAt ?? "") - Date.parse(one.publishedAt))).toEqual([
    300_000,
  ]);
});

test("creating replaces no queue, and the server's objections show at their fields", async ({
  page,
  server,
  destination,
  open,
}) => {
  await server.api.call("putQueue", { params, body: { maxAttempts: 9 } });
  await open("queues?view=new");
  for (const [name, fault] of [
    ["orders", /exists already/],
    ["..", /dots/],
    ["x".repeat(201), /200 bytes/],
  ] as const) {
    await field(page, "Name").fill(name);
    await button(page, "Create queue").click();
    await expect(field(page, "Name")).toHaveAccessibleDescription(fault);
    await expect(field(page, "Name")).toBeFocused();
  }
  expect((await server.api.call("getQueue", { params })).maxAttempts).toBe(9);

  await field(page, "Name").fill("refunds");
  await field(page, "Subscriptions").fill("refunds/>\n!");
  await page.getByText("Post each message to a URL").click();
  await field(page, "URL").fill(destination.url.replace("http", "ftp"));
  await button(page, /^Headers and signature/).click();
  await button(page, "Add a header").click();
  await field(page, "Name of header 1").fill("Host");
  await field(page, "Value of header 1").fill("x");
  await button(page, /^Headers and signature/).click();
  await button(page, "Create queue").click();
  await expect(field(page, "Subscriptions")).toHaveAccessibleDescription(/“!”: Needs a topic/);
  await expect(field(page, "URL")).toHaveAccessibleDescription(/starts with http/);
  await expect(field(page, "Name of header 1")).toHaveAccessibleDescription(/Respool sets itself/);
});

test("a draft outlasts a refresh and another tab, and only it is saved", async ({ page, server, open }) => {
  await server.api.call("putQueue", { params, body: {} });
  await open("queues/orders?tab=settings");
  await button(page, /^Retries and order/).click();
  await field(page, "Attempts").fill("8");
  await server.api.call("patchQueue", { params, body: { maxAttempts: 2, ackTimeoutMs: 45_000 } });
  await expect(field(page, "Time to acknowledge")).toHaveValue("45");
  await expect(field(page, "Attempts")).toBeFocused();
  await page.getByRole("tab", { name: "Summary" }).click();
  await page.goBack();
  await expect(button(page, /^Retries and order 8 attempts/)).toBeVisible();
  expect(await save(page)).toEqual({ maxAttempts: 8 });
});

test("a new address needs the secrets typed again, and a rate limit is saved with it", async ({
  page,
  server,
  destination,
  open,
}) => {
  const output = {
    type: "http",
    url: destination.url,
    secret: "signing",
    headers: { Authorization: "Bearer old" },
  } as const;
  await server.api.call("putQueue", { params, body: { output } });
  await open("queues/orders?tab=output");
  const url = destination.url.replace("http", "https");
  await field(page, "URL").fill(url);
  await expect(
    shown(page, /type again or remove: the header Authorization, the signing secret/),
  ).toBeVisible();
  await button(page, "Save changes").click();
  await expect(field(page, "Signing secret")).toHaveAccessibleDescription(/Type this again/);
  await page.getByRole("button", { name: /Requests and outages/ }).click();
  await field(page, "Rate limit").fill("2.5");
  await button(page, "Type again: Authorization").click();
  await page.getByRole("textbox", { name: /value/i }).fill("Bearer new");
  await field(page, "Signing secret").fill("new");
  expect(await save(page)).toEqual({
    output: { url, secret: "new", headers: { Authorization: "Bearer new" }, perSecond: 2.5 },
  });
});

test("secrets are kept unless they are replaced or removed", async ({ page, server, destination, open }) => {
  const headers = { Authorization: "Bearer old", "X-Plant": "north" };
  const output = { type: "http", url: destination.url, secret: "signing", headers } as const;
  await server.api.call("putQueue", { params, body: { output } });
  const saved = async () => (await server.api.call("getQueue", { params })).output;
  await open("queues/orders?tab=output");
  await button(page, "Remove X-Plant").click();
  expect(await save(page)).toEqual({ output: { headers: { "X-Plant": null } } });
  expect(await saved()).toMatchObject({ headerNames: ["Authorization"], hasSecret: true });

  await field(page, "Signing secret").fill("another one");
  expect(await save(page)).toEqual({ output: { secret: "another one" } });
  await expect(field(page, "Signing secret")).toHaveValue("");
  await page.getByText("Remove the signing secret").click();
  await save(page);
  expect(await saved()).toMatchObject({ headerNames: ["Authorization"], hasSecret: false });
});

test("Signed out looks healthy: an edit outlasts the end of the sign-in", async ({ page, server, open }) => {
  await server.api.call("putQueue", { params, body: {} });
  await open("queues/orders?tab=settings");
  await field(page, "Subscriptions").fill("orders/>");
  await page.context().clearCookies();
  const prompt = page.getByRole("dialog", { name: "Sign in again" });
  await prompt.getByLabel("Token").fill(server.adminToken);
  await button(prompt, "Sign in").click();
  await expect(prompt).toBeHidden();
  expect(await save(page)).toEqual({ subscriptions: ["orders/>"] });
});

test("the form sets up a table's columns, and changes the output to a broker", async ({
  page,
  server,
  destination,
  open,
}) => {
  const { host } = new URL(destination.url);
  await server.api.call("putQueue", { params, body: {} });
  await open("queues/orders?tab=output");
  await page.getByText("Insert into a PostgreSQL table").click();
  await expect(shown(page, /It leaves no row/)).toBeVisible();
  await field(page, "Database URL").fill(`postgres://shop@${host}/shop`);
  await field(page, "Table").fill("orders");
  await field(page, "Password").fill("hunter2");
  await field(page, "Name of column 1").fill("id");
  await field(page, "Field of column 1").fill("order.id");
  await page.getByRole("checkbox", { name: "Unique: column 1" }).press("Space");
  await button(page, "Add a column").press("Enter");
  await page.keyboard.type("id");
  await button(page, /Content of column 2/).click();
  await page.getByRole("option", { name: "The whole body" }).click();
  await button(page, "Save changes").click();
  await expect(field(page, "Name of column 2")).toHaveAccessibleDescription("Is given twice.");
  await field(page, "Name of column 2").fill("payload");
  await save(page);
  expect((await server.api.call("getQueue", { params })).output).toMatchObject({
    hasPassword: true,
    columns: [
      { name: "id", from: "field", source: "order.id", unique: true },
      { name: "payload", from: "body", source: null, unique: false },
    ],
  });
  await expect(field(page, "Password")).toHaveValue("");

  await page.getByText("Publish to an MQTT broker").click();
  await expect(shown(page, /Saving removes the output orders/)).toBeVisible();
  await field(page, "Broker URL").fill(`mqtt://${host}`);
  await field(page, "Topic prefix").fill("plant/");
  expect(await save(page)).toEqual({
    output: { type: "mqtt", url: `mqtt://${host}`, topicPrefix: "plant/" },
  });
  await button(page, "Check the output").click();
  await expect(shown(page, "The check failed")).toBeVisible();
});
