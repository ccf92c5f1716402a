import type { StuckConsumer } from "@respool/core";
import type { Progress } from "@respool/store";
import type { Context } from "../context.ts";

const MOST_NAMED = 10;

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
