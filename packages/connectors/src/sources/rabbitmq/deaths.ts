import type { FailureDetails } from "../failure-details.ts";
import { checksum } from "../replay-note.ts";
import type { Field, FieldValue } from "./field-table.ts";

/** An entry of `x-death`. */
export interface Death {
  queue: string;
  reason: string;
  exchange: string;
  /** The routing key, and then those of `CC`. */
  keys: string[];
  /** Changes when the message dies there again. */
  stamp: string;
}

const REASONS = new Map<string, Omit<FailureDetails, "origin">>([
  ["rejected", { reason: "refused", error: "Rejected by a consumer" }],
  ["expired", { reason: "expired", error: "Expired in the queue" }],
  ["maxlen", { reason: "gave-up-waiting", error: "Pushed out of a full queue" }],
  ["delivery_limit", { reason: "retries-exhausted", error: "Reached the queue's delivery limit" }],
]);
const SYMFONY_RETRY_QUEUE = /^delay_(.+)_\d+_retry$/;

const text = (value: FieldValue | undefined): string => (typeof value === "string" ? value : "");

/** The newest first. */
export function deathsIn(headers: readonly Field[]): Death[] {
  const entries = headers.find(({ name }) => name === "x-death")?.value;
  return (Array.isArray(entries) ? entries : []).flatMap((entry) => {
    if (!entry || typeof entry !== "object" || Array.isArray(entry)) return [];
    const { queue, reason, exchange, count, time, "routing-keys": keys } = entry;
    return {
      queue: text(queue),
      reason: text(reason),
      exchange: text(exchange),
      keys: Array.isArray(keys) ? keys.map(text) : [],
      stamp: checksum([queue, reason, count, time]),
    };
  });
}

export function detailsOf({ queue, reason }: Pick<Death, "queue" | "reason">): FailureDetails {
  return {
    origin: queue === "" ? null : { queue },
    ...(REASONS.get(reason) ?? { reason: "refused", error: "Dead-lettered by RabbitMQ" }),
  };
}

/** Symfony names it `delay_EXCHANGE_QUEUE_MS_retry`. Where that reads in several ways, the operator must say. */
function afterSymfonyRetries(exchangeAndQueue: string): FailureDetails {
  const queue = (/^(.+)_\1$/.exec(exchangeAndQueue) ?? /^[^_]*_([^_]+)$/.exec(exchangeAndQueue))?.[1];
  return {
    origin: queue ? { queue } : { route: exchangeAndQueue },
    reason: "retries-exhausted",
    error: "Parked after its retries",
  };
}

/** A message that is retried expires in a delay queue each time, and that is not why it failed. */
export function brokerDetails(
  deaths: readonly Death[],
  headers: ReadonlyMap<string, string>,
): FailureDetails | null {
  const [newest] = deaths;
  if (!newest) return null;
  // RabbitMQ 4 starts `x-death` anew when a client publishes the message again.
  const first = {
    queue: headers.get("x-first-death-queue") ?? "",
    reason: headers.get("x-first-death-reason") ?? "expired",
  };
  const failures = [...deaths, first].filter(({ reason }) => reason !== "expired");
  if (failures.some(({ queue }) => queue === newest.queue)) return detailsOf(newest);
  if (failures[0]) return detailsOf(failures[0]);
  const retried = SYMFONY_RETRY_QUEUE.exec(newest.queue)?.[1];
  return retried ? afterSymfonyRetries(retried) : detailsOf(newest);
}
