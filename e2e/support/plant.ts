import { expect } from "@playwright/test";
import type { Api, BatchMessage, RouteBody } from "@respool/contracts";
import type { ApiClient } from "@respool/testing/clients/api-client";
import type { Destination } from "./destination.ts";

type QueueSettings = RouteBody<Api["putQueue"]>;

export function many(count: number, topic: string, from = 0): BatchMessage[] {
  return Array.from({ length: count }, (_, index) => ({ topic, body: `{"n":${from + index}}` }));
}

/** Queues that deliver to the destination. Every failure comes about by a real delivery or deadline. */
export class Plant {
  readonly api: ApiClient;
  readonly destination: Destination;

  constructor(api: ApiClient, destination: Destination) {
    this.api = api;
    this.destination = destination;
  }

  /** A queue that subscribes to `NAME/>`. */
  async addQueue(name: string, output: string, settings: QueueSettings = {}): Promise<void> {
    const url = `${this.destination.url}/${output}`;
    await this.api.call("putQueue", {
      params: { name },
      body: {
        subscriptions: [`${name}/>`],
        output: { type: "http", name: output, url, downAfter: 1_000 },
        ...settings,
      },
    });
  }

  async failedCount(): Promise<number> {
    return (await this.api.call("getWorkspace")).stats.failed;
  }

  /** Publishes, and waits until all of them have failed. */
  async fail(messages: BatchMessage[]): Promise<void> {
    const before = await this.failedCount();
    for (let start = 0; start < messages.length; start += 1_000) {
      await this.api.call("publishBatch", { body: { messages: messages.slice(start, start + 1_000) } });
    }
    await expect.poll(() => this.failedCount(), { timeout: 60_000 }).toBe(before + messages.length);
  }

  /** The queue `readings`, whose output `warehouse` refuses everything until it is mended. */
  async breakWarehouse(settings: QueueSettings = {}): Promise<void> {
    this.destination.faults.set("warehouse", (body) => [
      422,
      `column "${body.length % 2 ? "lot_code" : "batch"}" does not exist`,
    ]);
    await this.addQueue("readings", "warehouse", settings);
  }

  /** 312 failures in five causes, of all three kinds: 251, 38, 14, 7 and 2. */
  async buildBacklog(): Promise<void> {
    const { faults } = this.destination;
    faults.set("billing", () => [500, "ledger is locked"]);
    faults.set("carrier", () => [401, `token expired at ${new Date().toISOString()}`]);
    faults.set("archive", () => [413, "body is too large"]);
    await this.breakWarehouse();
    await this.addQueue("orders", "billing", { maxAttempts: 2, retryDelayMs: 1 });
    await this.addQueue("setpoints", "line-3", { inOrder: true, outgoing: false, freshnessMs: 1 });
    await this.addQueue("shipments", "carrier");
    await this.addQueue("scans", "archive");
    await this.fail([
      ...many(251, "readings/line3/temp"),
      ...many(38, "orders/placed", 1_000),
      ...many(14, "setpoints/valve", 2_000),
      ...many(7, "shipments/ready", 3_000),
      ...many(2, "scans/label", 4_000),
    ]);
    // A replay starts the freshness anew, and must not race it.
    await this.api.call("patchQueue", {
      params: { name: "setpoints" },
      body: { outgoing: true, freshnessMs: 600_000 },
    });
  }

  mend(): void {
    this.destination.faults.clear();
  }
}
