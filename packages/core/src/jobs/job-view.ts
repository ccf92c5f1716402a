import type { Job } from "@respool/contracts";
import { publicId } from "../ids.ts";
import { isoTime } from "../time.ts";
import type { JobDetail } from "./job-record.ts";

export function jobView(job: JobDetail): Job {
  const { type, state, reason, queue, actor } = job;
  const { total, moved, delivered, failedAgain, skipped, skippedAs, notSent, toSource } = job.progress;
  const waitingFor = job.progress.waitingFor ?? (toSource?.watching ? job.progress.hindrance : undefined);
  return {
    id: publicId("job", job.id),
    type,
    state,
    reason,
    queue,
    causeId: job.causeId === null ? null : publicId("cause", job.causeId),
    total,
    moved,
    delivered,
    failedAgain: failedAgain - (toSource?.unsent ?? 0),
    skipped,
    ...(skippedAs && { skippedAs }),
    ...(waitingFor && state === "running" && { waitingFor }),
    ...(job.progress.takenBack && { takenBack: job.progress.takenBack }),
    ...(toSource && { toSource }),
    ...(notSent && { notSent }),
    ...(job.plan.newKeys && { newKeys: true }),
    actor,
    startedAt: isoTime(job.startedAt),
    endedAt: isoTime(job.endedAt),
  };
}
