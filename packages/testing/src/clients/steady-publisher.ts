import { expect, onTestFinished } from "vitest";
import type { QueueParams } from "../arrange.ts";
import type { ApiClient } from "./api-client.ts";

export interface SteadyPublisher {
  /** The ids so far, in order. */
  confirmed: string[];
  stop(): Promise<void>;
}

/** Publishes one message after another until it is stopped. Resolves once some are confirmed. */
export async function publishSteadily(api: ApiClient, params: QueueParams): Promise<SteadyPublisher> {
  const confirmed: string[] = [];
  let isStopped = false;
  const publishing = (async () => {
    while (!isStopped) confirmed.push((await api.call("publishToQueue", { params, body: "steady" })).id);
  })();
  const stop = (): Promise<void> => {
    isStopped = true;
    return publishing;
  };
  onTestFinished(stop);
  await expect.poll(() => confirmed.length, { timeout: 20_000 }).toBeGreaterThan(10);
  return { confirmed, stop };
}

export async function allIds(api: ApiClient, params: QueueParams): Promise<string[]> {
  const ids: string[] = [];
  for (;;) {
    const { items } = await api.call("receive", { params, body: { max: 1_000 } });
    if (items.length === 0) return ids;
    ids.push(...items.map(({ id }) => id));
  }
}
