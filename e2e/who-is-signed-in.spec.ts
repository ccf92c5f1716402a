import { ROLES } from "@respool/contracts";
import { expect, test } from "./support/fixtures.ts";
import { button, expectFitAndAccessible, shown } from "./support/screen.ts";
import { signIn } from "./support/sign-in.ts";

const password = "a long password";
const params = { name: "orders" };

test.beforeEach(async ({ server: { api } }) => {
  await api.call("putQueue", { params });
  await api.call("createUser", { body: { name: "Åda 李", password, grants: { "*": ROLES.administrator } } });
  await api.call("createUser", { body: { name: "bob", password, grants: { default: ROLES.administrator } } });
});

test("a tab does nothing in the name of someone who signed in beside it, and then shows them", async ({
  page,
  server,
}) => {
  await page.goto(`${server.url}w/default/queues/orders?tab=publish`);
  await signIn(page, "Åda 李", password);
  await page.getByRole("textbox", { name: "Body" }).fill("a private draft");
  await button(page, "Pause updates").click();
  await page.request.post(`${server.url}api/v1/session`, { data: { name: "bob", password } });

  await button(page, "Publish").click();
  await expect(shown(page, "This browser is now signed in as bob.")).toBeVisible();
  await expect(page.getByRole("textbox", { name: "Body" })).toHaveValue("");
  await expect(page.locator("body")).not.toContainText("Åda");
  expect((await server.api.call("getQueue", { params })).stats.waiting).toBe(0);
  await expectFitAndAccessible(page);

  await button(page, "Publish").click();
  await expect(shown(page, "Published to orders.")).toBeVisible();
});

test("neither a download nor a sign-out is done for another person", async ({ page, server, open }) => {
  await open();
  await button(page, "Pause updates").click();
  await button(page, "Export or import…").click();
  const link = (await page.getByRole("link", { name: "Download" }).getAttribute("href")) ?? "";
  expect((await page.request.get(link)).status()).toBe(200);
  await page.keyboard.press("Escape");
  await page.request.post(`${server.url}api/v1/session`, { data: { name: "bob", password } });

  expect(await (await page.request.get(link)).json()).toMatchObject({ status: 409, code: "other-person" });
  await button(page, "Sign out").click();
  await expect(shown(page, "This browser is now signed in as bob.")).toBeVisible();
});

test("signing in again as someone else shows none of the first person's lists", async ({ page, server }) => {
  const grants = { "*": ROLES.viewer };
  await server.api.call("createUser", { body: { name: "auditor", password, grants } });
  await page.goto(`${server.url}w/default/access`);
  await signIn(page, "Åda 李", password);
  await expect(shown(page, "auditor").first()).toBeVisible();

  await page.context().clearCookies();
  await expect(page.getByRole("dialog", { name: "Sign in again" })).toBeVisible();
  await page.route("**/api/v1/users?*", () => undefined);
  await signIn(page, "bob", password);
  await expect(page.getByText("Signed in as bob")).toBeVisible();
  await expect(shown(page, "auditor")).toHaveCount(0);
});

test("grants that are given and taken away show without a reload", async ({ page, server }) => {
  const change = (grants: Record<string, typeof ROLES.administrator | null>) =>
    server.api.call("patchUser", { params: { name: "bob" }, body: { grants } });
  await change({ default: null });
  await page.goto(server.url);
  await signIn(page, "bob", password);
  await expect(page.getByRole("heading", { name: "No workspace to show" })).toBeVisible();
  await change({ default: ROLES.administrator });
  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("tab", { name: "Workspaces" }).click();

  const create = button(page, /workspace$/i).last();
  await expect(create).toBeDisabled();
  await change({ "*": ROLES.administrator });
  await expect(create).toBeEnabled();
  await change({ "*": null });
  await expect(create).toBeDisabled();
});
