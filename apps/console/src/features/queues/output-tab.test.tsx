import { startDestination } from "@respool/testing/http-destination";
import { expect } from "vitest";
import { type Browser, test } from "../../testing/console.tsx";
import { button, choose, click, field, fill, press, role, shown, type } from "../../testing/operator.ts";

const params = { name: "orders" };

async function save(browser: Browser): Promise<unknown> {
  const patch = await browser.bodySentBy("Save changes", "PATCH");
  await expect.poll(shown(/^Saved\.$/)).toBeVisible();
  return patch;
}

test("a new address needs the secrets typed again, and a rate limit is saved with it", async ({
  api,
  browser,
}) => {
  const destination = await startDestination();
  const output = {
    type: "http",
    url: destination.url,
    secret: "signing",
    headers: { Authorization: "Bearer old" },
  } as const;
  await api.call("putQueue", { params, body: { output } });
  await browser.open("queues/orders?tab=output");
  const url = destination.url.replace("http", "https");
  await fill("URL", url);
  await expect
    .poll(shown(/type again or remove: the header Authorization, the signing secret/))
    .toBeVisible();
  await press("Save changes");
  await expect.poll(field("Signing secret")).toHaveAccessibleDescription(/Type this again/);
  await click(role("button", /Requests and outages/));
  await fill("Rate limit", "2.5");
  await press("Type again: Authorization");
  await fill(field(/value/i), "Bearer new");
  await fill("Signing secret", "new");
  expect(await save(browser)).toEqual({
    output: { url, secret: "new", headers: { Authorization: "Bearer new" }, perSecond: 2.5 },
  });
});

test("secrets are kept unless they are replaced or removed", async ({ api, browser }) => {
  const destination = await startDestination();
  const headers = { Authorization: "Bearer old", "X-Plant": "north" };
  const output = { type: "http", url: destination.url, secret: "signing", headers } as const;
  await api.call("putQueue", { params, body: { output } });
  const saved = async (): Promise<unknown> => (await api.call("getQueue", { params })).output;
  await browser.open("queues/orders?tab=output");
  await press("Remove X-Plant");
  expect(await save(browser)).toEqual({ output: { headers: { "X-Plant": null } } });
  expect(await saved()).toMatchObject({ headerNames: ["Authorization"], hasSecret: true });

  await fill("Signing secret", "another one");
  expect(await save(browser)).toEqual({ output: { secret: "another one" } });
  await expect.poll(field("Signing secret")).toHaveValue("");
  await click(role("checkbox", "Remove the signing secret"));
  await save(browser);
  expect(await saved()).toMatchObject({ headerNames: ["Authorization"], hasSecret: false });
});

test("the form sets up a table's columns, and changes the output to a broker", async ({ api, browser }) => {
  const destination = await startDestination();
  const { host } = new URL(destination.url);
  await api.call("putQueue", { params, body: {} });
  await browser.open("queues/orders?tab=output");
  await click(role("radio", "Insert into a PostgreSQL table"));
  await expect.poll(shown(/It leaves no row/)).toBeVisible();
  await fill("Database URL", `postgres://shop@${host}/shop`);
  await fill("Table", "orders");
  await fill("Password", "hunter2");
  await fill("Name of column 1", "id");
  await fill("Field of column 1", "order.id");
  await click(role("checkbox", "Unique: column 1"));
  button("Add a column")().focus();
  await type("{Enter}");
  await type("id");
  await choose(/Content of column 2/, "The whole body");
  await press("Save changes");
  await expect.poll(field("Name of column 2")).toHaveAccessibleDescription("Is given twice.");
  await fill("Name of column 2", "payload");
  await save(browser);
  expect((await api.call("getQueue", { params })).output).toMatchObject({
    hasPassword: true,
    columns: [
      { name: "id", from: "field", source: "order.id", unique: true },
      { name: "payload", from: "body", source: null, unique: false },
    ],
  });
  await expect.poll(field("Password")).toHaveValue("");

  await click(role("radio", "Publish to an MQTT broker"));
  await expect.poll(shown(/Saving removes the output orders/)).toBeVisible();
  await fill("Broker URL", `mqtt://${host}`);
  await fill("Topic prefix", "plant/");
  expect(await save(browser)).toEqual({
    output: { type: "mqtt", url: `mqtt://${host}`, topicPrefix: "plant/" },
  });
  await press("Check the output");
  await expect.poll(shown("The check failed")).toBeVisible();
});

test("a colleague's change to the output is not sent back with one's own", async ({ api, browser }) => {
  const { url } = await startDestination();
  await api.call("putQueue", { params, body: { output: { type: "http", url } } });
  await browser.open("queues/orders?tab=output");
  // A look at another type sets every field, and must not make them count as edited.
  await click(role("radio", "Publish to an MQTT broker"));
  await click(role("radio", "Post each message to a URL"));
  await press("Add a header");
  await fill("Name of header 1", "X-Plant");
  await fill("Value of header 1", "north");
  for (const concurrency of [3, 7]) {
    await api.call("patchQueue", { params, body: { output: { concurrency } } });
    await expect.poll(button(new RegExp(`outages ${concurrency} \\w+ at a time`))).toBeVisible();
  }
  expect(await save(browser)).toEqual({ output: { headers: { "X-Plant": "north" } } });
});

test("an edited column keeps its list whole when a colleague changes the columns", async ({
  api,
  browser,
}) => {
  const { port } = await startDestination();
  const [id, body] = [
    { name: "id", from: "id" },
    { name: "body", from: "body" },
  ] as const;
  const url = `postgres://shop@127.0.0.1:${port}/shop`;
  await api.call("putQueue", {
    params,
    body: { output: { type: "postgres", url, table: "a", columns: [id, body] } },
  });
  await browser.open("queues/orders?tab=output");
  await fill("Name of column 2", "payload");
  await api.call("patchQueue", {
    params,
    body: { output: { table: "b", columns: [{ name: "topic", from: "topic" }] } },
  });
  await expect.poll(field("Table")).toHaveValue("b");
  expect(field("Name of column 1")()).toHaveValue("id");
  expect(field("Name of column 2")()).toHaveValue("payload");
  await press("Save changes");
  await expect.poll(shown(/meanwhile/)).toBeVisible();
  expect((await api.call("getQueue", { params })).output).toMatchObject({ columns: [{ name: "topic" }] });
});

test("every fault shows at once, also a secret that must be typed again", async ({ api, browser }) => {
  const { url } = await startDestination();
  await api.call("putQueue", { params, body: { output: { type: "http", url, secret: "signing" } } });
  await browser.open("queues/orders?tab=output");
  await fill("URL", url.replace("http", "https"));
  await press(/Requests and outages/);
  await fill("Rate limit", "fast");
  await press("Save changes");
  await expect.poll(field("Rate limit")).toHaveAccessibleDescription(/Enter a number/);
  expect(field("Signing secret")()).toHaveAccessibleDescription(/Type this again/);
  await expect.poll(field("Signing secret")).toHaveFocus();
});
