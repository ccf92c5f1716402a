import { crc32 } from "node:zlib";
import { type CopyRow, ENTRY_STATE, type EntryRow } from "@respool/store";
import { deadlineAt, lifetimeIn } from "../expiry/lifetime.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { runningTime } from "../workspaces/workspace-record.ts";

/** One queue's copy of a message. It keeps its id as it moves between queue, failures and Overflow. */
export type Copy = CopyRow;

/** A copy that is in its queue. */
export type Entry = EntryRow;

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
