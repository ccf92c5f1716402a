import type { Job } from "@respool/contracts";
import type { JobRow } from "@respool/store";
import type { Reach, SearchFilter } from "../failures/failure-record.ts";
import type { OverflowScope } from "../overflow/overflow-record.ts";
import type { SentScope } from "../sources/sent-record.ts";

/** What every job counts. */
interface JobProgress {
  total: number;
  moved: number;
  skipped: number;
  /** Nothing more is left to move. */
  exhausted: boolean;
  /** The place of the last row that the job looked at. */
  after: number[] | null;
}

/** Of a job that follows its messages until they leave the queue. */
interface SettlingProgress extends JobProgress, Pick<Job, "toSource" | "notSent"> {
  /** Moved to the queue, and still there. */
  unsettled: number;
  delivered: number;
  /** With `toSource.unsent`, which stop a job just the same. */
  failedAgain: number;
  /** Why its messages in another broker are still watched. */
  hindrance?: Job["waitingFor"];
}

/** What a replay has learnt of the queue that it fills. */
export interface ReplayWindow {
  /** The deliveries that widen it. */
  proven: number;
  /** How many of the first deliveries were timed, and how long they took together. */
  timed: number;
  timedMs: number;
  /** Messages whose first attempt has failed since the last delivery. */
  badInARow: number;
}

interface ReplayProgress extends SettlingProgress, Pick<Job, "skippedAs" | "waitingFor" | "takenBack"> {
  /** When a paced replay may move more. */
  nextStepAt: number;
  /** Set once it has sent some. */
  window?: ReplayWindow;
  /** While it is in doubt: how many of its messages it has put off. */
  putOff?: number;
  /** For a replay into several queues: the one that it fills now, and `failedAgain` when it began on it. */
  filling?: { queueId: number; inOrder: boolean; failedBefore: number };
}

/** Its `after` is the next queue's id, and how many before it wait. */
interface ResubmitProgress extends JobProgress, Pick<Job, "skippedAs" | "waitingFor"> {
  /** By queue id: the mark up to which it has passed that queue's messages over. */
  skippedThrough?: Record<number, number>;
}

export interface ReplayPlan {
  deliverStale: boolean;
  newKeys?: boolean | undefined;
  perSecond: number | null;
  stopAfterFailures: number;
}

/** A null `toQueueId` is each message's own queue. */
type SearchPlan = { search: { filter: SearchFilter; toQueueId: number | null } };
type OverflowPlan = { overflow: OverflowScope & { toQueueId: number | null } };

type OnQueue = { queueId: number };
type OnCause = OnQueue & { causeId: number };

interface JobKinds {
  "cause-replay": OnCause & { plan: ReplayPlan & Reach; progress: ReplayProgress };
  "search-replay": { plan: ReplayPlan & SearchPlan; progress: ReplayProgress };
  /** Stored and shown as a `search-replay`. */
  "sent-replay": { plan: ReplayPlan & { sent: SentScope }; progress: ReplayProgress };
  /** It takes the messages whose id is above `afterId`. */
  "log-replay": OnQueue & { plan: { afterId: number; deliverStale: boolean }; progress: SettlingProgress };
  resubmit: { plan: OverflowPlan & { deliverStale: boolean }; progress: ResubmitProgress };
  discard: OnCause & { plan: Reach };
  "search-discard": { plan: SearchPlan };
  "overflow-discard": { plan: OverflowPlan };
  "bring-back": OnCause;
  purge: OnQueue;
  "apply-expiry": OnQueue;
  trim: unknown;
  import: unknown;
}

interface JobBase extends Omit<JobRow, "type" | "plan" | "progress"> {
  /** The job touches only copies whose mark is at most `through` (G7). */
  plan: { through: number };
  progress: JobProgress;
}

export type JobType = keyof JobKinds;
export type JobOf<Type extends JobType> = { [One in Type]: JobBase & { type: One } & JobKinds[One] }[Type];
export type JobRecord = JobOf<JobType>;

/** A replay that is paced, can stop itself, and then takes its messages back (G12). */
export type ReplayJob = JobOf<"cause-replay" | "search-replay" | "sent-replay">;
/** A job that follows its messages until they leave the queue. */
export type SettlingJob = ReplayJob | JobOf<"log-replay">;

/** What a step answers: the time until the next one is due, or null if that takes a change. */
export type WaitMs = number | null;

export function isReplayJob(job: JobRecord): job is ReplayJob {
  return job.type === "cause-replay" || job.type === "search-replay" || job.type === "sent-replay";
}

export function isSettlingJob(job: JobRecord): job is SettlingJob {
  return job.type === "log-replay" || isReplayJob(job);
}

/** G12: a replay that may send no more, and takes back what is not in flight. */
export function isHalted(job: JobRecord): job is ReplayJob & { state: "stopped" | "cancelled" } {
  return isReplayJob(job) && (job.state === "stopped" || job.state === "cancelled");
}

/** Of the messages that one replay has put into its queue. */
export const MOST_UNSETTLED = 1_000;
/** A log replay fills its window in parts of at least this, as a step has a cost of its own. */
const LEAST_TOP_UP = 100;

/** A log replay whose window is full, or that has read all, can do nothing until its messages settle. */
export function waitsForSettling({ type, progress }: JobRecord): boolean {
  return type === "log-replay" && (progress.exhausted || MOST_UNSETTLED - progress.unsettled < LEAST_TOP_UP);
}

export function publicJobType(type: JobType): Job["type"] {
  return type === "sent-replay" ? "search-replay" : type;
}

export function jobColumns({ type, plan, progress, ...row }: JobBase & { type: JobType }): JobRow {
  return {
    ...row,
    type: publicJobType(type),
    plan: JSON.stringify(plan),
    progress: JSON.stringify(progress),
  };
}

export function jobRecord(row: JobRow): JobRecord {
  const plan = JSON.parse(row.plan);
  const type = plan.sent ? "sent-replay" : row.type;
  return { ...row, type, plan, progress: JSON.parse(row.progress) } as JobRecord;
}
