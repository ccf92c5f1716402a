import type { Deletion } from "@respool/contracts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { DAY_MS, isoTime } from "../time.ts";

/** How long before failures are deleted for their age there is a warning. */
export const WARNING_MS = { week: 7 * DAY_MS, day: DAY_MS } as const;

/** A queue that has failures, in Overflow or not. */
export interface FailingQueue {
  queue: QueueRecord;
  firstDeletionAt: number;
}

/** Those failures of one cause, or of no cause, that are deleted within a week. */
export interface DueFailures {
  queueId: number;
  causeId: number | null;
  firstDeletionAt: number;
  withinWeek: number;
  withinDay: number;
}

export function keptMs({ config }: QueueRecord): number {
  return Math.round(config.failureRetention.days * DAY_MS);
}

export function deletionView({ config }: QueueRecord, due: readonly DueFailures[]): Deletion | null {
  if (due.length === 0) return null;
  return {
    firstAt: isoTime(Math.min(...due.map(({ firstDeletionAt }) => firstDeletionAt))),
    withinWeek: due.reduce((sum, { withinWeek }) => sum + withinWeek, 0),
    withinDay: due.reduce((sum, { withinDay }) => sum + withinDay, 0),
    days: config.failureRetention.days,
  };
}
