import { JOB_SKIPS, type Job } from "@respool/contracts";
import { counted, formatCount } from "../ui/figures.ts";

const NOUNS: Partial<Record<Job["type"], string>> = {
  "cause-replay": "replay",
  "search-replay": "replay",
  resubmit: "resubmit",
  "bring-back": "move from Overflow",
};

const SKIPPED_AS: Record<(typeof JOB_SKIPS)[number], string> = {
  stale: "stale",
  "queue-gone": "without a queue",
  damaged: "damaged",
  "too-large": "larger than the queue’s limit",
  watched: "still watched",
  "origin-unknown": "naming no origin queue",
};

export function nounOf(job: Job): string {
  return NOUNS[job.type] ?? "discard";
}

function isReplay({ type }: Job): boolean {
  return type === "cause-replay" || type === "search-replay";
}

function skipsOf({ skipped, skippedAs = { stale: skipped } }: Job): string[] {
  return JOB_SKIPS.flatMap((skip) => {
    const count = skippedAs[skip];
    return count ? [`${formatCount(count)} skipped as ${SKIPPED_AS[skip]}`] : [];
  });
}

/** A replayed message counts once its fate is known, not when it is back in the queue. */
export function doneOf(job: Job): number {
  const done = isReplay(job) ? job.delivered + job.failedAgain + (job.toSource?.unsent ?? 0) : job.moved;
  return Math.min(done + job.skipped, job.total);
}

export function tallyOf(job: Job): string {
  const moved = `${formatCount(job.moved)} of ${counted(job.total, "message")}`;
  if (job.type === "bring-back") return `${moved} brought back.`;
  if (job.type === "resubmit") return `${[`${moved} resubmitted`, ...skipsOf(job)].join(", ")}.`;
  if (!isReplay(job)) return `${moved} discarded.`;
  const isToSource = job.toSource !== undefined;
  const { unsent = 0, cameBackLate = 0 } = job.toSource ?? {};
  const unsettled = job.moved - job.delivered - job.failedAgain - unsent;
  const parts = [
    `${formatCount(job.delivered)} of ${formatCount(job.total)} ${isToSource ? "sent and not come back" : "delivered"}`,
    job.failedAgain > 0 &&
      `${formatCount(job.failedAgain)} failed again${cameBackLate > 0 ? ` (${formatCount(cameBackLate)} after their watch)` : ""}`,
    unsent > 0 && `${formatCount(unsent)} could not be sent`,
    ...skipsOf(job),
    unsettled > 0 &&
      `${formatCount(unsettled)} ${isToSource ? "being sent or watched" : "sent back to the queue"}`,
    job.takenBack && `${formatCount(job.takenBack)} taken back`,
  ];
  return `${parts.filter(Boolean).join(", ")}.`;
}

const STATE_WORDS: Record<Job["state"], string> = {
  running: "is running",
  done: "finished",
  stopped: "stopped",
  cancelled: "was cancelled",
};

export function headlineOf(job: Job): string {
  return `The ${nounOf(job)} ${STATE_WORDS[job.state]}`;
}

/** What to announce. It changes only at each quarter and at the end. */
export function milestoneOf(job: Job): string {
  const subject = `The ${nounOf(job)}${job.queue === null ? "" : ` for ${job.queue}`}`;
  if (job.state !== "running") return `${subject} ${STATE_WORDS[job.state]}.`;
  const quarter = Math.min(3, Math.floor((4 * doneOf(job)) / Math.max(job.total, 1)));
  return quarter === 0 ? `${subject} has started.` : `${subject} is ${quarter * 25}% done.`;
}
