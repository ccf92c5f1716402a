import type { Job } from "@respool/contracts";
import { figure } from "../terminal/figures.ts";
import { HINDRANCE_WORDS, isHindrance } from "./watch-words.ts";

/** What each type is called, and what it does to a message. A replay's messages count once their fate is known. */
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

const STATES: Record<Job["state"], string> = {
  running: "is running",
  done: "is done",
  stopped: "stopped",
  cancelled: "was cancelled",
};

export function isReplay({ type }: Job): boolean {
  return WORDS[type].verb === "delivered";
}

export function doneOf(job: Job): number {
  return (
    (isReplay(job) ? job.delivered + job.failedAgain + (job.toSource?.unsent ?? 0) : job.moved) + job.skipped
  );
}

export function tallyOf(job: Job): string {
  const { watching = 0, unsent = 0, cameBackLate = 0 } = job.toSource ?? {};
  const unsettled =
    isReplay(job) && job.type !== "log-replay" ? job.moved + job.skipped - doneOf(job) - watching : 0;
  const verb = job.toSource ? "sent" : WORDS[job.type].verb;
  return [
    `${figure(isReplay(job) ? job.delivered : job.moved)} of ${figure(job.total)} ${verb}${job.toSource && job.type !== "log-replay" ? " and not come back" : ""}`,
    watching > 0 && `${figure(watching)} sent and still watched`,
    job.failedAgain > 0 &&
      `${figure(job.failedAgain)} failed again${cameBackLate > 0 ? ` (${figure(cameBackLate)} after their watch)` : ""}`,
    unsent > 0 && `${figure(unsent)} could not be sent`,
    job.skipped > 0 && `${figure(job.skipped)} skipped`,
    unsettled > 0 && `${figure(unsettled)} in the queue`,
    job.takenBack && `${figure(job.takenBack)} taken back`,
  ]
    .filter(Boolean)
    .join(", ");
}

export function hindranceOf({ waitingFor }: Job): string | null {
  return isHindrance(waitingFor?.what) ? `What was sent waits ${HINDRANCE_WORDS[waitingFor.what]}.` : null;
}

export function summaryOf(job: Job): string {
  const why = [job.reason && `Reason: ${job.reason}`, job.notSent, hindranceOf(job)]
    .filter(Boolean)
    .join(" ");
  const tally = job.state === "done" && job.total === 0 ? "there was nothing to do" : tallyOf(job);
  return `The ${WORDS[job.type].noun} ${job.id} ${STATES[job.state]}: ${tally}. ${why}`.trimEnd();
}
