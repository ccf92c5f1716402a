import { foreignName, LIMITS, queueInput, Refusal } from "@respool/contracts";
import { definitionFrom } from "../queues/queue-definition.ts";
import type { QueueDefinition, QueueRecord } from "../queues/queue-record.ts";
import type { DeadLetterData } from "./source-connector.ts";

/** Origins are read from headers, which anybody may write. Past this many, the rest share a queue. */
export const MOST_ORIGINS = 500;
/** A confirm takes a round trip and the other broker's flush. */
const SENDS_AT_A_TIME = 100;
const VIA = "via ";
const UNKNOWN = "unknown origin";

/** The failures of one origin belong to a queue of ours, whose output sends back to that origin. */
export interface Origin {
  label: string;
  /** Null leaves it to each message. */
  queue: string | null;
}

export const OTHER_ORIGINS: Origin = { label: "other origins", queue: null };

export function originOf({ origin }: DeadLetterData): Origin {
  if (origin === null) return { label: UNKNOWN, queue: null };
  const [label, queue] = "queue" in origin ? [origin.queue, origin.queue] : [VIA + origin.route, null];
  return foreignName.safeParse(label).success ? { label, queue } : OTHER_ORIGINS;
}

/** `turn` counts from 1, and goes up while the name belongs to another queue. */
export function originQueueName(source: string, { label }: Origin, turn: number): string {
  const suffix = turn === 1 ? "" : ` (${turn})`;
  const whole = `${source}/${label}`;
  const { read } = new TextEncoder().encodeInto(whole, new Uint8Array(LIMITS.nameBytes - suffix.length));
  return whole.slice(0, read) + suffix;
}

/** Where the messages name no queue, an operator may have named one for them. */
export function sendsTo({ config: { output } }: QueueRecord, source: string, { queue }: Origin): boolean {
  return output?.type === "source" && output.source === source && (queue === null || output.queue === queue);
}

export function originQueueDefinition(source: string, { queue }: Origin): QueueDefinition {
  const output = { type: "source", source, queue, concurrency: SENDS_AT_A_TIME };
  return definitionFrom(queueInput.parse({ output }), null);
}

/** Its dead letters name only a route, or nothing, and nobody has named a queue for them. */
export function lacksOrigin({ name, config: { output } }: QueueRecord): boolean {
  if (output?.type !== "source" || output.queue !== null) return false;
  return [VIA, UNKNOWN].some((label) =>
    name.startsWith(originQueueName(output.source, { label, queue: null }, 1)),
  );
}

/** For a replay of failures of `from` into `target`. */
export function validateOrigin(from: QueueRecord, target: QueueRecord): Refusal | null {
  const { output } = target.config;
  if (!lacksOrigin(from) || output?.type !== "source" || output.queue !== null) return null;
  return new Refusal(
    "origin-unknown",
    `These messages do not say which queue they failed in, so nothing was sent. Name it in output.queue of the queue ${JSON.stringify(target.name)}.`,
  );
}
