import {
  type BringBackRequest,
  type CauseDiscardRequest,
  type CauseReplayRequest,
  type Job,
  Refusal,
} from "@respool/contracts";
import { STEP_ROWS } from "@respool/store";
import { type AuditStamp, recordAction } from "../audit/record-action.ts";
import { publicId } from "../ids.ts";
import { advanceJob, endJob, startJob } from "../jobs/job-life.ts";
import type { JobOf, WaitMs } from "../jobs/job-record.ts";
import { jobView } from "../jobs/read-jobs.ts";
import { msUntilNextStep, replayAllowance } from "../jobs/replay-window.ts";
import { asFailure } from "../overflow/overflow-record.ts";
import { takeOverflow } from "../overflow/set-aside.ts";
import { discardStep, isStale } from "../parked/parking-lot.ts";
import { replayTarget } from "../parked/selection.ts";
import { invalid } from "../refusal.ts";
import type { Tx } from "../tx.ts";
import { limitToBringBack, readThrough } from "./cause-view.ts";
import { FAILED_MESSAGES, sendForJob } from "./failed-messages.ts";
import {
  auditTarget,
  type CauseRecord,
  countFailure,
  type FailureRecord,
  type Reach,
  rejoinCause,
  type Through,
} from "./failure-record.ts";
import { countThrough, cursorOf, oldestFailures } from "./read-failures.ts";
import { replayRunning, validateDiscard, validateReplay } from "./replay-rules.ts";
import { eventAdder } from "./timeline.ts";

// The jobs on a whole cause: each one's start, and its step.

/** Read beyond a step's allowance, so that passing over stale or later failures takes few steps. */
const LOOK_AHEAD = 50;

/** How many of the failures that an operator saw are still there, and how many of those are in Overflow. */
async function countLeft(
  tx: Tx,
  cause: CauseRecord,
  { mark }: Through,
  { includeOverflow }: Reach,
): Promise<{ total: number; overflowed: number }> {
  const overflowed = includeOverflow ? await countThrough(tx, "overflow", cause, mark) : 0;
  return { total: (await countThrough(tx, "failures", cause, mark)) + overflowed, overflowed };
}

export async function startReplay(
  tx: Tx,
  cause: CauseRecord,
  request: CauseReplayRequest,
  stamp: AuditStamp,
): Promise<Job | Refusal> {
  const { deliverStale, perSecond = null, stopAfterFailures, includeOverflow, newKeys } = request;
  const queue = (await replayTarget(tx, cause.queue.workspace.id, request)) ?? cause.queue;
  if (queue instanceof Refusal) return queue;
  const seen = readThrough(cause, request.through);
  if (seen instanceof Refusal) return seen;
  const refusal = validateReplay(cause, queue, deliverStale);
  if (refusal) return refusal;
  if (queue.replayJobId !== null) return replayRunning(queue);

  const job = await startJob(tx, stamp, {
    type: "cause-replay",
    on: queue,
    cause,
    total: (await countLeft(tx, cause, seen, request)).total,
    plan: { through: seen.mark, includeOverflow, deliverStale, perSecond, stopAfterFailures, newKeys },
    audit: { action: "cause.replay", target: auditTarget(cause) },
  });
  queue.replayJobId = job.id;
  return jobView(tx, job);
}

export async function stepReplay(tx: Tx, job: JobOf<"cause-replay">, now: number): Promise<WaitMs> {
  const queue = await tx.queues.get(job.queueId);
  const { plan, progress } = job;

  const allowance = replayAllowance(job, queue);
  if (allowance === 0) return null;
  const waitMs = msUntilNextStep(job, now);
  if (waitMs > 0) return waitMs;

  const limit = allowance + LOOK_AHEAD;
  const rows = await oldestFailures(tx, ["causeId", job.causeId], progress.after, limit, plan);
  const going: FailureRecord[] = [];
  let looked = 0;
  let skipped = 0;
  for (const failure of rows) {
    if (going.length === allowance) break;
    looked += 1;
    progress.after = cursorOf(failure);
    if (failure.mark > plan.through) continue;
    if (!plan.deliverStale && isStale(failure, queue, now)) skipped += 1;
    else going.push(failure);
  }
  await sendForJob(tx, job, going, queue, { now, probe: progress.moved === 0 });
  return advanceJob(
    tx,
    job,
    { moved: going.length, skipped, reachedEnd: looked === rows.length && looked < limit },
    now,
  );
}

export async function startDiscard(
  tx: Tx,
  cause: CauseRecord,
  request: CauseDiscardRequest,
  stamp: AuditStamp,
): Promise<Job | Refusal> {
  const seen = readThrough(cause, request.through);
  if (seen instanceof Refusal) return seen;
  const { total, overflowed } = await countLeft(tx, cause, seen, request);
  // The mark holds no count of those in Overflow, so the most that can have been seen is reckoned from those left.
  const mostSeen = { ...seen, count: seen.count + overflowed };
  const refusal = validateDiscard(cause, mostSeen, total, request.confirmCount ?? null);
  if (refusal) return refusal;
  // Or it would end as done, with no word of what was deleted from under it.
  const replay = cause.jobId === null ? null : await tx.jobs.find(cause.jobId);
  if (replay?.type === "cause-replay" && replay.state === "running" && !replay.progress.exhausted)
    await endJob(tx, replay, { state: "stopped", reason: `${stamp.actor} discarded the rest.` }, stamp.now);
  const job = await startJob(tx, stamp, {
    type: "discard",
    on: cause.queue,
    cause,
    total,
    plan: { through: seen.mark, includeOverflow: request.includeOverflow },
    audit: { action: "cause.discard", target: auditTarget(cause) },
  });
  return jobView(tx, job);
}

export async function stepDiscard(tx: Tx, job: JobOf<"discard">, now: number): Promise<WaitMs> {
  const next = await oldestFailures(tx, ["causeId", job.causeId], job.progress.after, STEP_ROWS, job.plan);
  const last = next.at(-1);
  if (last) job.progress.after = cursorOf(last);
  // Failures that arrived after the operator looked must survive.
  const rows = next.filter(({ mark }) => mark <= job.plan.through);
  return discardStep(tx, FAILED_MESSAGES, job, { rows, reachedEnd: next.length < STEP_ROWS }, now);
}

function validateBringBack(cause: CauseRecord, raiseLimitTo: number | null): Refusal | null {
  if (cause.overflow === 0)
    return new Refusal("cause-empty", "None of this cause's failures is in Overflow.");
  const { maxMessages } = cause.queue.config.failureRetention;
  if (raiseLimitTo !== null && raiseLimitTo < maxMessages)
    return invalid("raiseLimitTo", `must not be below the present limit of ${maxMessages}`);
  const needed = limitToBringBack(cause);
  if (needed === null || needed <= (raiseLimitTo ?? 0)) return null;
  return new Refusal(
    "over-retention",
    `Under a limit of ${raiseLimitTo ?? maxMessages} failures, retention would move these to Overflow again. Raise it to at least ${needed}, with raiseLimitTo.`,
  );
}

export async function startBringBack(
  tx: Tx,
  cause: CauseRecord,
  { raiseLimitTo }: BringBackRequest,
  stamp: AuditStamp,
): Promise<Job | Refusal> {
  const { queue } = cause;
  if (cause.jobId !== null && (await tx.jobs.find(cause.jobId))?.state === "running")
    return new Refusal("replay-running", "A job is at work on this cause. Wait until it ends, or cancel it.");
  const refusal = validateBringBack(cause, raiseLimitTo ?? null);
  if (refusal) return refusal;

  const { failureRetention } = queue.config;
  if (raiseLimitTo !== undefined && raiseLimitTo > failureRetention.maxMessages) {
    queue.config = { ...queue.config, failureRetention: { ...failureRetention, maxMessages: raiseLimitTo } };
    await recordAction(tx, queue.workspace.id, stamp, {
      action: "queue.change",
      target: queue.name,
      count: null,
    });
  }
  const job = await startJob(tx, stamp, {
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
  const withReturn = eventAdder({ at: now, type: "brought-back", actor: job.actor });
  const failures = going.map(asFailure).map(({ inOverflow: _, ...failure }) => ({
    ...failure,
    mark: nextMark(),
    history: withReturn(failure.history),
    // Its days of retention start anew, or it might be deleted on arrival.
    keptFrom: now,
  }));
  await takeOverflow(tx, going);
  await tx.sql.insertMany("failures", failures);
  for (const failure of failures) {
    rejoinCause(cause, failure);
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
