import { isReplayingLog, messagesIn, type Queue } from "@respool/contracts";
import { counted } from "../../ui/figures.ts";

export type QueueType = Queue["type"];

export const NOUNS: Record<QueueType, string> = { queue: "queue", "topic-endpoint": "topic endpoint" };

/** `the queue orders`, `3 topic endpoints`. */
export function nameOfAll(queues: readonly Queue[]): string {
  const [first] = queues;
  const noun = NOUNS[first?.type ?? "queue"];
  return first && queues.length === 1 ? `the ${noun} ${first.name}` : counted(queues.length, noun);
}

export function heldBy(queues: readonly Queue[]): number {
  return queues.reduce((sum, queue) => sum + messagesIn(queue), 0);
}

export function isReplaying({ replay }: Queue): boolean {
  return isReplayingLog(replay);
}
