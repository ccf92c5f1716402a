import { STEP_ROWS } from "@respool/store";
import type { FailureRecord } from "../failures/failure-record.ts";
import { cursorOf, failuresOfCause } from "../failures/failures-of-cause.ts";
import { needsAcknowledgement } from "../failures/replay-rules.ts";
import { deleteFailures } from "../failures/take-failures.ts";
import type { Tx } from "../tx.ts";
import { advanceJob } from "./job-life.ts";
import type { JobOf, WaitMs } from "./job-record.ts";
import { msUntilNextStep, replayAllowance } from "./replay-window.ts";
import { sendForJob } from "./send-for-job.ts";

/** Read beyond a step's allowance, so that passing over stale or later failures takes few steps. */
const LOOK_AHEAD = 50;

export async function stepReplay(tx: Tx, job: JobOf<"cause-replay">, now: number): Promise<WaitMs> {
  const queue = await tx.queues.get(job.queueId);
  const { plan, progress } = job;

  const allowance = replayAllowance(job, queue);
  if (allowance === 0) return null;
  const waitMs = msUntilNextStep(job, now);
  if (waitMs > 0) return waitMs;

  const limit = allowance + LOOK_AHEAD;
  const rows = await failuresOfCause(tx, job.causeId, progress.after, limit, plan);
  const going: FailureRecord[] = [];
  let looked = 0;
  let skipped = 0;
  for (const failure of rows) {
    if (going.length === allowance) break;
    looked += 1;
    progress.after = cursorOf(failure);
    if (failure.mark > plan.through) continue;
    if (!plan.deliverStale && needsAcknowledgement(failure, queue, now)) skipped += 1;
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

export async function stepDiscard(tx: Tx, job: JobOf<"discard">, now: number): Promise<WaitMs> {
  const rows = await failuresOfCause(tx, job.causeId, job.progress.after, STEP_ROWS, job.plan);
  // Failures that arrived after the operator looked must survive.
  const going = rows.filter(({ mark }) => mark <= job.plan.through);
  await deleteFailures(
    tx,
    await tx.workspaces.get(job.workspaceId),
    going,
    { event: "removed", why: "discarded", by: job.actor },
    now,
  );
  const last = rows.at(-1);
  if (last) job.progress.after = cursorOf(last);
  return advanceJob(tx, job, { moved: going.length, reachedEnd: rows.length < STEP_ROWS }, now);
}
