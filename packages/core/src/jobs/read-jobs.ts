import type { Job } from "@respool/contracts";
import { publicId } from "../ids.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { isoTime } from "../time.ts";
import type { Tx } from "../tx.ts";
import { isReplayJob, isSettlingJob, type JobRecord, publicJobType, type SettlingJob } from "./job-record.ts";

export async function queueOrNone(tx: Tx, queueId: number | null): Promise<QueueRecord | null> {
  return queueId === null ? null : tx.queues.get(queueId);
}

/** The job that replayed an entry or a sent copy, unless it has been forgotten. */
export async function jobOfEntry(tx: Tx, { jobId }: { jobId: number | null }): Promise<SettlingJob | null> {
  const job = jobId === null ? null : await tx.jobs.find(jobId);
  return job && isSettlingJob(job) ? job : null;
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

/** A copy, which later commands of the same commit do not change. */
export async function jobView(tx: Tx, job: JobRecord): Promise<Job> {
  const { state, reason, actor } = job;
  const { total, moved, skipped } = job.progress;
  const settling = isSettlingJob(job) ? job.progress : null;
  const replay = isReplayJob(job) ? job : null;
  const sending = job.type === "resubmit" ? job.progress : replay?.progress;
  const toSource = settling?.toSource;
  const waitingFor = sending?.waitingFor ?? (toSource?.watching ? settling?.hindrance : undefined);
  return {
    id: publicId("job", job.id),
    type: publicJobType(job.type),
    state,
    reason,
    queue: (await queueOrNone(tx, job.queueId))?.name ?? null,
    causeId: job.causeId === null ? null : publicId("cause", job.causeId),
    total,
    moved,
    delivered: settling?.delivered ?? 0,
    failedAgain: (settling?.failedAgain ?? 0) - (toSource?.unsent ?? 0),
    skipped,
    ...(sending?.skippedAs && { skippedAs: { ...sending.skippedAs } }),
    ...(waitingFor && state === "running" && { waitingFor }),
    ...(replay?.progress.takenBack && { takenBack: replay.progress.takenBack }),
    ...(toSource && { toSource: { ...toSource } }),
    ...(settling?.notSent && { notSent: settling.notSent }),
    ...(replay?.plan.newKeys && { newKeys: true }),
    actor,
    startedAt: isoTime(job.startedAt),
    endedAt: isoTime(job.endedAt),
  };
}
