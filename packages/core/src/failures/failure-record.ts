import type { CauseTest, Handover, Reason, WatchHindrance } from "@respool/contracts";
import type { Copy, Entry } from "../delivery/entry.ts";
import type { JobDetail } from "../jobs/job-record.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import type { MessageHead } from "../spool/message.ts";
import type { CauseKey } from "./cause-key.ts";

export interface FailureRecord extends Copy {
  workspaceId: number;
  causeId: number | null;
  reason: Reason;
  error: string | null;
  failedAt: number;
  /** Where its days of retention start: when it failed, or was brought back from Overflow. */
  keptFrom: number;
  /** Set on one that was read from Overflow. It is no column. */
  inOverflow?: true;
}

export interface FailureWithMessage<Message = MessageHead> {
  failure: FailureRecord;
  queue: QueueRecord;
  message: Message;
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

export interface CauseDetail extends CauseRecord {
  job: JobDetail | null;
  /** The test message while it waits, and the queue that it waits in. */
  testing: { entry: Entry; queue: QueueRecord } | null;
}

/** What an operator saw of a cause: its failures up to `mark`, of which there were `count`. */
export interface Through {
  mark: number;
  count: number;
}

/** An ordinary error and history belong to a failure's row, and no row counts towards a quota. */
export const UNCOUNTED_TEXT_BYTES = 1_024;

/** What a failure adds to its message's size in the quotas. An error can be 64 KB for a message of one byte. */
export function failureTextBytes({ error, history }: Pick<FailureRecord, "error" | "history">): number {
  return Math.max(0, Buffer.byteLength(error ?? "") + Buffer.byteLength(history) - UNCOUNTED_TEXT_BYTES);
}
