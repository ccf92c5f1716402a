import type { Job } from "@respool/contracts";
import { publicId } from "../ids.ts";
import { isoTime } from "../time.ts";
import type { JobDetail } from "./job-record.ts";

export function jobView(job: JobDetail): Job {
  const { type, state, reason, queue, actor } = job;
  const { total, moved, delivered, failedAgain, skipped, skippedAs, waitingFor, notSent } = job.progress;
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
    failedAgain,
    skipped,
    ...(skippedAs && { skippedAs }),
    ...(waitingFor && state === "running" && { waitingFor }),
    ...(job.progress.takenBack && { takenBack: job.progress.takenBack }),
    ...(notSent && { notSent }),
    actor,
    startedAt: isoTime(job.startedAt),
    endedAt: isoTime(job.endedAt),
  };
}
