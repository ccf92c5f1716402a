import { defineConfig } from "@playwright/test";
import { findProgram } from "@respool/testing/find-program";

export default defineConfig({
  testDir: "e2e",
  // Each test has a server of its own beside the browser, and the two fill about one core.
  workers: 2,
  fullyParallel: true,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  projects: [
    // The journeys that `npm test` runs.
    { name: "main", grep: /@main/ },
    { name: "rest", grepInvert: /@main/ },
  ],
  reporter: "list",
  use: {
    viewport: { width: 1360, height: 800 },
    locale: "en-GB",
    timezoneId: "UTC",
    actionTimeout: 15_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath:
        process.env.RESPOOL_CHROMIUM ?? findProgram("chromium-headless-shell") ?? findProgram("chromium"),
    },
  },
});
