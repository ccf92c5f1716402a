import type { QueueRecord } from "../queues/queue-record.ts";
import { type Entry, isReplayed } from "./entry.ts";

// Bad answers in a row mean an outage, or bad messages at the front of the queue. Only other messages can tell which.

/** Of the messages that were delivered, the one that was sent last. */
export interface LastDelivered extends Pick<Entry, "position" | "mark"> {
  sentAt: number;
}

export interface Search {
  /** How many have been picked from all over the queue, and the mark of the newest of them. */
  picks: number;
  newestMark: number;
  /** The position of the first that was delivered. Its neighbours go next. */
  foundAt: number | null;
  /** Those from the front that are in flight meanwhile. If one is delivered, the bad ones are behind us. */
  frontIds: number[];
  /** With room for one message only, the front and the neighbours take turns. */
  isFrontNext: boolean;
}

export const NEW_SEARCH: Search = { picks: 0, newestMark: 0, foundAt: null, frontIds: [], isFrontNext: true };

export function mayOvertake({ config }: QueueRecord): boolean {
  return !config.inOrder && config.partitions === 0;
}

/** The destination has taken a message from behind this one, so a bad answer to this one is its own fault. */
export function isOvertaken(entry: Entry, last: LastDelivered | undefined): boolean {
  // A replayed message is ahead of all others, but was not there when they were delivered.
  return last !== undefined && entry.position < last.position && entry.mark <= last.mark;
}

export function lastDeliveredAfter(
  last: LastDelivered | undefined,
  { position, mark }: Entry,
  sentAt: number,
): LastDelivered {
  const isEarlier = last && (sentAt < last.sentAt || (sentAt === last.sentAt && position < last.position));
  return isEarlier ? last : { position, mark, sentAt };
}

/** One that is delivered at a later try shows that the destination has recovered, and nothing about other messages. */
export function isFirstTry(entry: Entry): boolean {
  return entry.attempts === 0 && (entry.lease === 1 || isReplayed(entry));
}

/** How far along the queue pick number 1, 2, 3… lies: 1/2, 1/4, 3/4, 1/8, 5/8… */
export function fractionOfPick(pick: number): number {
  return pick === 0 ? 0 : ((pick % 2) + fractionOfPick(Math.floor(pick / 2))) / 2;
}
