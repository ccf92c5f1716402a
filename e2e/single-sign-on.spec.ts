import { startProvider, type TestProvider } from "@respool/testing/identity-provider";
import { test as base, expect } from "./support/fixtures.ts";
import { button, expectFitAndAccessible } from "./support/screen.ts";

const test = base.extend<{ provider: TestProvider }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  provider: async ({}, use) => {
    const provider = await startProvider();
    await use(provider);
    await provider.stop();
  },
  serverOptions: ({ provider }, use) =>
    use({
      args: ["--base-path", "/ops/mq/", "--oidc-label", "Acme ID"],
      env: provider.variables({ ops: { default: "operator" } }),
    }),
});

test("single sign-on says why it failed, and then returns to the link that was asked for", async ({
  page,
  server,
  provider,
  open,
}) => {
  provider.accounts = {
    grace: { preferred_username: "grace", groups: ["ops"] },
    visitor: { groups: ["sales"] },
  };
  const link = `${server.url}w/default/failed?q=caf%C3%A9`;
  const follow = (name: string) => page.getByRole("link", { name }).click();
  await page.goto(link);

  await follow("Sign in with Acme ID");
  await expect(page.getByRole("alert")).toContainText("Respool cannot reach Acme ID");
  await expect(page).toHaveURL(link);

  provider.serve(`${server.url}sso/callback`);
  await follow("Sign in with Acme ID");
  await follow("cancel");
  await expect(page.getByRole("alert")).toContainText("The sign-in was cancelled");

  await follow("Sign in with Acme ID");
  await follow("visitor");
  await expect(page.getByRole("alert")).toContainText("none of your groups there has a role");
  await expectFitAndAccessible(page);

  await page.context().clearCookies();
  await follow("Sign in with Acme ID");
  await follow("grace");
  await expect(page.getByText("Signed in as grace")).toBeVisible();
  await expect(page).toHaveURL(link);
  await page.reload();
  await button(page, "Sign out").click();
  await expect(page.getByRole("link", { name: "Sign in with Acme ID" })).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);

  await open("access");
  await expect(page.getByRole("row", { name: /^grace/ })).toContainText("Single sign-on, grants from groups");
  await expect(button(page, "Change grants of grace")).toHaveAccessibleDescription(/groups decide/);
});
