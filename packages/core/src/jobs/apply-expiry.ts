import type { Job } from "@respool/contracts";
import { ENTRY_STATE, STEP_ROWS } from "@respool/store";
import type { AuditStamp } from "../audit/record-action.ts";
import { firstEntries } from "../delivery/queue-entries.ts";
import { deadlineAt, lifetimeIn } from "../expiry/lifetime.ts";
import type { Tx } from "../tx.ts";
import { advanceJob, startJob } from "./job-life.ts";
import type { JobOf, WaitMs } from "./job-record.ts";
import { jobView } from "./read-jobs.ts";

/** Each entry gets the deadline that it would have had, had the present settings held when it entered. */
export async function stepApplyExpiry(tx: Tx, job: JobOf<"apply-expiry">, now: number): Promise<WaitMs> {
  const queue = await tx.queues.get(job.queueId);
  const { plan, progress } = job;
  const next = await firstEntries(tx, queue.id, Object.values(ENTRY_STATE), STEP_ROWS, progress.after);
  const entries = next.filter(({ mark }) => mark <= plan.through);
  const ids = tx.sql.oneOf(entries.map(({ messageId }) => messageId));
  const senders = await tx.db.selectFrom("messages").select(["id", "ttlMs"]).where("id", "in", ids).execute();
  const senderTtlMs = new Map(senders.map(({ id, ttlMs }) => [id, ttlMs]));
  for (const entry of entries) {
    entry.lifetimeMs = lifetimeIn(queue, senderTtlMs.get(entry.messageId) ?? 0);
    if (entry.state !== ENTRY_STATE.hidden) entry.deadlineAt = deadlineAt(entry, queue.config.freshnessMs);
  }
  await tx.sql.updateMany("entries", ["lifetimeMs", "deadlineAt"], entries);
  const last = next[STEP_ROWS - 1];
  if (last) progress.after = [last.position, last.id];
  return advanceJob(
    tx,
    job,
    { moved: entries.length, reachedEnd: !last || last.position > plan.through },
    now,
  );
}

export async function startApplyExpiry(tx: Tx, queueId: number, stamp: AuditStamp): Promise<Job> {
  const queue = await tx.queues.get(queueId);
  const { waiting, inFlight, hidden } = queue.counts;
  const job = await startJob(tx, stamp, {
    type: "apply-expiry",
    on: queue,
    total: waiting + inFlight + hidden,
    plan: { through: queue.lastMark },
    audit: { action: "queue.apply-expiry", target: queue.name },
  });
  await stepApplyExpiry(tx, job, stamp.now);
  return jobView(tx, job);
}
