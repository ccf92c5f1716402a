import { ENTRY_STATE, STEP_ROWS } from "@respool/store";
import type { AuditedAction, AuditStamp } from "../audit/record-action.ts";
import { endEntries } from "../delivery/leave-queue.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { failLogReplay } from "../replay-log/log-replay-job.ts";
import type { Tx } from "../tx.ts";
import { withoutHalted } from "./brakes.ts";
import { advanceJob, endJob, startJob } from "./job-life.ts";
import type { JobOf, JobRecord, WaitMs } from "./job-record.ts";

export async function stepPurge(tx: Tx, job: JobOf<"purge">, now: number): Promise<WaitMs> {
  const queue = await tx.queues.get(job.queueId);
  const { through } = job.plan;
  const found = await tx.db
    .selectFrom("entries")
    .selectAll()
    .where("queueId", "=", queue.id)
    .where("state", "in", Object.values(ENTRY_STATE))
    // No entry's position is above its mark, so this keeps the read off the messages that came since.
    .where("position", "<=", through)
    .where("mark", "<=", through)
    .limit(STEP_ROWS)
    .execute();
  const entries = await withoutHalted(tx, found, now);
  tx.emitEach(queue, entries, { event: "removed", why: "purged", by: job.actor }, now);
  await endEntries(
    tx,
    queue,
    entries,
    { how: "removed", error: "It was removed from the queue by a person." },
    now,
  );
  return advanceJob(tx, job, { moved: entries.length, reachedEnd: found.length < STEP_ROWS }, now);
}

/** Removes the entries up to a mark, in flight too. Delivery waits until that is done. */
export async function startPurge(
  tx: Tx,
  queue: QueueRecord,
  { through, action }: { through: number; action: AuditedAction["action"] },
  stamp: AuditStamp,
): Promise<JobRecord> {
  await failLogReplay(tx, queue, "The queue was purged.", stamp.now);
  const earlier = queue.purgeJobId === null ? null : await tx.jobs.get(queue.purgeJobId);
  if (earlier) await endJob(tx, earlier, { state: "stopped", reason: "A later purge took over." }, stamp.now);
  const { waiting, inFlight, hidden } = queue.counts;
  const job = await startJob(tx, stamp, {
    type: "purge",
    on: queue,
    total: waiting + inFlight + hidden,
    plan: { through: Math.max(through, earlier?.plan.through ?? 0) },
    audit: { action, target: queue.name },
  });
  queue.purgeJobId = job.id;
  await stepPurge(tx, job, stamp.now);
  return job;
}
