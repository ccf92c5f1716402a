import { crc32 } from "node:zlib";
import { type Clocks, deadlineAt } from "../expiry/deadline.ts";
import { lifetimeIn } from "../expiry/lifetime.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { runningTime } from "../workspaces/workspace-record.ts";

/** One queue's copy of a message. It keeps its id as it moves between queue, failures and Overflow. */
export interface Copy extends Clocks {
  id: number;
  queueId: number;
  messageId: number;
  /** The message's, and part of its public id. */
  publishedAt: number;
  /** All that its message stores, and not only the body. */
  size: number;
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
export interface Entry extends Copy {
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

/** Puts replayed messages ahead of live ones, and keeps them in publish order among themselves. */
export const REPLAY_OFFSET = -(2 ** 52);

export function isReplayed(entry: Pick<Entry, "position">): boolean {
  return entry.position < 0;
}

export function keyHashOf(partitionKey: string | undefined): number | null {
  return partitionKey === undefined ? null : crc32(partitionKey);
}

export function newCopy(
  id: number,
  message: { id: number; publishedAt: number; size: number; ttlMs: number; keyHash: number | null },
  queue: QueueRecord,
  now: number,
): Copy {
  const lifetime = lifetimeIn(queue, message.ttlMs);
  return {
    id,
    queueId: queue.id,
    messageId: message.id,
    publishedAt: message.publishedAt,
    size: message.size,
    enteredAt: now,
    lifetimeMs: lifetime,
    deadlineAt: deadlineAt({ enteredAt: now, lifetimeMs: lifetime }, queue.config.freshnessMs),
    keyHash: message.keyHash,
    mark: id,
    lease: 0,
    generation: 0,
    history: "",
  };
}

/** Drops the fields of an entry or a failure that belong to the place it leaves. */
export function copyOf(from: Copy): Copy {
  return {
    id: from.id,
    queueId: from.queueId,
    messageId: from.messageId,
    publishedAt: from.publishedAt,
    size: from.size,
    enteredAt: from.enteredAt,
    lifetimeMs: from.lifetimeMs,
    deadlineAt: from.deadlineAt,
    keyHash: from.keyHash,
    mark: from.mark,
    lease: from.lease,
    generation: from.generation,
    history: from.history,
  };
}

export function newEntry(
  copy: Copy,
  queue: QueueRecord,
  replay: Pick<Entry, "jobId" | "fromCauseId"> | null = null,
): Entry {
  const { partitions } = queue.config;
  return {
    id: copy.id,
    queueId: copy.queueId,
    messageId: copy.messageId,
    size: copy.size,
    publishedAt: copy.publishedAt,
    enteredAt: copy.enteredAt,
    lifetimeMs: copy.lifetimeMs,
    deadlineAt: copy.deadlineAt,
    keyHash: copy.keyHash,
    mark: copy.mark,
    lease: copy.lease,
    generation: copy.generation,
    history: copy.history,
    position: copy.messageId + (replay ? REPLAY_OFFSET : 0),
    state: ENTRY_STATE.ready,
    // Messages without a key have no order to keep, and are spread out.
    partition: partitions === 0 ? null : (copy.keyHash ?? crc32(String(copy.messageId))) % partitions,
    borrowed: 0,
    dueAt: null,
    attempts: 0,
    waitFrom: runningTime(queue.workspace, copy.enteredAt),
    holder: null,
    jobId: replay?.jobId ?? null,
    fromCauseId: replay?.fromCauseId ?? null,
    wasFailure: null,
    suspicion: null,
  };
}
