import { type AuditedAction, type AuditStamp, addToRecord, recordAction } from "../audit/record-action.ts";
import type { CauseRecord } from "../failures/failure-record.ts";
import { publicId } from "../ids.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { finishLogReplay } from "../replay-log/end-replay.ts";
import { nothingSent } from "../sources/send-progress.ts";
import type { Tx } from "../tx.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";
import {
  isHalted,
  isReplayJob,
  isSettlingJob,
  type JobOf,
  type JobRecord,
  type JobType,
  jobColumns,
  publicJobType,
  type ReplayJob,
  type WaitMs,
} from "./job-record.ts";
import { queueOrNone } from "./read-jobs.ts";
import { newWindow } from "./replay-window.ts";

interface NewJob<Type extends JobType> {
  type: Type;
  /** The workspace, for a job that has no single queue. */
  on: QueueRecord | WorkspaceRecord;
  cause?: CauseRecord;
  total: number;
  plan: NoInfer<JobOf<Type>["plan"]>;
  audit: Pick<AuditedAction, "action" | "target">;
}

/** In the stored format every job has these, whether or not its kind reads them. */
const STORED_PLAN = { afterId: 0, deliverStale: false, perSecond: null, stopAfterFailures: 0 };

export async function startJob<Type extends JobType>(
  tx: Tx,
  stamp: AuditStamp,
  { type, on, cause, total, plan, audit }: NewJob<Type>,
): Promise<JobOf<Type>> {
  const [workspaceId, queueId] = "workspace" in on ? [on.workspace.id, on.id] : [on.id, null];
  const counts = { total, moved: 0, delivered: 0, failedAgain: 0, skipped: 0, unsettled: 0 };
  const fillsSource = type.endsWith("-replay") && "workspace" in on && on.config.output?.type === "source";
  const toSource = fillsSource || type === "sent-replay" ? nothingSent() : undefined;
  const progress = { ...counts, toSource, after: null, exhausted: false, nextStepAt: 0 };
  const row = jobColumns({
    id: await tx.newId(),
    workspaceId,
    type,
    queueId,
    causeId: cause?.id ?? null,
    auditId: await recordAction(tx, workspaceId, stamp, { ...audit, count: 0 }),
    state: "running",
    reason: null,
    actor: stamp.actor,
    startedAt: stamp.now,
    endedAt: null,
    plan: { ...STORED_PLAN, ...plan },
    progress,
  });
  await tx.sql.insertMany("jobs", [row]);
  if (cause) cause.jobId = row.id;
  tx.changes.jobs = true;
  tx.changed(workspaceId, "jobs");
  return (await tx.jobs.adopt(row)) as JobOf<Type>;
}

export function startFilling({ id, progress }: ReplayJob, queue: QueueRecord): void {
  progress.filling ??= {
    queueId: queue.id,
    inOrder: queue.config.inOrder,
    failedBefore: progress.failedAgain,
  };
  queue.replayJobId = id;
}

/** Lets other replays, and live messages that waited, into the queue that a search's replay has been filling. */
export async function stopFilling(tx: Tx, job: ReplayJob): Promise<void> {
  const { filling } = job.progress;
  const queue = filling && (await tx.queues.find(filling.queueId));
  if (queue?.replayJobId === job.id) queue.replayJobId = null;
  job.progress.filling = undefined;
  // That one queue works says nothing of the next.
  const { window } = job.progress;
  if (filling && window) job.progress.window = { ...newWindow(), badInARow: window.badInARow };
}

export async function endJob(
  tx: Tx,
  job: JobRecord,
  end: Pick<JobRecord, "state" | "reason">,
  now: number,
): Promise<void> {
  Object.assign(job, end);
  if (!isHalted(job) || job.progress.unsettled === 0) job.endedAt = now;
  if (isReplayJob(job)) await stopFilling(tx, job);
  const queue = await queueOrNone(tx, job.queueId);
  const ended = {
    jobId: publicId("job", job.id),
    type: publicJobType(job.type),
    ...end,
    moved: job.progress.moved,
  };
  tx.emit(queue ?? (await tx.workspaces.get(job.workspaceId)), null, { event: "job-ended", ...ended }, now);
  if (!queue) return;
  if (queue.replayJobId === job.id) queue.replayJobId = null;
  if (queue.purgeJobId === job.id) queue.purgeJobId = null;
  if (job.type === "log-replay") await finishLogReplay(tx, queue, job, now);
}

/** How a running job ends, or null while it goes on. */
function endingOf(job: JobRecord, queue: QueueRecord | null): Pick<JobRecord, "state" | "reason"> | null {
  const { exhausted } = job.progress;
  const done = { state: "done", reason: null } as const;
  if (!isSettlingJob(job)) return exhausted ? done : null;
  if (queue?.deleted) return { state: "stopped", reason: "The queue was deleted." };
  const { unsettled, failedAgain } = job.progress;
  if (job.type === "log-replay") return exhausted && unsettled === 0 ? done : null;
  if (job.plan.stopAfterFailures === 0) return exhausted ? done : null;
  const { filling } = job.progress;
  const unsent = job.progress.toSource?.unsent ?? 0;
  const failed =
    unsent === 0 ? "failed again" : `${unsent < failedAgain ? "failed again or " : ""}could not be sent`;
  if ((queue?.config.inOrder ?? filling?.inOrder) && failedAgain > (filling?.failedBefore ?? 0)) {
    return { state: "stopped", reason: `A message ${failed}, and the queue delivers in order.` };
  }
  if (failedAgain >= job.plan.stopAfterFailures) {
    const limit = job.plan.stopAfterFailures;
    return { state: "stopped", reason: `${limit} ${limit === 1 ? "message" : "messages"} ${failed}.` };
  }
  return exhausted && unsettled === 0 ? done : null;
}

export async function endJobIfDue(tx: Tx, job: JobRecord, now: number): Promise<void> {
  const ending = job.state === "running" && endingOf(job, await queueOrNone(tx, job.queueId));
  if (ending) await endJob(tx, job, ending, now);
}

/** Records a step, which the next may follow at once. Once nothing is left, `total` drops by what others took from under the job. */
export async function advanceJob(
  tx: Tx,
  job: JobRecord,
  step: { moved: number; skipped?: number; reachedEnd: boolean },
  now: number,
): Promise<WaitMs> {
  const { progress } = job;
  progress.moved += step.moved;
  progress.skipped += step.skipped ?? 0;
  progress.exhausted = step.reachedEnd || progress.moved + progress.skipped >= progress.total;
  if (progress.exhausted) progress.total = progress.moved + progress.skipped;
  await addToRecord(tx, job.auditId, step.moved);
  await endJobIfDue(tx, job, now);
  return 0;
}
