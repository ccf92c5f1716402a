import type { Job, OverflowFilter, OverflowWhy, Refusal } from "@respool/contracts";
import type { OverflowRow, Progress } from "@respool/store";
import type { Act } from "../act.ts";
import type { Through } from "../failures/failure-record.ts";
import type { ReplayOptions, Skipped } from "../failures/failure-store.ts";
import type { JobRecord } from "../jobs/job-record.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import type { Stamp } from "../spool/admission.ts";
import type { CheckedMessage, MessageHead, Publication } from "../spool/message.ts";

export type OverflowRecord = OverflowRow;

/** A message that a direct subscriber was too slow for. */
export interface Spilled {
  publication: Publication;
  confirm: Stamp;
  subscriber: string;
}

export interface OverflowWithMessage<Content = MessageHead> {
  record: OverflowRecord;
  queue: QueueRecord | null;
  message: Content;
}

/** The counters of one queue, or of the direct subscribers, for one reason. */
export interface OverflowGroup {
  queueId: number | null;
  queue: string | null;
  needsQueue: boolean;
  why: OverflowWhy;
  count: number;
  bytes: number;
  lastMark: number;
}

export interface OverflowCensus {
  groups: OverflowGroup[];
  /** With each message counted once, however many groups have a copy of it. */
  bytes: number;
  jobs: { job: JobRecord; view: Job }[];
}

export interface OverflowStore {
  /** What there is no room for is dropped, and recorded. */
  keep(workspaceId: number, spilled: readonly Spilled[], now: number): Promise<void>;
  /** Newest first. */
  list(
    workspaceId: number,
    filter: OverflowFilter,
    beforeMark: number | null,
    limit: number,
  ): Promise<OverflowWithMessage[]>;
  /** Oldest first, between two marks: as many as fit in `maxBytes`, and at least one. */
  listWhole(
    workspaceId: number,
    filter: OverflowFilter,
    range: { after: number; through: number; limit: number; maxBytes: number },
  ): Promise<OverflowWithMessage<CheckedMessage>[]>;
  census(workspaceId: number): Promise<OverflowCensus>;
  find(workspaceId: number, id: number): Promise<OverflowWithMessage | null>;
  body(workspaceId: number, id: number): Promise<Buffer | null>;

  resubmitSelection(
    workspaceId: number,
    ids: number[],
    options: ReplayOptions,
    act: Act,
  ): Promise<Skipped | Refusal>;
  discardSelection(workspaceId: number, ids: number[], act: Act): Promise<Skipped>;
  startResubmit(
    workspaceId: number,
    filter: OverflowFilter,
    seen: Through | null,
    options: ReplayOptions,
    act: Act,
  ): Promise<Job | Refusal>;
  startDiscard(
    workspaceId: number,
    filter: OverflowFilter,
    seen: Through,
    confirmCount: number | null,
    act: Act,
  ): Promise<Job | Refusal>;
  startBringBack(causeId: number, raiseLimitTo: number | null, act: Act): Promise<Job | Refusal>;

  /** Deletes what is past its workspace's days. A failure has its queue's instead. */
  retain(now: number): Promise<Progress>;
}
