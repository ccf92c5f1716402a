import { fileURLToPath } from "node:url";
import { expect, type Page } from "@playwright/test";
import { type LocalServer, startLocalServer } from "@respool/testing/local-server";
import { test as base } from "./fixtures.ts";
import { many } from "./plant.ts";

export const HOUR_MS = 3_600_000;

const SAMPLE_EVERY_MS = 5_000;

/** A server whose clock the test moves, so that real messages can make days of statistics. */
export class History {
  readonly server: LocalServer;
  readonly #page: Page;

  constructor(server: LocalServer, page: Page) {
    this.server = server;
    this.#page = page;
  }

  /** Publishes to a queue. A consumer then acknowledges some messages and fails others. */
  async traffic(name: string, published: number, delivered = 0, failed = 0): Promise<void> {
    const { api, clock } = this.server;
    await api.call("publishBatch", { body: { messages: many(published, `${name}/one`) } });
    if (delivered + failed === 0) return;
    clock.jump(40);
    const { items } = await api.call("receive", { params: { name }, body: { max: delivered + failed } });
    const receipts = items.map(({ receipt }) => receipt);
    const fail = receipts
      .slice(delivered)
      .map((receipt) => ({ receipt, error: "unknown customer", errorClass: "permanent" as const }));
    await api.call("settle", { params: { name }, body: { ack: receipts.slice(0, delivered), fail } });
  }

  /** Has all that was done so far sampled, ten seconds from now. */
  async sample(): Promise<void> {
    const { api, clock } = this.server;
    clock.jump(2 * SAMPLE_EVERY_MS);
    const latest = async (): Promise<number | null | undefined> => {
      // The clock's timers fire, but its time stays, so a slow machine still samples into the same step.
      clock.jump(-SAMPLE_EVERY_MS);
      clock.advance(SAMPLE_EVERY_MS);
      return (await api.call("getStats", { query: { range: "15m" } })).points.at(-1)?.depth;
    };
    await expect.poll(latest, { intervals: [5, 20] }).not.toBeNull();
  }

  async open(path: string): Promise<void> {
    const { url, api, clock } = this.server;
    await this.#page.clock.setFixedTime(clock.now());
    await this.#page.request.post(`${url}api/v1/session`, {
      data: { token: api.token },
      failOnStatusCode: true,
    });
    await this.#page.goto(`${url}w/default/${path}`);
  }
}

export const test = base.extend<{ history: History }>({
  history: async ({ page }, use) => {
    const consoleFolder = fileURLToPath(new URL("../../apps/console/dist", import.meta.url));
    const stops: (() => Promise<void>)[] = [];
    await use(new History(await startLocalServer({ consoleFolder }, (stop) => stops.push(stop)), page));
    await page.close();
    for (const stop of stops) await stop();
  },
});
