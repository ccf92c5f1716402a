import type { BatchMessage, Job } from "@respool/contracts";
import {
  causeOf,
  failWaiting,
  newQueue,
  type QueueParams,
  receiveAll,
  statsOf,
} from "@respool/testing/arrange";
import type { ApiClient } from "@respool/testing/clients/api-client";
import { commandForTest } from "@respool/testing/command-for-test";
import { startDestination } from "@respool/testing/http-destination";
import { expect, test } from "vitest";

function numbers(from: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => from + index);
}

function numbered({ name }: QueueParams, from: number, count: number): BatchMessage[] {
  return numbers(from, count).map((number) => ({ queue: name, body: `${number}` }));
}

/** Every message in the queue, in delivery order. */
async function contents(api: ApiClient, params: QueueParams): Promise<[id: string, body: string][]> {
  const found: [string, string][] = [];
  let cursor: string | undefined;
  do {
    const { items, nextCursor } = await api.call("browse", { params, query: { limit: 1_000, cursor } });
    for (const { id, preview } of items) found.push([id, preview]);
    cursor = nextCursor ?? undefined;
  } while (cursor);
  return found;
}

test("G7, Restart strands a job: a replay of 100,000 goes on after SIGKILL, and queues none twice", async () => {
  const TOTAL = 100_000;
  let server = await commandForTest();
  const params = await newQueue(server.api, { failureRetention: { maxMessages: TOTAL } });
  for (let from = 0; from < TOTAL; from += 1_000) {
    await server.api.call("publishBatch", { body: { messages: numbered(params, from, 1_000) } });
    await failWaiting(server.api, params);
  }
  const { id, through, count } = await causeOf(server.api, params);
  expect(count).toBe(TOTAL);
  // Paced, so that on a fast machine too each kill falls inside the job.
  const body = { through, stopAfterFailures: 0, perSecond: 20_000 };
  const started = await server.api.call("replayCause", { params: { id }, body });
  const job = (): Promise<Job> => server.api.call("getJob", { params: started });

  for (const moved of [5_000, 30_000]) {
    await expect
      .poll(async () => (await job()).moved, { interval: 10, timeout: 60_000 })
      .toBeGreaterThan(moved);
    await server.kill("SIGKILL");
    server = await commandForTest({ data: server.data });
    const { stats } = await server.api.call("getWorkspace");
    expect(stats.failed).toBeGreaterThan(0);
    expect(stats.waiting + stats.failed).toBe(TOTAL);
  }

  await expect.poll(job, { timeout: 60_000 }).toMatchObject({ state: "done", total: TOTAL, moved: TOTAL });
  expect(await statsOf(server.api, params)).toMatchObject({ waiting: TOTAL, failed: 0 });
  const queued = await contents(server.api, params);
  expect([queued.length, queued.findIndex(([, body], index) => body !== `${index}`)]).toEqual([TOTAL, -1]);
}, 180_000);

test("G2, G3: a log replay goes on after SIGKILL, with waiting and live messages once each and in order", async () => {
  let server = await commandForTest();
  await server.api.call("putReplayLog");
  const params = await newQueue(server.api, { ackTimeoutMs: 600_000 });
  for (let from = 0; from < 6_000; from += 1_000) {
    await server.api.call("publishBatch", { body: { messages: numbered(params, from, 1_000) } });
  }
  await server.api.call("startLogReplay", { params, body: { from: "beginning" } });
  await server.api.call("publishBatch", { body: { messages: numbered(params, 6_000, 10) } });

  const bodies: number[] = [];

  for (const until of [2_000, 6_010]) {
    await server.kill("SIGKILL");
    server = await commandForTest({ data: server.data });
    while (bodies.length < until) {
      const { items } = await server.api.call("receive", { params, body: { max: 700, waitMs: 20_000 } });
      expect(items).not.toEqual([]);
      bodies.push(...items.map(({ body }) => Number(body)));
      await server.api.call("settle", { params, body: { ack: items.map(({ receipt }) => receipt) } });
    }
  }

  expect(bodies).toEqual(numbers(0, 6_010));
  expect(await server.api.call("getQueue", { params })).toMatchObject({
    replay: { state: "complete" },
    stats: { waiting: 0, hidden: 0, overflow: 0 },
  });
}, 120_000);

test("G2, G3: after SIGKILL an output sends again what was in flight, and nothing that was settled", async () => {
  let answering = 20;
  const { url, received } = await startDestination((response) => answering-- > 0 && response.end());
  const first = await commandForTest();
  const params = await newQueue(first.api, {
    maxAttempts: 1,
    output: { type: "http", url, concurrency: 8, timeoutMs: 60_000 },
  });
  await first.api.call("publishBatch", { body: { messages: numbered(params, 0, 50) } });
  await expect.poll(() => received.length, { timeout: 10_000 }).toBe(28);
  await expect.poll(async () => (await first.api.call("getQueue", { params })).totals.delivered).toBe(20);
  await first.kill("SIGKILL");

  const before = received.splice(0);
  answering = Infinity;
  const { api } = await commandForTest({ data: first.data });
  await expect
    .poll(() => statsOf(api, params), { timeout: 10_000 })
    .toMatchObject({ waiting: 0, inFlight: 0, failed: 0 });
  const bodies = [...before.slice(0, 20), ...received].map(({ body }) => Number(body.toString()));
  expect(bodies.sort((a, b) => a - b)).toEqual(numbers(0, 50));
  const keys = (requests: typeof received): unknown[] =>
    requests.map(({ request }) => request.headers["idempotency-key"]);
  expect(keys(received)).toEqual(expect.arrayContaining(keys(before.slice(20))));
}, 60_000);

test("G3: a receipt outlives SIGKILL, and so does an acknowledgement", async () => {
  const first = await commandForTest();
  const params = await newQueue(first.api, { ackTimeoutMs: 600_000 });
  await first.api.call("publishBatch", { body: { messages: numbered(params, 0, 2) } });
  const receipts = (await receiveAll(first.api, params)).map(({ receipt }) => receipt);
  await first.api.call("settle", { params, body: { ack: receipts.slice(0, 1) } });
  await first.kill("SIGKILL");

  const { api } = await commandForTest({ data: first.data });
  expect(await api.call("settle", { params, body: { ack: receipts } })).toEqual({
    stale: receipts.slice(0, 1),
  });
  expect(await statsOf(api, params)).toMatchObject({ waiting: 0, inFlight: 0 });
}, 60_000);
