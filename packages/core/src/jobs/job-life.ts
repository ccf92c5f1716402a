import type { Act } from "../act.ts";
import type { AuditedAction } from "../audit/record.ts";
import { addToRecord, record } from "../audit/record.ts";
import type { Leaving } from "../delivery/queue-entries.ts";
import type { CauseRecord } from "../failures/failure-record.ts";
import { groupBy } from "../group-by.ts";
import { publicId } from "../ids.ts";
import { jobColumns } from "../mappings.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { wrapUpLogReplay } from "../replay-log/log-replay.ts";
import { nothingSent } from "../sources/tally.ts";
import type { Tx } from "../tx.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";
import type { JobDetail, JobPlan, JobRecord } from "./job-record.ts";
import { isHalted, jobVerdict } from "./job-rules.ts";
import { newWindow, widen } from "./replay-window.ts";

interface NewJob {
  type: JobRecord["type"];
  /** The workspace, for a job that has no single queue. */
  on: QueueRecord | WorkspaceRecord;
  cause?: CauseRecord;
  total: number;
  plan: Pick<JobPlan, "through"> & Partial<JobPlan>;
  audit: Pick<AuditedAction, "action" | "target">;
}

export async function startJob(
  tx: Tx,
  act: Act,
  { type, on, cause, total, plan, audit }: NewJob,
): Promise<JobRecord> {
  const [workspaceId, queueId] = "workspace" in on ? [on.workspace.id, on.id] : [on.id, null];
  const counts = { total, moved: 0, delivered: 0, failedAgain: 0, skipped: 0, unsettled: 0 };
  const fillsSource = type.endsWith("-replay") && "workspace" in on && on.config.output?.type === "source";
  const toSource = fillsSource || plan.sent ? nothingSent() : undefined;
  const row = jobColumns({
    id: await tx.newId(),
    workspaceId,
    type,
    queueId,
    causeId: cause?.id ?? null,
    auditId: await record(tx, workspaceId, act, { ...audit, count: 0 }),
    state: "running",
    reason: null,
    actor: act.actor,
    startedAt: act.now,
    endedAt: null,
    plan: { afterId: 0, deliverStale: false, perSecond: null, stopAfterFailures: 0, ...plan },
    progress: { ...counts, toSource, after: null, exhausted: false, nextStepAt: 0 },
  });
  await tx.sql.insertMany("jobs", [row]);
  if (cause) cause.jobId = row.id;
  tx.changes.jobs = true;
  return tx.jobs.adopt(row);
}

export async function queueOfJob(tx: Tx, { queueId }: JobRecord): Promise<QueueRecord | null> {
  return queueId === null ? null : tx.queues.get(queueId);
}

export function startFilling({ id, progress }: JobRecord, queue: QueueRecord): void {
  progress.filling ??= {
    queueId: queue.id,
    inOrder: queue.config.inOrder,
    failedBefore: progress.failedAgain,
  };
  queue.replayJobId = id;
}

/** Lets other replays, and live messages that waited, into the queue that a search's replay has been filling. */
export async function stopFilling(tx: Tx, job: JobRecord): Promise<void> {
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
  await stopFilling(tx, job);
  const queue = await queueOfJob(tx, job);
  const ended = { jobId: publicId("job", job.id), type: job.type, ...end, moved: job.progress.moved };
  tx.emit(queue ?? (await tx.workspaces.get(job.workspaceId)), null, { event: "job-ended", ...ended }, now);
  if (!queue) return;
  if (queue.replayJobId === job.id) queue.replayJobId = null;
  if (queue.purgeJobId === job.id) queue.purgeJobId = null;
  if (job.type === "log-replay") await wrapUpLogReplay(tx, queue, job, now);
}

export async function judgeJob(tx: Tx, job: JobRecord, now: number): Promise<void> {
  const verdict = job.state === "running" && jobVerdict(job, await queueOfJob(tx, job));
  if (verdict) await endJob(tx, job, verdict, now);
}

export async function widenBy(
  tx: Tx,
  job: JobRecord,
  leavings: readonly Leaving[],
  now: number,
): Promise<void> {
  const delivered = leavings.filter(({ how }) => how === "delivered");
  for (const [queueId, own] of groupBy(delivered, ({ entry }) => entry.queueId)) {
    const queue = await tx.queues.find(queueId);
    const waitsMs = own.map(({ entry }) => Math.max(now - entry.enteredAt, 0));
    if (queue) widen(job, queue, waitsMs);
  }
}

/** Records a step. Once nothing is left, `total` drops by what others took from under the job. */
export async function advanceJob(
  tx: Tx,
  job: JobRecord,
  step: { moved: number; skipped?: number; reachedEnd: boolean },
  now: number,
): Promise<void> {
  const { progress } = job;
  progress.moved += step.moved;
  progress.skipped += step.skipped ?? 0;
  progress.exhausted = step.reachedEnd || progress.moved + progress.skipped >= progress.total;
  if (progress.exhausted) progress.total = progress.moved + progress.skipped;
  await addToRecord(tx, job.auditId, step.moved);
  await judgeJob(tx, job, now);
}

/** The jobs that have steps left. */
export async function unendedJobs(tx: Tx): Promise<JobRecord[]> {
  const rows = await tx.db
    .selectFrom("jobs")
    .selectAll()
    .where("endedAt", "is", null)
    .orderBy("id")
    .execute();
  return tx.jobs.adoptAll(rows);
}

export async function runningJobs(tx: Tx): Promise<JobRecord[]> {
  return (await unendedJobs(tx)).filter((job) => job.state === "running");
}

export async function jobDetail(tx: Tx, job: JobRecord): Promise<JobDetail> {
  return { ...structuredClone(job), queue: (await queueOfJob(tx, job))?.name ?? null };
}
