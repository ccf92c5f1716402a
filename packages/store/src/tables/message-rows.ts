import type { Flag, Json } from "./columns.ts";

export interface MessageRow {
  id: number;
  /** How many entries, failures, Overflow rows and edits of it need it. */
  refs: number;
  /** The replay log needs it. */
  logged: Flag;
  /** The sender's. */
  ttlMs: number;
  /** What it counts for in quotas, as does each copy of it. Format 1 counted only the body. */
  size: number;
  publishedAt: number;
  checksum: number;
  sentToQueueId: number | null;
  /** Set on an edit: the message as it was published, to which this row holds a reference. */
  originalId: number | null;
  topic: string;
  contentType: string | null;
  headers: Json | null;
  properties: Json | null;
  /** The body is split, as a column is read whole: a preview must not cost ten megabytes. */
  bodyStart: Buffer;
  bodyRest: Buffer | null;
}

/** One queue's copy of a message. It keeps its id as it moves between queue, failures and Overflow. */
export interface CopyRow {
  id: number;
  queueId: number;
  messageId: number;
  /** The message's, and part of its public id. */
  publishedAt: number;
  /** All that its message stores, and not only the body. */
  size: number;
  enteredAt: number;
  lifetimeMs: number | null;
  deadlineAt: number | null;
  /** Picks its partition, in whatever queue it comes to. */
  keyHash: number | null;
  /** When it came to its present place, in a count that only grows. A `through` mark is one of these. */
  mark: number;
  /** Counts its claims. A receipt names one, so that of an earlier attempt settles nothing. */
  lease: number;
  /** Part of an output's idempotency key, changed where a receiver must not answer from its cache. */
  generation: number;
  /** See `timeline.ts`. */
  history: string;
}

/** A hidden entry waited before a log replay, and is kept until its replayed copy settles. */
export const ENTRY_STATE = { ready: 0, retrying: 1, inFlight: 2, hidden: 3 } as const;

export type EntryState = (typeof ENTRY_STATE)[keyof typeof ENTRY_STATE];

/** A copy that is in its queue. */
export interface EntryRow extends CopyRow {
  /** Delivery order: the message's id, plus `REPLAY_OFFSET` when it was replayed. */
  position: number;
  state: EntryState;
  partition: number | null;
  /** 1 while it leans on the replay log's reference to its message, which spares a replay two writes a body. */
  borrowed: 0 | 1;
  /** While retrying, when it may go again; in flight, when its lease lapses. */
  dueAt: number | null;
  /** Those spent. */
  attempts: number;
  /** When it entered, in the workspace's running time. */
  waitFrom: number;
  /** The process whose output or socket has it in flight. Null for a consumer's receipt, which outlives a restart. */
  holder: string | null;
  /** The job that replayed it, and the cause that it was replayed from. */
  jobId: number | null;
  fromCauseId: number | null;
  /** Set by a job that may have to take it back. See `taken-back.ts`, and `sent-row.ts` for a sent copy. */
  wasFailure: string | null;
  /** Set once a consumer has lost it. See `suspicion.ts`. */
  suspicion: string | null;
}

/** What a replay needs of a logged message, so that it reads no body. */
export interface LogRow {
  /** The message's own. The log is in the order of ids. */
  id: number;
  topic: string;
  sentToQueueId: number | null;
  size: number;
  publishedAt: number;
  loggedAt: number;
  ttlMs: number;
  keyHash: number | null;
}
