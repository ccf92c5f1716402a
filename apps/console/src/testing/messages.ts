import type { BatchMessage } from "@respool/contracts";
import type { ApiClient } from "@respool/testing/clients/api-client";
import { startDestination } from "@respool/testing/http-destination";
import { expect } from "vitest";

export function many(count: number, topic: string): BatchMessage[] {
  return Array.from({ length: count }, (_, n) => ({ topic, body: `{"n":${n}}` }));
}

/** Makes the queue `readings`, and has its output refuse `count` messages for one cause. */
export async function failReadings(api: ApiClient, count: number): Promise<void> {
  const { url } = await startDestination((response) => response.writeHead(422).end("no such column"));
  await api.call("putQueue", {
    params: { name: "readings" },
    body: { subscriptions: ["readings/>"], output: { type: "http", url, downAfter: 1_000 } },
  });
  await api.call("publishBatch", { body: { messages: many(count, "readings/temp") } });
  await expect.poll(async () => (await api.call("getWorkspace")).stats.failed).toBe(count);
}
