import { MB, Refusal } from "@respool/contracts";
import { STEP_ROWS } from "@respool/store";
import { invalid } from "../refusal.ts";
import type { QueueDefinition, QueueRecord } from "./queue-record.ts";

const NEARLY_FULL = 0.8;

/** What counts towards a queue's limits: all that is in it, but for what a replay brought. */
export function usage({ counts }: QueueRecord): { messages: number; bytes: number } {
  return {
    messages: counts.waiting + counts.inFlight + counts.hidden - counts.replayed,
    bytes: counts.bytes - counts.replayedBytes,
  };
}

export function isNearlyFull(queue: QueueRecord): boolean {
  const { messages, bytes } = usage(queue);
  const { maxMessages, maxSpoolMb } = queue.config;
  return (
    messages > 0 &&
    (messages >= NEARLY_FULL * (maxMessages ?? Infinity) || bytes >= NEARLY_FULL * maxSpoolMb * MB)
  );
}

export function isUnread({ config, counts }: QueueRecord, consumers: number): boolean {
  return counts.waiting > 0 && config.outgoing && !config.output && consumers === 0;
}

export function validateDefinition(
  queue: QueueRecord | null,
  { config, subscriptions }: QueueDefinition,
): Refusal | null {
  if (config.type === "topic-endpoint" && subscriptions.length > 1) {
    return invalid("subscriptions", "must be a single one for a topic endpoint");
  }
  if (!queue || queue.config.partitions === config.partitions) return null;
  const { waiting, inFlight, hidden } = queue.counts;
  // A deleted queue's messages are on their way out.
  if (queue.deleted || (waiting + inFlight + hidden === 0 && queue.replayJobId === null)) return null;
  const fault = "can be changed only while the queue is empty, or a key would lose its order";
  return new Refusal("not-empty", `partitions ${fault}. Drain or purge it first.`, [
    { field: "partitions", detail: fault },
  ]);
}

/** Its next message will soon be claimed. */
export function keepsUp({ counts }: QueueRecord): boolean {
  return counts.delivered > 0 && counts.waiting < STEP_ROWS;
}
