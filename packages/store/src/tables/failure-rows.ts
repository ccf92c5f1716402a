import type { Job, OverflowWhy, Reason } from "@respool/contracts";
import type { Flag, Json } from "./columns.ts";
import type { CopyRow } from "./message-rows.ts";

export interface FailureRow extends CopyRow {
  workspaceId: number;
  causeId: number | null;
  reason: Reason;
  error: string | null;
  failedAt: number;
  /** Where its days of retention start: when it failed, or was brought back from Overflow. */
  keptFrom: number;
}

/** An ordinary error and history belong to a failure's row, and no row counts towards a quota. */
export const UNCOUNTED_TEXT_BYTES = 1_024;

export interface OverflowRow extends Omit<CopyRow, "queueId"> {
  /** One of these two is set. */
  queueId: number | null;
  subscriber: string | null;
  workspaceId: number;
  why: OverflowWhy;
  at: number;
  /** These six are kept from a failure, which it goes on being. */
  causeId: number | null;
  reason: Reason | null;
  error: string | null;
  failedAt: number | null;
  keptFrom: number | null;
  failureMark: number | null;
}

export interface CauseRow {
  id: number;
  workspaceId: number;
  queueId: number;
  fingerprint: string;
  reason: Reason;
  template: string;
  mixed: Flag;
  sampleError: string | null;
  count: number;
  overflow: number;
  firstAt: number;
  lastAt: number;
  lastMark: number;
  cameBackAt: number | null;
  handover: Json | null;
  test: Json | null;
  jobId: number | null;
}

export interface JobRow {
  id: number;
  workspaceId: number;
  type: Job["type"];
  /** The queue that it fills, or takes from. Null if it has no single one. */
  queueId: number | null;
  causeId: number | null;
  /** The entry of the audit trail whose count grows with `moved`. */
  auditId: number;
  state: Job["state"];
  reason: string | null;
  actor: string;
  startedAt: number;
  /** Null also while a job that has stopped is still taking its messages back. */
  endedAt: number | null;
  plan: Json;
  progress: Json;
}

/** A message that went to a source's broker, and may come back. */
export interface SentRow {
  id: number;
  workspaceId: number;
  queueId: number;
  source: string;
  origin: string | null;
  /** Its copy, to which the row holds a reference. Null where there is none, and the row only knows a return. */
  messageId: number | null;
  size: number;
  mark: number;
  sentAt: number;
  jobId: number | null;
  causeId: number | null;
  /** 1 until its test or job has heard what became of it. */
  watched: 0 | 1;
  /** Since when a consumer had it, once its watch has ended. */
  watchedFrom: number | null;
  /** When the row goes. */
  dueAt: number;
  /** The entry as it left, in JSON. */
  entry: string;
}

export interface SourceRow {
  id: number;
  workspaceId: number;
  name: string;
  settings: Json;
  status: Json;
  taken: number;
  lastTakenAt: number | null;
  /** How many queues it has made. */
  origins: number;
  cameBackLate: number;
  /** The longest that a message stayed away after it was taken, among those that outlasted their watch. */
  slowestReturnMs: number;
}
