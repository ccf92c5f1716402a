import {
  type Job,
  type OverflowDiscardRequest,
  type OverflowFilter,
  type OverflowResubmitRequest,
  Refusal,
} from "@respool/contracts";
import { STEP_ROWS } from "@respool/store";
import type { Through } from "../failures/failure-record.ts";
import { validateCount, validateReplayAllowed } from "../failures/replay-rules.ts";
import { publicId } from "../ids.ts";
import { advanceJob, endJob, startJob } from "../jobs/job-life.ts";
import type { JobOf, JobRecord, WaitMs } from "../jobs/job-record.ts";
import { jobView, queueOrNone, runningJobs } from "../jobs/read-jobs.ts";
import type { At } from "../operation.ts";
import { countSkip, discardStep, replayParked } from "../parked/parking-lot.ts";
import { replayTarget } from "../parked/selection.ts";
import { invalid } from "../refusal.ts";
import type { Tx } from "../tx.ts";
import {
  groupsIn,
  OVERFLOW,
  overflowBetween,
  overflowIn,
  readOverflowThrough,
  scopeOf,
  sumOfGroups,
} from "./overflow-lot.ts";
import { NO_QUEUE, type OverflowRecord, type OverflowScope } from "./overflow-record.ts";

// The jobs on all that a filter finds in Overflow: each one's start, and its step.

const LOOK_FOR_ROOM_MS = 250;
/** Thousands of sessions' queues may be full at once, and a step holds up every publish. */
const QUEUES_PER_STEP = 50;
/** A full queue is asked about again and again, so each time costs a short read. */
const FIRST_READ_ROWS = 10;

interface Covered {
  scope: OverflowScope;
  through: number;
  /** How many of the messages that the operator saw are still there. */
  total: number;
  allNeedQueue: boolean;
}

async function covered(
  tx: Tx,
  workspaceId: number,
  filter: OverflowFilter,
  seen: Through | null,
): Promise<Covered | Refusal> {
  if (seen && seen.mark > (await tx.newId()))
    return invalid("through", "is not a mark that Overflow has shown");
  const scope = await scopeOf(tx, workspaceId, filter);
  const { mark, count, needQueue } = sumOfGroups(await groupsIn(tx, scope));
  const through = seen?.mark ?? mark;
  // Reads only those that came since.
  const { beyond } = await overflowIn(tx, scope)
    .select(({ fn }) => fn.countAll<number>().as("beyond"))
    .where("mark", ">", through)
    .executeTakeFirstOrThrow();
  return { scope, through, total: count - beyond, allNeedQueue: count > 0 && needQueue === count };
}

function filterName({ queue, why }: OverflowFilter): string {
  return `${queue ?? "Overflow"}${why ? `: ${why}` : ""}`;
}

export function isResubmitting(job: JobRecord, scope: OverflowScope): boolean {
  if (job.type !== "resubmit" || job.state !== "running") return false;
  const { overflow } = job.plan;
  return (["workspaceId", "queueId", "why"] as const).every(
    (part) => overflow[part] === null || scope[part] === null || overflow[part] === scope[part],
  );
}

async function validateNoOverlap(tx: Tx, scope: OverflowScope): Promise<Refusal | null> {
  const other = (await runningJobs(tx)).find((job) => isResubmitting(job, scope));
  if (!other) return null;
  return new Refusal(
    "replay-running",
    `The job ${publicId("job", other.id)} is resubmitting some of these already. Wait until it ends, or cancel it.`,
  );
}

export async function startResubmit(
  tx: Tx,
  { workspaceId, now }: At,
  request: OverflowResubmitRequest,
  actor: string,
): Promise<Job | Refusal> {
  const seen =
    request.through === undefined ? null : readOverflowThrough(workspaceId, request, request.through);
  if (seen instanceof Refusal) return seen;
  const toQueue = await replayTarget(tx, workspaceId, request);
  if (toQueue instanceof Refusal) return toQueue;
  const found = await covered(tx, workspaceId, request, seen);
  if (found instanceof Refusal) return found;
  const { scope, through, total } = found;
  const workspace = await tx.workspaces.get(workspaceId);
  const refusal = validateReplayAllowed(workspace) ?? (await validateNoOverlap(tx, scope));
  if (refusal) return refusal;
  if (found.allNeedQueue && !toQueue) {
    return new Refusal(
      "queue-gone",
      "These messages have no queue: theirs was deleted, or they were a direct subscriber's. Name one in toQueue.",
    );
  }
  const job = await startJob(
    tx,
    { actor, now },
    {
      type: "resubmit",
      on: toQueue ?? (await tx.queues.find(scope.queueId ?? 0)) ?? workspace,
      total,
      plan: {
        through,
        deliverStale: request.deliverStale,
        overflow: { ...scope, toQueueId: toQueue?.id ?? null },
      },
      audit: {
        action: "overflow.resubmit",
        target: filterName(request) + (toQueue ? `, into ${toQueue.name}` : ""),
      },
    },
  );
  return jobView(tx, job);
}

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
  const gate = OVERFLOW.gate(target, plan.deliverStale, now);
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
      const why = gate(row, from);
      if (why === "queue-full" || why === "replay-running") {
        progress.waitingFor ??= { what: why, queue: target?.name ?? null };
        break reading;
      }
      after = row.mark;
      if (why) {
        skipped += 1;
        countSkip(progress, why);
      } else going.push(row);
    }
    hasMore = rows.length === limit;
  }
  // What was moved is gone from the table, so only a queue with skipped rows needs its place kept.
  if (skipped > 0) progress.skippedThrough = Object.assign(progress.skippedThrough ?? {}, { [key]: after });
  if (target) await replayParked(tx, OVERFLOW, going, target, { actor: job.actor, now });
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

export async function startOverflowDiscard(
  tx: Tx,
  { workspaceId, now }: At,
  request: OverflowDiscardRequest,
  actor: string,
): Promise<Job | Refusal> {
  const seen = readOverflowThrough(workspaceId, request, request.through);
  if (seen instanceof Refusal) return seen;
  const found = await covered(tx, workspaceId, request, seen);
  if (found instanceof Refusal) return found;
  const { scope, through, total } = found;
  const refusal = validateCount(
    seen,
    total,
    request.confirmCount ?? null,
    (count) => `${count} messages matched`,
  );
  if (refusal) return refusal;
  const job = await startJob(
    tx,
    { actor, now },
    {
      type: "overflow-discard",
      on: (await tx.queues.find(scope.queueId ?? 0)) ?? (await tx.workspaces.get(workspaceId)),
      total,
      plan: { through, overflow: { ...scope, toQueueId: null } },
      audit: { action: "overflow.discard", target: filterName(request) },
    },
  );
  return jobView(tx, job);
}

export async function stepOverflowDiscard(
  tx: Tx,
  job: JobOf<"overflow-discard">,
  now: number,
): Promise<WaitMs> {
  // Messages that arrived after the operator looked must survive.
  const { overflow, through } = job.plan;
  const rows = await overflowBetween(tx, overflow, { after: 0, through, limit: STEP_ROWS });
  return discardStep(tx, OVERFLOW, job, { rows, reachedEnd: rows.length < STEP_ROWS }, now);
}
