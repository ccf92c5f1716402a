import { type CauseTest, type Handover, kindOf, type Reason, type WatchHindrance } from "@respool/contracts";
import { FAILED_OF_KIND, type FailureRow, UNCOUNTED_TEXT_BYTES } from "@respool/store";
import type { Entry } from "../delivery/entry.ts";
import { packNumbers } from "../ids.ts";
import type { QueueRecord } from "../queues/queue-record.ts";

export interface FailureRecord extends FailureRow {
  /** Set on one that was read from Overflow. It is no column. */
  inOverflow?: true;
}

export interface Failing {
  entry: Entry;
  reason: Reason;
  error: string | null;
  /** What ended this attempt, where the failure is filed under an earlier error. */
  attemptError?: string | null;
}

export interface TestRecord {
  entryId: number;
  messageId: string;
  state: CauseTest["state"];
  error: string | null;
  grewBy: number;
  startedAt: number;
  endedAt: number | null;
  sentToSource?: true;
  newKeys?: true;
  hindrance?: WatchHindrance;
  unsent?: true;
  cameBackLate?: true;
}

/** What the failures of one cause share, within their queue. The reason settles the error class. */
export interface CauseKey {
  fingerprint: string;
  reason: Reason;
  template: string;
  mixed: boolean;
}

export interface CauseRecord extends CauseKey {
  id: number;
  queue: QueueRecord;
  sampleError: string | null;
  count: number;
  overflow: number;
  firstAt: number;
  lastAt: number;
  lastMark: number;
  cameBackAt: number | null;
  handover: (Omit<Handover, "changedAt"> & { changedAt: number }) | null;
  test: TestRecord | null;
  jobId: number | null;
}

/** What an operator saw of a cause: its failures up to `mark`, of which there were `count`. */
export interface Through {
  mark: number;
  count: number;
}

export interface Reach {
  /** Takes in the failures that are in Overflow. */
  includeOverflow?: boolean;
}

/** What a search asks for. A job keeps it in its plan. */
export interface SearchFilter extends Reach {
  causeId: number | null;
  queue: string | null;
  /** In lower case. Every failure contains the empty text. */
  text: string;
  /** A job of the first stored format lacks it, and must take no more than its search counted: the text as it is stored. */
  asShown?: true;
  /** One that the cause's template takes out of the error. */
  value: { text: string; template: string } | null;
  from: number | null;
  before: number | null;
}

/** What a failure adds to its message's size in the quotas. An error can be 64 KB for a message of one byte. */
export function failureTextBytes({ error, history }: Pick<FailureRecord, "error" | "history">): number {
  return Math.max(0, Buffer.byteLength(error ?? "") + Buffer.byteLength(history) - UNCOUNTED_TEXT_BYTES);
}

/** For each failure that comes or goes (G9). */
export function countFailure(
  { counts, workspace }: QueueRecord,
  failure: Pick<FailureRecord, "reason" | "size" | "error" | "history">,
  sign: 1 | -1,
): void {
  const textBytes = failureTextBytes(failure);
  workspace.counts.bytes += sign * textBytes;
  counts.failed += sign;
  counts.failedBytes += sign * (failure.size + textBytes);
  counts[FAILED_OF_KIND[kindOf(failure.reason)]] += sign;
}

export function revisionOf({ mark }: FailureRecord): string {
  return packNumbers([mark]);
}

export function sizeOf({ count, overflow }: CauseRecord, { includeOverflow }: Reach): number {
  return includeOverflow ? count + overflow : count;
}

/** For a failure that was away, and has not failed anew: the cause's last time and its test stay as they are. */
export function rejoinCause(cause: CauseRecord, failure: FailureRecord): void {
  if (cause.count === 0) cause.queue.counts.causes += 1;
  cause.count += 1;
  cause.firstAt = Math.min(cause.firstAt || Infinity, failure.failedAt);
  cause.lastMark = failure.mark;
}

/** How the audit trail names a cause, so that the entry still makes sense when the cause is forgotten. */
export function auditTarget(cause: CauseRecord): string {
  return `${cause.queue.name}: ${cause.template}`;
}
