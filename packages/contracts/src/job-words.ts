import type { Job } from "./job.ts";
import { JOB_SKIPS } from "./reasons.ts";
import type { WatchHindrance } from "./watch.ts";

/** What each type is called, and what it does to a message. */
const WORDS: Record<Job["type"], { noun: string; verb: string }> = {
  "cause-replay": { noun: "replay", verb: "delivered" },
  "search-replay": { noun: "replay", verb: "delivered" },
  "log-replay": { noun: "log replay", verb: "delivered" },
  discard: { noun: "discard", verb: "discarded" },
  "search-discard": { noun: "discard", verb: "discarded" },
  "overflow-discard": { noun: "discard", verb: "discarded" },
  purge: { noun: "purge", verb: "purged" },
  trim: { noun: "trim", verb: "trimmed" },
  import: { noun: "import", verb: "imported" },
  "apply-expiry": { noun: "change of expiry", verb: "changed" },
  resubmit: { noun: "resubmit", verb: "resubmitted" },
  "bring-back": { noun: "move from Overflow", verb: "brought back" },
};

const STATE_WORDS: Record<Job["state"], string> = {
  running: "is running",
  done: "finished",
  stopped: "stopped",
  cancelled: "was cancelled",
};

const SKIPPED_AS: Record<(typeof JOB_SKIPS)[number], string> = {
  stale: "stale",
  "queue-gone": "without a queue",
  damaged: "damaged",
  "too-large": "larger than the queue’s limit",
  watched: "still watched",
  "origin-unknown": "naming no origin queue",
};

/** Each completes "It is waiting …". */
export const HINDRANCE_WORDS: Record<WatchHindrance, string> = {
  "origin-consumer": "for a consumer: the queue in the other broker has none",
  "origin-backlog": "for the other broker’s consumers to get that far",
  "origin-hidden": "for the other broker to show the queue: Respool’s user may need the right to read it",
  "draining-off": "for draining to be turned on: until then no return can be seen",
  "source-down": "for the source, which is not connected: until then no return can be seen",
  "source-room":
    "for room in the spool, as no return can be seen without it: raise the quota, or discard sent copies",
  "source-backlog": "for the dead-letter queue to be drained, as a return may be in it",
};

export function jobHindrance({ waitingFor }: Job): string | undefined {
  return Object.entries(HINDRANCE_WORDS).find(([what]) => what === waitingFor?.what)?.[1];
}

export function jobNoun({ type }: Job): string {
  return WORDS[type].noun;
}

export function isReplayJob({ type }: Job): boolean {
  return WORDS[type].verb === "delivered";
}

/** How many of its messages it is done with. A replayed one counts once its outcome is known, not when it is in the queue. */
export function jobProgress(job: Job): number {
  const done = isReplayJob(job) ? job.delivered + job.failedAgain + (job.toSource?.unsent ?? 0) : job.moved;
  return Math.min(done + job.skipped, job.total);
}

function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function listed(...parts: (string | false)[]): string {
  return parts.filter(Boolean).join(", ");
}

function ifAny(count: number | undefined, words: string): string {
  return count ? `${formatCount(count)} ${words}` : "";
}

function failuresOf({ failedAgain, toSource }: Job): string {
  const late = ifAny(toSource?.cameBackLate, "after their watch");
  return listed(
    ifAny(failedAgain, late ? `failed again (${late})` : "failed again"),
    ifAny(toSource?.unsent, "could not be sent"),
  );
}

function skipsOf({ skipped, skippedAs = { stale: skipped } }: Job): string {
  return listed(...JOB_SKIPS.map((skip) => ifAny(skippedAs[skip], `skipped as ${SKIPPED_AS[skip]}`)));
}

function unsettledOf({ moved, delivered, failedAgain, toSource }: Job): number {
  return Math.max(moved - delivered - failedAgain - (toSource?.unsent ?? 0), 0);
}

/** What has become of its messages, as a sentence. */
export function jobTally(job: Job): string {
  if (!isReplayJob(job)) {
    const moved = `${formatCount(job.moved)} of ${counted(job.total, "message")} ${WORDS[job.type].verb}`;
    return `${listed(moved, job.type === "resubmit" && skipsOf(job))}.`;
  }
  return `${listed(
    `${formatCount(job.delivered)} of ${formatCount(job.total)} ${job.toSource ? "sent and not come back" : "delivered"}`,
    failuresOf(job),
    skipsOf(job),
    ifAny(unsettledOf(job), job.toSource ? "being sent or watched" : "sent back to the queue"),
    ifAny(job.takenBack, "taken back"),
  )}.`;
}

/** The same in fewer words, for a line of a terminal. */
export function shortJobTally(job: Job): string {
  const isOfFailures = isReplayJob(job) && job.type !== "log-replay";
  const watching = job.toSource?.watching ?? 0;
  const verb = job.toSource ? `sent${isOfFailures ? " and not come back" : ""}` : WORDS[job.type].verb;
  return listed(
    `${formatCount(isReplayJob(job) ? job.delivered : job.moved)} of ${formatCount(job.total)} ${verb}`,
    ifAny(watching, "sent and still watched"),
    failuresOf(job),
    ifAny(job.skipped, "skipped"),
    isOfFailures && ifAny(Math.max(unsettledOf(job) - watching, 0), "in the queue"),
    ifAny(job.takenBack, "taken back"),
  );
}

export function jobHoldUp(job: Job): string | undefined {
  const hindrance = jobHindrance(job);
  return hindrance && `What was sent waits ${hindrance}.`;
}

/** All about a job in one line, for a terminal. */
export function jobSummary(job: Job): string {
  const why = [job.reason && `Reason: ${job.reason}`, job.notSent, jobHoldUp(job)].filter(Boolean).join(" ");
  const state = job.state === "done" ? "is done" : STATE_WORDS[job.state];
  const tally = job.state === "done" && job.total === 0 ? "there was nothing to do" : shortJobTally(job);
  return `The ${jobNoun(job)} ${job.id} ${state}: ${tally}. ${why}`.trimEnd();
}

export function jobHeadline(job: Job): string {
  return `The ${jobNoun(job)} ${STATE_WORDS[job.state]}`;
}

/** What a screen reader announces. It changes only at each quarter and at the end. */
export function jobMilestone(job: Job): string {
  const subject = `The ${jobNoun(job)}${job.queue === null ? "" : ` for ${job.queue}`}`;
  if (job.state !== "running") return `${subject} ${STATE_WORDS[job.state]}.`;
  const quarter = Math.min(3, Math.floor((4 * jobProgress(job)) / Math.max(job.total, 1)));
  return quarter === 0 ? `${subject} has started.` : `${subject} is ${quarter * 25}% done.`;
}

const QUEUE_JOB_WORDS = {
  purge: { subject: "The purge of", moved: "deleted" },
  "apply-expiry": { subject: "Applying the expiry to", moved: "given a new deadline" },
};

/** The types that an operator starts on several queues at once. */
export type QueueJobType = keyof typeof QUEUE_JOB_WORDS;

/** Several jobs of one type, told as one. */
export function queueJobsReport(
  type: QueueJobType,
  jobs: readonly Job[],
): { state: Job["state"]; headline: string; tally: string; done: number; total: number } {
  const states = ["running", "stopped", "cancelled"] as const;
  const state = states.find((one) => jobs.some((job) => job.state === one)) ?? "done";
  const names = [...new Set(jobs.map(({ queue }) => queue))];
  const done = jobs.reduce((sum, { moved }) => sum + moved, 0);
  const total = jobs.reduce((sum, job) => sum + job.total, 0);
  const reasons = new Set(jobs.flatMap(({ reason }) => reason ?? []));
  const amount =
    state === "done" ? counted(done, "message") : `${formatCount(done)} of ${counted(total, "message")}`;
  const { subject, moved } = QUEUE_JOB_WORDS[type];
  return {
    state,
    headline: `${subject} ${names.length === 1 ? names[0] : counted(names.length, "queue")} ${STATE_WORDS[state]}.`,
    tally: [`${amount} ${moved}.`, ...reasons].join(" "),
    done,
    total,
  };
}
