import { MB } from "@respool/contracts";
import { advanceJob, startFilling, stopFilling } from "../jobs/job-life.ts";
import type { JobOf, JobRecord, WaitMs } from "../jobs/job-record.ts";
import { queueOrNone } from "../jobs/read-jobs.ts";
import { msUntilNextStep, replayAllowance } from "../jobs/replay-window.ts";
import { countSkip, discardStep, replayGate, withBodies } from "../parked/parking-lot.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import type { Tx } from "../tx.ts";
import { FAILED_MESSAGES, sendForJob } from "./failed-messages.ts";
import type { FailureRecord, SearchFilter } from "./failure-record.ts";
import { cursorOf, oldestFailures } from "./read-failures.ts";
import { isMatch, mayMatch } from "./search.ts";

// A step reads bodies while every publish waits for it.
const ROWS_PER_STEP = 250;
const BYTES_PER_STEP = 2 * MB;
/** Read beyond a step's allowance, so that passing over what does not match takes few steps. */
const LOOK_AHEAD = 50;

async function nextQueue(tx: Tx, job: JobRecord, filter: SearchFilter): Promise<QueueRecord | null> {
  let queues = tx.db
    .selectFrom("queues")
    .select("id")
    .where("workspaceId", "=", job.workspaceId)
    .where((eb) => eb("failed", ">", 0).or("failedInOverflow", ">", 0))
    .where("id", ">=", job.progress.after?.[0] ?? 0);
  if (filter.queue !== null) queues = queues.where("name", "=", filter.queue);
  if (filter.causeId !== null) {
    queues = queues.where("id", "=", (await tx.causes.find(filter.causeId))?.queue.id ?? 0);
  }
  const row = await queues.orderBy("id").limit(1).executeTakeFirst();
  return row ? tx.queues.get(row.id) : null;
}

/** The matches among a queue's next failures, oldest first, and the job's place once it has dealt with them. */
async function nextMatches(
  tx: Tx,
  { plan, progress }: JobRecord,
  filter: SearchFilter,
  queue: QueueRecord,
  allowance: number,
): Promise<{ found: FailureRecord[]; after: number[] }> {
  const [, messageId = 0, id = 0] = progress.after?.[0] === queue.id ? progress.after : [];
  const owner =
    filter.causeId === null ? (["queueId", queue.id] as const) : (["causeId", filter.causeId] as const);
  const limit = Math.min(allowance + LOOK_AHEAD, ROWS_PER_STEP);
  const rows = await oldestFailures(tx, owner, [messageId, id], limit, filter);
  // Failures that arrived after the operator looked must survive.
  const candidates = rows.filter((row) => row.mark <= plan.through && mayMatch(filter, row, queue.name));
  const read = await withBodies(tx, candidates, BYTES_PER_STEP);
  const isCut = read.length < candidates.length;
  const found = read
    .filter((failed) => isMatch(filter, failed))
    .map(({ row }) => row)
    .slice(0, Math.min(allowance, progress.total - progress.moved - progress.skipped));
  const lastRead = isCut ? read.at(-1)?.row : rows[limit - 1];
  const last = found.length === allowance ? found.at(-1) : lastRead;
  return { found, after: last ? [queue.id, ...cursorOf(last)] : [queue.id + 1] };
}

export async function stepDiscardMatches(tx: Tx, job: JobOf<"search-discard">, now: number): Promise<WaitMs> {
  const { filter } = job.plan.search;
  const queue = await nextQueue(tx, job, filter);
  if (!queue) return advanceJob(tx, job, { moved: 0, reachedEnd: true }, now);
  const { found, after } = await nextMatches(tx, job, filter, queue, ROWS_PER_STEP);
  job.progress.after = after;
  return discardStep(tx, FAILED_MESSAGES, job, { rows: found, reachedEnd: false }, now);
}

/** Takes one queue after the other, so that each gets its messages back in the order of publishing. */
export async function stepReplayMatches(tx: Tx, job: JobOf<"search-replay">, now: number): Promise<WaitMs> {
  const { plan, progress } = job;
  const { filter, toQueueId } = plan.search;
  // What is left to settle may be in an earlier queue, which this one's live messages must not wait for.
  if (progress.exhausted && !progress.filling?.inOrder) await stopFilling(tx, job);
  const workspace = await tx.workspaces.get(job.workspaceId);
  progress.waitingFor = workspace.settings.paused ? { what: "pause", queue: null } : undefined;
  if (progress.waitingFor || progress.exhausted) return null;

  const queue = await nextQueue(tx, job, filter);
  if (!queue) return advanceJob(tx, job, { moved: 0, reachedEnd: true }, now);
  const target = (await queueOrNone(tx, toQueueId)) ?? queue;
  if (progress.filling && progress.filling.queueId !== target.id) {
    // The last message to an in-order queue can still stop the job.
    if (progress.filling.inOrder && plan.stopAfterFailures > 0 && progress.unsettled > 0) return null;
    await stopFilling(tx, job);
  }
  const allowance = replayAllowance(job, target);
  if (allowance === 0) return null;
  const waitMs = msUntilNextStep(job, now);
  if (waitMs > 0) return waitMs;

  const { found, after } = await nextMatches(tx, job, filter, queue, allowance);
  if (found.length > 0 && (target.replayJobId ?? job.id) !== job.id) {
    progress.waitingFor = { what: "replay-running", queue: target.name };
    return null;
  }
  const gate = replayGate(target, plan.deliverStale, now);
  const going: FailureRecord[] = [];
  for (const failure of found) {
    const why = gate(failure, queue);
    if (why) countSkip(progress, why);
    else going.push(failure);
  }
  const probe = !progress.filling;
  if (going.length > 0) startFilling(job, target);
  await sendForJob(tx, job, going, target, { now, probe });
  progress.after = after;
  return advanceJob(
    tx,
    job,
    { moved: going.length, skipped: found.length - going.length, reachedEnd: false },
    now,
  );
}
