import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { installPackage } from "@respool/testing/installed-package";
import { startServer } from "@respool/testing/start-server";

test("outside the checkout, the demo shows its causes in the console", async ({ page }) => {
  const project = mkdtempSync(join(tmpdir(), "respool-package-"));
  const server = await startServer({ bin: await installPackage(project), command: "demo" });
  try {
    await page.goto(`${server.url}w/default/failed`);
    await expect(page.getByRole("radio", { name: /messages/ }).first()).toBeVisible();
  } finally {
    await server.stop();
    rmSync(project, { recursive: true });
  }
});
