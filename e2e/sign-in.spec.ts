import { gzipSync } from "node:zlib";
import { startNginx } from "@respool/testing/nginx";
import { expect, test } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";
import { button, expectNoAxeFinding, rows, shown } from "./support/screen.ts";

test("the printed link creates the first administrator, who can sign out and in", { tag: "@main" }, async ({
  page,
  server,
}) => {
  const password = page.getByLabel("Password", { exact: true });
  await page.goto(server.setupUrl ?? "no link was printed");
  await page.getByLabel("Name").fill("ada");
  await password.fill("short");
  await button(page, "Create administrator").click();
  await expect(password).toHaveAccessibleDescription(/must be at least 10 characters/);
  await expectNoAxeFinding(page);
  await password.fill("a longer password");
  await page.keyboard.press("Enter");
  await expect(shown(page, "Nothing has been published yet.")).toBeVisible();

  await button(page, "Sign out").click();
  await page.getByLabel("Name").fill("ada");
  await password.fill("not the password");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toBeVisible();
  await expectNoAxeFinding(page);
  await password.fill("a longer password");
  await page.keyboard.press("Enter");
  await expect(shown(page, "Nothing has been published yet.")).toBeVisible();
});

test("the switcher shows another workspace, and nothing of the first", async ({ page, plant, open }) => {
  await plant.api.call("putWorkspace", { params: { workspace: "plant 2/süd" }, body: {} });
  await plant.breakWarehouse();
  await plant.fail(many(2, "readings/temp"));
  await open();
  await expect(rows(page)).toHaveCount(2);
  await button(page, /Workspace/).click();
  await page.getByRole("option", { name: "plant 2/süd" }).click();
  await expect(shown(page, "No failed messages.")).toBeVisible();
  await page.reload();
  await expect(button(page, /plant 2\/süd/)).toBeVisible();
  await expect(shown(page, "Nothing needs you here")).toBeVisible();
});

test("Failed messages loads less than 230 KB of gzipped script", { tag: "@main" }, async ({ page, open }) => {
  const scripts: Promise<Buffer>[] = [];
  page.on("response", (response) => response.url().endsWith(".js") && scripts.push(response.body()));
  await open();
  await expect(shown(page, "Nothing needs you here")).toBeVisible();
  const bytes = (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(230_000);
});

test.describe("under a base path", () => {
  test.use({ serverOptions: { args: ["--base-path", "/ops/mq/"] }, ignoreHTTPSErrors: true });

  test("Behind a proxy: a deep link outlasts sign-in and reload, and updates arrive", async ({
    page,
    server,
    plant,
  }) => {
    await plant.breakWarehouse();
    await plant.fail(many(1, "readings/temp"));
    const [failure] = (await plant.api.call("listFailures")).items;
    // The console must also work behind a proxy that buffers every answer.
    const proxy = await startNginx(new URL(server.url), "proxy_ignore_headers X-Accel-Buffering;");
    try {
      const link = `${proxy.origin}/ops/mq/w/default/failed?cause=${failure?.causeId}&message=${failure?.id}&tab=payload`;
      await page.goto(link);
      await button(page, "Use a token").click();
      await page.getByLabel("Token").fill(server.adminToken);
      await button(page, "Sign in").click();
      await expect(page.getByRole("dialog")).toContainText('"n": 0');
      await page.reload();
      await expect(page.getByRole("dialog")).toContainText('"n": 0');
      await expect(page).toHaveURL(link);

      await button(page, "Close").click();
      await plant.fail(many(2, "readings/temp"));
      await expect(shown(page, "3 failed messages, 1 cause.")).toBeVisible();
      await page.getByRole("link", { name: "Open the readings queue" }).click();
      await expect(page).toHaveURL(`${proxy.origin}/ops/mq/w/default/queues/readings`);
    } finally {
      await proxy.stop();
    }
  });
});
