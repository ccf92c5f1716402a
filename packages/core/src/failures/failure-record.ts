import type { CauseTest, Handover, Job, WatchHindrance } from "@respool/contracts";
import { type FailureRow, UNCOUNTED_TEXT_BYTES } from "@respool/store";
import type { Entry } from "../delivery/entry.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import type { MessageHead } from "../spool/message.ts";
import type { CauseKey } from "./cause-key.ts";

export interface FailureRecord extends FailureRow {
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
  job: Job | null;
  /** The test message while it waits, and the queue that it waits in. */
  testing: { entry: Entry; queue: QueueRecord } | null;
}

/** What an operator saw of a cause: its failures up to `mark`, of which there were `count`. */
export interface Through {
  mark: number;
  count: number;
}

/** What a failure adds to its message's size in the quotas. An error can be 64 KB for a message of one byte. */
export function failureTextBytes({ error, history }: Pick<FailureRecord, "error" | "history">): number {
  return Math.max(0, Buffer.byteLength(error ?? "") + Buffer.byteLength(history) - UNCOUNTED_TEXT_BYTES);
}
