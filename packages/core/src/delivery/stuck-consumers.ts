import type { QueueRecord } from "../queues/queue-record.ts";
import { runOf } from "./suspicion.ts";

/** A consumer that has stopped coming back is not crashing: nobody is reading. */
const CRASHING_FOR_MS = 900_000;

/** How long a message at which consumers hang lets the others pass. */
export function asideMs({ inOrder, partitions, consumerTimeoutMs }: QueueRecord["config"]): number {
  return inOrder || partitions > 0 ? 0 : consumerTimeoutMs;
}

/** Since when its consumers have lost one message after another, and acknowledged none. */
export function outageSince(queue: QueueRecord): number | null {
  const run = runOf(queue);
  return run?.entryId === null && queue.counts.waiting + queue.counts.inFlight > 0 ? run.since : null;
}

export function crashingSince(queue: QueueRecord, now: number): number | null {
  return now - (queue.losses?.run?.lastAt ?? 0) < CRASHING_FOR_MS ? outageSince(queue) : null;
}
