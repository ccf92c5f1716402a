import { isHalted } from "../jobs/job-record.ts";
import { causeColumns } from "../mappings.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import type { Tx } from "../tx.ts";
import { type CauseKey, MOST_CAUSES_PER_QUEUE, mixedKey } from "./cause-key.ts";
import type { CauseRecord, FailureRecord } from "./failure-record.ts";

async function knownCause(
  tx: Tx,
  queue: QueueRecord,
  { fingerprint }: CauseKey,
): Promise<CauseRecord | null> {
  const row = await tx.db
    .selectFrom("causes")
    .selectAll()
    .where("queueId", "=", queue.id)
    .where("fingerprint", "=", fingerprint)
    .executeTakeFirst();
  return row ? tx.causes.adopt(row) : null;
}

export async function causeFor(
  tx: Tx,
  queue: QueueRecord,
  key: CauseKey,
  mayMix: boolean,
): Promise<CauseRecord> {
  const known = await knownCause(tx, queue, key);
  if (mayMix && !known?.count && queue.counts.causes >= MOST_CAUSES_PER_QUEUE) {
    return causeFor(tx, queue, mixedKey(key.reason), false);
  }
  if (known) return known;
  const empty = {
    sampleError: null,
    count: 0,
    overflow: 0,
    firstAt: 0,
    lastAt: 0,
    lastMark: 0,
    cameBackAt: null,
    handover: null,
    test: null,
    jobId: null,
  };
  const row = causeColumns({ id: await tx.newId(), queue, ...key, ...empty });
  await tx.sql.insertMany("causes", [row]);
  return tx.causes.adopt(row);
}

/** For an empty cause: it has had failures, and none is in Overflow or on its way in a test or a replay. */
export async function isCleared(tx: Tx, cause: CauseRecord): Promise<boolean> {
  if (cause.lastMark === 0 || cause.overflow > 0 || cause.test?.state === "waiting") return false;
  const job = cause.jobId === null ? null : await tx.jobs.find(cause.jobId);
  return !job || !(job.state === "running" || (isHalted(job) && job.progress.unsettled > 0));
}

export function join(cause: CauseRecord, failure: FailureRecord, isReturning: boolean): void {
  if (cause.count === 0) {
    cause.queue.counts.causes += 1;
    if (!isReturning && cause.overflow === 0) cause.firstAt = failure.failedAt;
  }
  if (cause.test && !isReturning) cause.test.grewBy += 1;
  cause.count += 1;
  cause.lastAt = failure.failedAt;
  cause.lastMark = failure.mark;
  cause.sampleError = failure.error;
}
