import { runSql } from "@respool/testing/postgres-server";
import PgBoss from "pg-boss";
import { elapsedMs, expectCount } from "./harness.ts";
import { bodyOf, inParallel, type Traffic } from "./traffic.ts";

const QUEUE = "bench";
/** It cannot wait for a job, so an empty answer is followed by a short pause. */
const POLL_MS = 5;
const WARM_UP_BATCHES = 20;

export interface BossTraffic extends Traffic {
  /** Each job is a call of its own, with `batch` of them under way. They are still fetched in batches. */
  singly: boolean;
  /** Whether its table has been used and analysed first. Until autovacuum has done that, its plans are far slower. */
  analysed: boolean;
}

/** Jobs of 1 KiB stored, fetched and completed, a second. It runs in this process, straight on the database. */
export async function pgBossRate(
  connectionString: string,
  { count, batch, singly, analysed }: BossTraffic,
): Promise<number> {
  const boss = new PgBoss({ connectionString });
  const data = { body: bodyOf(0, 1_024) };
  const jobs = Array.from({ length: batch }, () => ({ name: QUEUE, data }));
  const fetchIds = async (): Promise<string[]> =>
    (await boss.fetch(QUEUE, { batchSize: batch })).map(({ id }) => id);
  const seen = new Set<string>();
  let left = count;

  async function produce(): Promise<void> {
    while (left > 0) {
      left -= singly ? 1 : batch;
      await (singly ? boss.send(QUEUE, data) : boss.insert(jobs));
    }
  }

  async function work(): Promise<void> {
    for (let empty = 0; seen.size < count && empty < 10_000; ) {
      const ids = await fetchIds();
      for (const id of ids) seen.add(id);
      empty = ids.length === 0 ? empty + 1 : 0;
      await (ids.length > 0
        ? boss.complete(QUEUE, ids)
        : new Promise((resolve) => setTimeout(resolve, POLL_MS)));
    }
  }

  // Its pool is still closing when the database is dropped. The counts below catch a fault that matters.
  boss.on("error", () => undefined);
  await boss.start();
  try {
    await boss.createQueue(QUEUE);
    if (analysed) {
      for (let filled = 0; filled < WARM_UP_BATCHES; filled += 1)
        await boss
          .insert(jobs)
          .then(fetchIds)
          .then((ids) => boss.complete(QUEUE, ids));
      await runSql(connectionString, "analyze");
    }
    const producers = (): Promise<unknown> =>
      singly ? Promise.all(Array.from({ length: batch }, produce)) : inParallel(produce);
    const ms = await elapsedMs(() => Promise.all([producers(), inParallel(work)]));
    expectCount("Different jobs fetched", seen.size, count);
    expectCount("Jobs left", await boss.getQueueSize(QUEUE, { before: "completed" }), 0);
    return (count / ms) * 1_000;
  } finally {
    await boss.stop({ graceful: false, wait: true });
  }
}
