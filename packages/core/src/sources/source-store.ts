import type { Job, Refusal, SentResult, Source, WatchHindrance } from "@respool/contracts";
import type { Progress, SourceRow } from "@respool/store";
import type { Act } from "../act.ts";
import type { ReplayPlan } from "../jobs/job-record.ts";
import type { MessageHead } from "../spool/message.ts";
import { DAY_MS } from "../time.ts";
import type { RoomWanted } from "./drain-window.ts";
import type { SentScope } from "./sent-row.ts";
import type { DeadLetter, SourceSettings } from "./source-connector.ts";

/** A live message that was forwarded leaves no copy. If it comes back within this, it is known as the same one. */
export const SENT_REMEMBERED_MS: number = DAY_MS;

export type SourceStatus = Pick<Source["status"], "state" | "error" | "left">;

export interface SourceRecord extends Omit<SourceRow, "settings" | "status"> {
  settings: SourceSettings;
  status: SourceStatus & { since: number };
}

/** The messages that one of our queues has sent to one origin, and that are still watched. */
export interface WatchedOrigin {
  workspaceId: number;
  queueId: number;
  source: string;
  origin: string | null;
  lastMark: number;
  lastSentAt: number;
}

/** Ends the watch on the messages up to a mark, which a consumer has had since `from`. */
export interface WatchEnd {
  through: number;
  from: number;
}

export interface SentRecord {
  id: number;
  mark: number;
  queue: string;
  source: string;
  origin: string | null;
  causeId: number | null;
  jobId: number | null;
  sentAt: number;
  keptUntil: number | null;
  message: MessageHead;
}

export interface SentTotals {
  total: number;
  bytes: number;
  lastMark: number;
}

/** `next` is the mark at which the rest begins. */
export type SentStep = Omit<SentResult, "nextCursor"> & { next: number | null };

export interface SourceStore {
  /** By name. Without a workspace, those of all. */
  all(workspaceId?: number): Promise<SourceRecord[]>;
  save(
    workspaceId: number,
    name: string,
    change: (current: SourceSettings | null, count: number) => SourceSettings,
    act: Act,
  ): Promise<{ created: boolean }>;
  delete(id: number, act: Act): Promise<void>;
  setStatus(id: number, status: SourceStatus, now: number): Promise<void>;
  /** The bytes that the spool and the disk both have room for, up to `mostBytes`. Refuses below `leastBytes`. */
  room(id: number, wanted: RoomWanted): Promise<number | Refusal>;
  /**
   * Files as failures the first letters that there is room for, and says how many. Refuses if that is none.
   * With `pastLimits`, neither the quota nor the disk's reserve stops them.
   */
  take(
    id: number,
    letters: readonly DeadLetter[],
    now: number,
    how: { pastLimits: boolean },
  ): Promise<number | Refusal>;
  watched(): Promise<WatchedOrigin[]>;
  /** Tells the tests and jobs of these messages what they wait for. Null is only a return. */
  noteHindrance(watched: WatchedOrigin, hindrance: WatchHindrance | null): Promise<void>;
  /** Counts them as delivered, and starts the days of their copies. */
  endWatches(watched: WatchedOrigin, end: WatchEnd, now: number): Promise<Progress>;
  forgetSent(now: number): Promise<Progress>;
  /** Newest first, from the mark `before` down. The totals are those of the whole scope. */
  listSent(
    scope: SentScope,
    before: number | null,
    limit: number,
  ): Promise<SentTotals & { rows: SentRecord[] }>;
  sentBody(workspaceId: number, id: number): Promise<Buffer | null>;
  sendAgain(scope: SentScope, deliverStale: boolean, act: Act): Promise<SentStep | Refusal>;
  startSendingAgain(scope: SentScope, how: ReplayPlan, act: Act): Promise<Job | Refusal>;
  discardSent(scope: SentScope, confirmCount: number | null, act: Act): Promise<SentStep | Refusal>;
}
