import type { Job } from "@respool/contracts";
import { Refusal } from "@respool/contracts";
import { STEP_ROWS } from "@respool/store";
import type { Act } from "../act.ts";
import { record } from "../audit/record.ts";
import { auditTarget } from "../failures/cause-actions.ts";
import { countFailure } from "../failures/count-failure.ts";
import { publicId } from "../ids.ts";
import { advanceJob, endJob, startJob } from "../jobs/job-life.ts";
import type { JobOf, WaitMs } from "../jobs/job-record.ts";
import { jobView } from "../jobs/read-jobs.ts";
import type { Tx } from "../tx.ts";
import { takeOverflow } from "./count-overflow.ts";
import { broughtBack, validateBringBack } from "./overflow-rules.ts";

export async function startBringBack(
  tx: Tx,
  causeId: number,
  raiseLimitTo: number | null,
  act: Act,
): Promise<Job | Refusal> {
  const cause = await tx.causes.get(causeId);
  const { queue } = cause;
  if (cause.jobId !== null && (await tx.jobs.find(cause.jobId))?.state === "running")
    return new Refusal("replay-running", "A job is at work on this cause. Wait until it ends, or cancel it.");
  const refusal = validateBringBack(cause, raiseLimitTo);
  if (refusal) return refusal;

  const { failureRetention } = queue.config;
  if (raiseLimitTo !== null && raiseLimitTo > failureRetention.maxMessages) {
    queue.config = { ...queue.config, failureRetention: { ...failureRetention, maxMessages: raiseLimitTo } };
    await record(tx, queue.workspace.id, act, { action: "queue.change", target: queue.name, count: null });
  }
  const job = await startJob(tx, act, {
    type: "bring-back",
    on: queue,
    cause,
    total: cause.overflow,
    plan: { through: await tx.newId() },
    audit: { action: "cause.bring-back", target: auditTarget(cause) },
  });
  return jobView(tx, job);
}

export async function stepBringBack(tx: Tx, job: JobOf<"bring-back">, now: number): Promise<WaitMs> {
  const cause = await tx.causes.get(job.causeId);
  const { queue } = cause;
  const { maxMessages } = queue.config.failureRetention;
  const limit = Math.min(maxMessages - queue.counts.failed, STEP_ROWS);
  if (limit <= 0) {
    const reason = `The queue has reached its limit of ${maxMessages} failures again.`;
    await endJob(tx, job, { state: "stopped", reason }, now);
    return 0;
  }
  const going = await tx.db
    .selectFrom("overflow")
    .selectAll()
    .where("causeId", "=", cause.id)
    .where("mark", "<=", job.plan.through)
    .orderBy("mark")
    .limit(limit)
    .execute();
  const nextMark = await tx.sequence();
  const failures = going.map((row) => broughtBack(row, cause, nextMark(), { actor: job.actor, now }));
  await takeOverflow(tx, going);
  await tx.sql.insertMany("failures", failures);
  for (const failure of failures) {
    if (cause.count === 0) queue.counts.causes += 1;
    cause.count += 1;
    cause.lastMark = failure.mark;
    cause.firstAt = Math.min(cause.firstAt, failure.failedAt);
    countFailure(queue, failure, 1);
  }
  tx.emitEach(
    queue,
    failures,
    { event: "brought-back", causeId: publicId("cause", cause.id), by: job.actor },
    now,
  );
  return advanceJob(tx, job, { moved: going.length, reachedEnd: going.length < limit }, now);
}
