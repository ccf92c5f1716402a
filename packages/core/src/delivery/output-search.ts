import type { QueueRecord } from "../queues/queue-record.ts";
import type { LastDelivered, OutputHealth, Search, Sent } from "./delivery-state.ts";
import { type Entry, isReplayed } from "./entry.ts";
import type { OutputSettings } from "./output.ts";

// Bad answers in a row mean an outage, or bad messages at the front of the queue. Only other messages can tell which.

/** Fewer bad answers in a row are too common to disturb the order for. */
const LEAST_BEFORE_SEARCH = 8;

export const NEW_SEARCH: Search = { picks: 0, newestMark: 0, foundAt: null, frontIds: [], isFrontNext: true };

export function mayOvertake({ config }: QueueRecord): boolean {
  return !config.inOrder && config.partitions === 0;
}

export function needsSearch({ down, badAnswers }: OutputHealth, { downAfter }: OutputSettings): boolean {
  return down !== null || badAnswers >= Math.max(downAfter / 2, LEAST_BEFORE_SEARCH);
}

export function isSentBefore(one: Sent, other: Sent): boolean {
  return one.sentAt < other.sentAt || (one.sentAt === other.sentAt && one.position < other.position);
}

/** The destination has taken a message from behind this one, so a bad answer to this one is its own fault. */
export function isOvertaken(entry: Entry, last: LastDelivered | undefined): boolean {
  // A replayed message is ahead of all others, but was not there when they were delivered.
  return last !== undefined && entry.position < last.position && entry.mark <= last.mark;
}

/**
 * A search ends when the front is delivered too, and the last of its picks then says nothing about the messages that it
 * passed over. Were they counted as overtaken, an outage that returns would fail them all.
 */
export function isPastSearch({ search, lastDelivered }: OutputHealth, entry: Entry, sentAt: number): boolean {
  if (search || !lastDelivered) return false;
  return entry.attempts === 0 && sentAt > lastDelivered.sentAt && isOvertaken(entry, lastDelivered);
}

export function lastDeliveredAfter(
  last: LastDelivered | undefined,
  { position, mark }: Entry,
  sentAt: number,
): LastDelivered {
  const next = { position, mark, sentAt };
  return last && isSentBefore(next, last) ? last : next;
}

/** One that is delivered at a later try shows that the destination has recovered, and nothing about other messages. */
export function isFirstTry(entry: Entry): boolean {
  return entry.attempts === 0 && (entry.lease === 1 || isReplayed(entry));
}

/** How far along the queue pick number 1, 2, 3… lies: 1/2, 1/4, 3/4, 1/8, 5/8… */
export function fractionOfPick(pick: number): number {
  return pick === 0 ? 0 : ((pick % 2) + fractionOfPick(Math.floor(pick / 2))) / 2;
}
