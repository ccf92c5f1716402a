import { STEP_ROWS } from "@respool/store";
import type { QueueRecord } from "../queues/queue-record.ts";
import { MOST_UNSETTLED, type ReplayJob, type ReplayPlan, type ReplayWindow } from "./job-record.ts";

/** Another broker's messages stay unsettled for a whole watch, so this is what goes in ten seconds. */
const MOST_WATCHED = 20_000;
/** An output's `concurrency` bounds what is in flight, so its window can grow tenfold in a round. */
const OUTPUT_GAIN = 9;
/** A consumer may take the whole window at once. */
const CONSUMER_GAIN = 3;
const WAIT_SLACK_MS = 100;
const PACED_STEPS_PER_SECOND = 10;

export function newWindow(): ReplayWindow {
  return { proven: 0, timed: 0, timedMs: 0, badInARow: 0 };
}

/** As many as would stop the job are waiting for a retry, and nothing has been delivered since. */
export function isInDoubt({ plan, progress }: ReplayJob): boolean {
  return plan.stopAfterFailures > 0 && (progress.window?.badInARow ?? 0) >= plan.stopAfterFailures;
}

/** How many more messages a replay may put into `queue`. Until some are delivered, only as many as would stop it. */
function roomInWindow(job: ReplayJob, { config, counts }: QueueRecord): number {
  const { failedAgain, unsettled, window, filling } = job.progress;
  const threshold = job.plan.stopAfterFailures;
  if (threshold === 0) return Infinity;
  if (config.inOrder) return 1 - unsettled;
  const proven = isInDoubt(job) ? 0 : (window?.proven ?? 0);
  const lead = Math.max(proven - (failedAgain - (filling?.failedBefore ?? 0)), 0);
  const size = threshold - failedAgain + lead * (config.output ? OUTPUT_GAIN : CONSUMER_GAIN);
  if (config.output?.type !== "source") return Math.min(size, MOST_UNSETTLED) - unsettled;
  return Math.min(Math.min(size, MOST_WATCHED) - unsettled, MOST_UNSETTLED - counts.replayed);
}

/**
 * A delivery widens the window, unless it took much longer than the first ones did. Then the window only lies in a
 * consumer's buffer: a wider one would be no faster, and could not be taken back.
 */
export function widen(job: ReplayJob, queue: QueueRecord, waitsMs: readonly number[]): void {
  const { window, filling } = job.progress;
  if (!window || (filling?.queueId ?? job.queueId) !== queue.id) return;
  for (const waitMs of waitsMs) {
    if (window.timed < Math.min(job.plan.stopAfterFailures, MOST_UNSETTLED)) {
      window.timed += 1;
      window.timedMs += waitMs;
    }
    const usualMs = window.timedMs / window.timed;
    if (queue.config.output || waitMs <= 2 * usualMs + WAIT_SLACK_MS) window.proven += 1;
  }
}

function pacedStepSize(perSecond: number): number {
  return Math.max(1, Math.floor(perSecond / PACED_STEPS_PER_SECOND));
}

function paceMs({ perSecond }: ReplayPlan, moved: number): number {
  return perSecond === null ? 0 : Math.ceil((moved * 1_000) / perSecond);
}

/** How long a paced replay has yet to wait. A clock that was set back does not lengthen that. */
export function msUntilNextStep({ plan, progress }: ReplayJob, now: number): number {
  const waitMs = progress.nextStepAt - now;
  return waitMs > paceMs(plan, pacedStepSize(plan.perSecond ?? 0)) ? 0 : Math.max(waitMs, 0);
}

/** How many failures a replay may move to `queue` in its next step. */
export function replayAllowance(job: ReplayJob, queue: QueueRecord): number {
  const { plan, progress } = job;
  if (queue.workspace.settings.paused || progress.exhausted) return 0;
  const paced = plan.perSecond === null ? Infinity : pacedStepSize(plan.perSecond);
  return Math.max(Math.min(roomInWindow(job, queue), paced, STEP_ROWS), 0);
}

export function noteReplayed({ plan, progress }: ReplayJob, count: number, now: number): void {
  progress.window ??= newWindow();
  progress.unsettled += count;
  progress.nextStepAt = now + paceMs(plan, count);
}
