import type { Job } from "@respool/contracts";
import type { JobRow } from "@respool/store";
import type { SearchFilter } from "../failures/search-filter.ts";
import type { OverflowPlan } from "../overflow/overflow-store.ts";
import type { SentScope } from "../sources/source-store.ts";
import type { ReplayWindow } from "./replay-window.ts";

export interface SearchPlan {
  filter: SearchFilter;
  /** Null is each failure's own queue. */
  toQueueId: number | null;
}

export interface JobPlan {
  /** The job touches only copies whose mark is at most this (G7). */
  through: number;
  /** For a log replay: it takes the messages whose id is above this. */
  afterId: number;
  deliverStale: boolean;
  /** For a cause's replay or discard. */
  includeOverflow?: boolean;
  newKeys?: boolean | undefined;
  perSecond: number | null;
  stopAfterFailures: number;
  /** For a resubmit or a discard from Overflow. */
  overflow?: OverflowPlan;
  /** For a replay or a discard of all that a search found. */
  search?: SearchPlan;
  /** For a replay of sent copies. */
  sent?: SentScope;
}

export interface JobProgress
  extends Pick<Job, "skippedAs" | "waitingFor" | "notSent" | "takenBack" | "toSource"> {
  /** Why its messages in another broker are still watched. */
  hindrance?: Job["waitingFor"];
  /** The place of the last row that the job looked at. For a resubmit: the next queue's id, and how many before it wait. */
  after: number[] | null;
  /** For a resubmit, by queue id: the mark up to which it has passed that queue's messages over. */
  skippedThrough?: Record<number, number>;
  /** For a search's replay: the queue that it fills now, and `failedAgain` when it began on it. */
  filling?: { queueId: number; inOrder: boolean; failedBefore: number };
  /** For a replay of failures, once it has sent some. */
  window?: ReplayWindow;
  /** While it is in doubt: how many of its messages it has put off. */
  putOff?: number;
  /** Nothing more is left to move. */
  exhausted: boolean;
  /** Moved to the queue, and still there. */
  unsettled: number;
  /** When a paced replay may move more. */
  nextStepAt: number;
  total: number;
  moved: number;
  delivered: number;
  /** With `toSource.unsent`, which stop a job just the same. */
  failedAgain: number;
  skipped: number;
}

export interface JobRecord extends Omit<JobRow, "plan" | "progress"> {
  plan: JobPlan;
  progress: JobProgress;
}

export interface JobDetail extends JobRecord {
  queue: string | null;
}
