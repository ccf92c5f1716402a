import { type Job, MB, type Refusal } from "@respool/contracts";
import { withinBytes } from "@respool/store";
import type { Act } from "../act.ts";
import { advanceJob, startFilling, startJob, stopFilling } from "../jobs/job-life.ts";
import type { JobOf, JobRecord, ReplayJob } from "../jobs/job-record.ts";
import { jobView } from "../jobs/read-jobs.ts";
import { msUntilNextStep, replayAllowance } from "../jobs/replay-window.ts";
import { sendForJob } from "../jobs/send-for-job.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { validateOrigin } from "../sources/origin-queue.ts";
import { readMessages } from "../spool/stored-messages.ts";
import type { Tx } from "../tx.ts";
import type { SearchFilter } from "./failure-filter.ts";
import type { FailureRecord } from "./failure-record.ts";
import type { Found, PacedReplay } from "./failure-store.ts";
import { cursorOf, oldestFailures } from "./failures-of-cause.ts";
import { withMessages } from "./read-failures.ts";
import { needsAcknowledgement, validateReplayAllowed } from "./replay-rules.ts";
import { matches, mayMatch } from "./search-filter.ts";
import { deleteFailures } from "./take-failures.ts";

// A step reads bodies while every publish waits for it.
const ROWS_PER_STEP = 250;
const BYTES_PER_STEP = 2 * MB;
/** Read beyond a step's allowance, so that passing over what does not match takes few steps. */
const LOOK_AHEAD = 50;

export async function startMatchesReplay(
  tx: Tx,
  workspaceId: number,
  { filter, seen, words }: Found,
  { toQueueId, ...options }: PacedReplay,
  act: Act,
): Promise<Job | Refusal> {
  const workspace = await tx.workspaces.get(workspaceId);
  const refusal = validateReplayAllowed(workspace);
  if (refusal) return refusal;
  const target = toQueueId === null ? null : await tx.queues.get(toQueueId);
  const job = await startJob(tx, act, {
    type: "search-replay",
    on: target ?? workspace,
    total: seen.count,
    plan: { through: seen.mark, ...options, search: { filter, toQueueId } },
    audit: { action: "failures.replay-matches", target: target ? `${words}, into ${target.name}` : words },
  });
  return jobView(tx, job);
}

export async function startMatchesDiscard(
  tx: Tx,
  workspaceId: number,
  { filter, seen, words }: Found,
  act: Act,
): Promise<Job> {
  const job = await startJob(tx, act, {
    type: "search-discard",
    on: await tx.workspaces.get(workspaceId),
    total: seen.count,
    plan: { through: seen.mark, search: { filter, toQueueId: null } },
    audit: { action: "failures.discard-matches", target: words },
  });
  return jobView(tx, job);
}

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
  const read = withinBytes(candidates, BYTES_PER_STEP);
  const isCut = read.length < candidates.length;
  const found = (await withMessages(tx, read, readMessages))
    .filter((row) => matches(filter, row))
    .map(({ failure }) => failure)
    .slice(0, Math.min(allowance, progress.total - progress.moved - progress.skipped));
  const lastRead = isCut ? read.at(-1) : rows[limit - 1];
  const last = found.length === allowance ? found.at(-1) : lastRead;
  return { found, after: last ? [queue.id, ...cursorOf(last)] : [queue.id + 1] };
}

async function replayMatches(
  tx: Tx,
  job: ReplayJob,
  found: FailureRecord[],
  target: QueueRecord,
  now: number,
): Promise<number> {
  const { plan, progress } = job;
  const lacksOrigin = found[0] && validateOrigin(await tx.queues.get(found[0].queueId), target);
  const going =
    target.deleted || lacksOrigin
      ? []
      : found.filter((failure) => plan.deliverStale || !needsAcknowledgement(failure, target, now));
  const skipped = found.length - going.length;
  const why = target.deleted ? "queue-gone" : lacksOrigin ? "origin-unknown" : "stale";
  if (skipped > 0)
    progress.skippedAs = { ...progress.skippedAs, [why]: (progress.skippedAs?.[why] ?? 0) + skipped };
  if (going.length > 0) {
    const probe = !progress.filling;
    startFilling(job, target);
    await sendForJob(tx, job, going, target, { now, probe });
  }
  return going.length;
}

/** Takes one queue after the other, so that each gets its messages back in the order of publishing. */
export async function stepMatches(
  tx: Tx,
  job: JobOf<"search-replay" | "search-discard">,
  now: number,
): Promise<number | null> {
  const { filter, toQueueId } = job.plan.search;
  if (job.type === "search-discard") {
    const queue = await nextQueue(tx, job, filter);
    if (!queue) return advanceJob(tx, job, { moved: 0, reachedEnd: true }, now);
    const { found, after } = await nextMatches(tx, job, filter, queue, ROWS_PER_STEP);
    await deleteFailures(
      tx,
      queue.workspace,
      found,
      { event: "removed", why: "discarded", by: job.actor },
      now,
    );
    job.progress.after = after;
    return advanceJob(tx, job, { moved: found.length, reachedEnd: false }, now);
  }
  const { progress } = job;
  // What is left to settle may be in an earlier queue, which this one's live messages must not wait for.
  if (progress.exhausted && !progress.filling?.inOrder) await stopFilling(tx, job);
  const workspace = await tx.workspaces.get(job.workspaceId);
  const toQueue = toQueueId === null ? null : await tx.queues.get(toQueueId);
  progress.waitingFor = workspace.settings.paused ? { what: "pause", queue: null } : undefined;
  if (progress.waitingFor || progress.exhausted) return null;

  const queue = await nextQueue(tx, job, filter);
  if (!queue) {
    await advanceJob(tx, job, { moved: 0, reachedEnd: true }, now);
    return 0;
  }
  const target = toQueue ?? queue;
  if (progress.filling && progress.filling.queueId !== target.id) {
    // The last message to an in-order queue can still stop the job.
    if (progress.filling.inOrder && job.plan.stopAfterFailures > 0 && progress.unsettled > 0) return null;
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
  const moved = await replayMatches(tx, job, found, target, now);
  progress.after = after;
  await advanceJob(tx, job, { moved, skipped: found.length - moved, reachedEnd: false }, now);
  return 0;
}
