import { STEP_ROWS } from "@respool/store";
import { advanceJob, endJob } from "../jobs/job-life.ts";
import type { JobOf, WaitMs } from "../jobs/job-record.ts";
import { queueOrNone } from "../jobs/read-jobs.ts";
import type { Tx } from "../tx.ts";
import { NO_QUEUE } from "./count-overflow.ts";
import { resubmitGate } from "./overflow-rules.ts";
import type { OverflowRecord } from "./overflow-store.ts";
import { groupsIn, overflowBetween } from "./read-overflow.ts";
import { deleteOverflow, resubmit } from "./take-overflow.ts";

const LOOK_FOR_ROOM_MS = 250;
/** Thousands of sessions' queues may be full at once, and a step holds up every publish. */
const QUEUES_PER_STEP = 50;
/** A full queue is asked about again and again, so each time costs a short read. */
const FIRST_READ_ROWS = 10;

/** Takes from one queue's messages until `budget` rows are dealt with, or one has to wait. */
async function resubmitSome(
  tx: Tx,
  job: JobOf<"resubmit">,
  { toQueueId, ...scope }: JobOf<"resubmit">["plan"]["overflow"],
  budget: number,
  now: number,
): Promise<{ moved: number; skipped: number; hasMore: boolean }> {
  const { plan, progress } = job;
  const target = await queueOrNone(tx, toQueueId ?? scope.queueId);
  const from = await queueOrNone(tx, scope.queueId);
  const fateOf = resubmitGate(target, plan.deliverStale, now);
  const key = scope.queueId ?? NO_QUEUE;
  const going: OverflowRecord[] = [];
  let after = progress.skippedThrough?.[key] ?? 0;
  let skipped = 0;
  let hasMore = true;
  reading: for (
    let limit = Math.min(FIRST_READ_ROWS, budget);
    hasMore && limit > 0;
    limit = budget - going.length - skipped
  ) {
    const rows = await overflowBetween(tx, scope, { after, through: plan.through, limit });
    for (const row of rows) {
      const fate = fateOf(row, from);
      if (fate === "queue-full" || fate === "replay-running") {
        progress.waitingFor ??= { what: fate, queue: target?.name ?? null };
        break reading;
      }
      after = row.mark;
      if (fate === "enter") going.push(row);
      else {
        skipped += 1;
        progress.skippedAs = { ...progress.skippedAs, [fate]: (progress.skippedAs?.[fate] ?? 0) + 1 };
      }
    }
    hasMore = rows.length === limit;
  }
  // What was moved is gone from the table, so only a queue with skipped rows needs its place kept.
  if (skipped > 0) progress.skippedThrough = Object.assign(progress.skippedThrough ?? {}, { [key]: after });
  if (target) await resubmit(tx, going, target, { actor: job.actor, now });
  return { moved: going.length, skipped, hasMore };
}

/** Goes round the queues, so that one that stays full holds up no other. */
export async function stepResubmit(tx: Tx, job: JobOf<"resubmit">, now: number): Promise<WaitMs> {
  const { progress } = job;
  const plan = job.plan.overflow;
  if ((await queueOrNone(tx, plan.toQueueId))?.deleted) {
    await endJob(tx, job, { state: "stopped", reason: "The queue was deleted." }, now);
    return null;
  }
  if ((await tx.workspaces.get(job.workspaceId)).settings.paused) {
    progress.waitingFor = { what: "pause", queue: null };
    return null;
  }
  let [fromQueueId = NO_QUEUE, waiting = 0] = progress.after ?? [];
  if (waiting === 0 || progress.waitingFor?.what === "pause") progress.waitingFor = undefined;
  const ahead = [...new Set((await groupsIn(tx, plan)).map(({ queueId }) => queueId ?? NO_QUEUE))].filter(
    (id) => id >= fromQueueId,
  );
  const step = { moved: 0, skipped: 0, reachedEnd: false };
  for (const id of ahead.slice(0, QUEUES_PER_STEP)) {
    const own: JobOf<"resubmit">["plan"]["overflow"] =
      id === NO_QUEUE ? { ...plan, why: "slow-subscriber" } : { ...plan, queueId: id };
    const { moved, skipped, hasMore } = await resubmitSome(
      tx,
      job,
      own,
      STEP_ROWS - step.moved - step.skipped,
      now,
    );
    step.moved += moved;
    step.skipped += skipped;
    if (step.moved + step.skipped === STEP_ROWS) break;
    if (hasMore) waiting += 1;
    fromQueueId = id + 1;
  }
  const endsRound = ahead.every((id) => id < fromQueueId);
  progress.after = endsRound ? null : [fromQueueId, waiting];
  step.reachedEnd = endsRound && waiting === 0;
  await advanceJob(tx, job, step, now);
  return step.moved + step.skipped > 0 ? 0 : LOOK_FOR_ROOM_MS;
}

export async function stepOverflowDiscard(
  tx: Tx,
  job: JobOf<"overflow-discard">,
  now: number,
): Promise<WaitMs> {
  // Messages that arrived after the operator looked must survive.
  const going = await overflowBetween(tx, job.plan.overflow, {
    after: 0,
    through: job.plan.through,
    limit: STEP_ROWS,
  });
  const workspace = await tx.workspaces.get(job.workspaceId);
  await deleteOverflow(tx, workspace, going, { event: "removed", why: "discarded", by: job.actor }, now);
  return advanceJob(tx, job, { moved: going.length, reachedEnd: going.length < STEP_ROWS }, now);
}
