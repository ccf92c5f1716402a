import type { Context } from "../context.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import type { Progress } from "../store.ts";
import { runOf } from "./suspicion.ts";

const MOST_NAMED = 10;
/** A consumer that has stopped coming back is not crashing: nobody is reading. */
const CRASHING_FOR_MS = 900_000;

/** One that holds messages, and has settled none for the queue's `ackTimeoutMs`. */
export interface StuckConsumer {
  /** The node that has its connection, or has seen it extend. */
  holder: string;
  name: string;
  held: number;
  since: number;
}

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

/** Disconnects this node's consumers that are past their time, and stores those that are stuck for all nodes to show. */
export function stuckWatch({
  dispatchers,
  extenders,
  store,
  nodes,
}: Context): (now: number) => Promise<Progress> {
  const stored = new Map<number, string>();
  return async (now) => {
    const found = new Map<number, StuckConsumer[]>([...stored.keys()].map((queueId) => [queueId, []]));
    let done = 0;
    const note = (queueId: number, stuck: Omit<StuckConsumer, "holder">[]): void => {
      if (stuck.length === 0) return;
      const all = [...(found.get(queueId) ?? []), ...stuck.map((one) => ({ holder: nodes.id, ...one }))];
      found.set(queueId, all.sort((a, b) => a.since - b.since).slice(0, MOST_NAMED));
    };
    for (const [queueId, dispatcher] of dispatchers) {
      done += dispatcher.expelOverdue(now);
      note(queueId, dispatcher.stuckReaders(now));
    }
    for (const [queueId, own] of extenders) {
      note(queueId, own.stuck(now));
      if (own.isEmpty) extenders.delete(queueId);
    }
    await Promise.all(
      [...found].map(async ([queueId, stuck]) => {
        const text = JSON.stringify(stuck);
        if (stored.get(queueId) === text) return;
        // If the write fails it may still have happened, so it must be made again.
        stored.set(queueId, "");
        await store.delivery.noteStuck(queueId, nodes.id, stuck);
        if (stuck.length > 0) stored.set(queueId, text);
        else stored.delete(queueId);
      }),
    );
    return { done, more: false };
  };
}
