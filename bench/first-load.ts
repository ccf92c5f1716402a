import { type Browser, chromium } from "@playwright/test";
import type { TestServer } from "@respool/testing/start-server";
import { startDestination } from "../e2e/support/destination.ts";
import { Plant } from "../e2e/support/plant.ts";
import { bar, button, PHONE, rows } from "../e2e/support/screen.ts";
import playwrightConfig from "../playwright.config.ts";
import { expectCount, figure, median, type Result, withServer } from "./harness.ts";

const RUNS = 5;
const GOAL_KB = 230;
const GOAL_MS = 2_500;
const CPU_SLOWDOWN = 4;

interface Network {
  megabits: number;
  latencyMs: number;
}

/** As Chromium's developer tools set it for "Fast 4G". */
const FAST_4G: Network = { megabits: 8.1, latencyMs: 165 };
/** The link that Lighthouse assumes for a phone. */
const SLOW_4G: Network = { megabits: 1.6, latencyMs: 150 };

/** Runs in the page, as asking it from outside would use its slowed CPU. */
const NOTE_WHEN_USABLE = `window.usableAt = new Promise((resolve) => {
  new MutationObserver((_, observer) => {
    const canReplay = [...document.querySelectorAll("button")].some(
      (one) => one.textContent === "Replay all 251" && !one.disabled && one.ariaDisabled !== "true");
    if (!canReplay || !document.querySelector("main tbody tr")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  }).observe(document, { subtree: true, childList: true, attributes: true });
  setTimeout(() => resolve(NaN), 30000);
})`;

async function load(
  browser: Browser,
  server: TestServer,
  network: Network,
): Promise<{ ms: number; kb: number }> {
  const context = await browser.newContext({ ...PHONE, locale: "en-GB" });
  const signIn = { data: { token: server.adminToken }, failOnStatusCode: true };
  await context.request.post(`${server.url}api/v1/session`, signIn);
  const page = await context.newPage();
  await page.addInitScript(NOTE_WHEN_USABLE);
  const devTools = await context.newCDPSession(page);
  const bytesPerSecond = (network.megabits * 1_000_000) / 8;
  await devTools.send("Network.enable");
  await devTools.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: network.latencyMs,
    downloadThroughput: bytesPerSecond,
    uploadThroughput: bytesPerSecond,
  });
  await devTools.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });

  await page.goto(`${server.url}w/default/failed`);
  const ms = await page.evaluate<number>("window.usableAt");
  await button(page, "Replay all 251").click({ trial: true });
  await rows(page).first().waitFor();
  expectCount("Causes on the screen", await bar(page, /./).count(), 5);
  const files = await page.evaluate<{ name: string; encodedBodySize: number }[]>(
    'performance.getEntriesByType("resource").map((entry) => entry.toJSON())',
  );
  await context.close();
  const scripts = files.filter(({ name }) => name.endsWith(".js"));
  return { ms, kb: scripts.reduce((sum, script) => sum + script.encodedBodySize, 0) / 1_000 };
}

/** Failed messages with five causes, for someone who is signed in and has nothing in the cache. */
export function firstLoad(): Promise<Result[]> {
  return withServer(async ({ server }) => {
    const destination = await startDestination();
    await new Plant(server.api, destination).buildBacklog().finally(() => destination.close());
    const browser = await chromium.launch(playwrightConfig.use?.launchOptions);
    try {
      const fast = [];
      const slow = [];
      for (let run = 0; run < RUNS; run += 1) {
        fast.push(await load(browser, server, FAST_4G));
        slow.push(await load(browser, server, SLOW_4G));
      }
      const kb = Math.max(...fast.map((one) => one.kb));
      const usable = ({ megabits, latencyMs }: Network, loads: { ms: number }[]): Result => {
        const ms = median(loads.map((one) => one.ms));
        return {
          what: `Usable on a phone with ${megabits} Mbit/s and ${latencyMs} ms of latency`,
          measured: `${figure(ms)} ms`,
          goal: [`within ${figure(GOAL_MS)} ms`, ms <= GOAL_MS],
        };
      };
      return [
        {
          what: "Compressed script of Failed messages",
          measured: `${figure(kb, 1)} KB`,
          goal: [`at most ${GOAL_KB} KB`, kb > 0 && kb <= GOAL_KB],
        },
        usable(FAST_4G, fast),
        usable(SLOW_4G, slow),
      ];
    } finally {
      await browser.close();
    }
  });
}
