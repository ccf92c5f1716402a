import { STEP_ROWS } from "@respool/store";
import type { QueueRecord } from "../queues/queue-record.ts";
import type { JobPlan, JobRecord } from "./job-record.ts";
import { MOST_UNSETTLED, roomInWindow } from "./replay-window.ts";

const PACED_STEPS_PER_SECOND = 10;
/** A log replay fills its window in parts of at least this, as a step has a cost of its own. */
const LEAST_TOP_UP = 100;
/** The jobs that follow their messages until these leave the queue. */
const SETTLING_TYPES: ReadonlySet<JobRecord["type"]> = new Set([
  "cause-replay",
  "search-replay",
  "log-replay",
]);

function pacedStepSize(perSecond: number): number {
  return Math.max(1, Math.floor(perSecond / PACED_STEPS_PER_SECOND));
}

export function paceMs({ perSecond }: JobPlan, moved: number): number {
  return perSecond === null ? 0 : Math.ceil((moved * 1_000) / perSecond);
}

/** How long a paced replay has yet to wait. A clock that was set back does not lengthen that. */
export function msUntilNextStep({ plan, progress }: JobRecord, now: number): number {
  const waitMs = progress.nextStepAt - now;
  return waitMs > paceMs(plan, pacedStepSize(plan.perSecond ?? 0)) ? 0 : Math.max(waitMs, 0);
}

/** How many failures a replay may move to `queue` in its next step. */
export function replayAllowance(job: JobRecord, queue: QueueRecord): number {
  const { plan, progress } = job;
  if (queue.workspace.settings.paused || progress.exhausted) return 0;
  const paced = plan.perSecond === null ? Infinity : pacedStepSize(plan.perSecond);
  return Math.max(Math.min(roomInWindow(job, queue), paced, STEP_ROWS), 0);
}

/** G12: a replay of failures that may send no more, and takes back what is not in flight. */
export function isHalted({ type, state }: JobRecord): boolean {
  return (
    (type === "cause-replay" || type === "search-replay") && (state === "stopped" || state === "cancelled")
  );
}

/** A log replay whose window is full, or that has read all, can do nothing until its messages settle. */
export function waitsForSettling({ type, progress }: JobRecord): boolean {
  return type === "log-replay" && (progress.exhausted || MOST_UNSETTLED - progress.unsettled < LEAST_TOP_UP);
}

/** How a running job ends, or null while it goes on. */
export function jobVerdict(
  job: JobRecord,
  queue: QueueRecord | null,
): Pick<JobRecord, "state" | "reason"> | null {
  const { exhausted, unsettled, failedAgain, filling } = job.progress;
  const done = { state: "done", reason: null } as const;
  if (!SETTLING_TYPES.has(job.type)) return exhausted ? done : null;
  if (queue?.deleted) return { state: "stopped", reason: "The queue was deleted." };
  if (job.type === "log-replay") return exhausted && unsettled === 0 ? done : null;
  if (job.plan.stopAfterFailures === 0) return exhausted ? done : null;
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
