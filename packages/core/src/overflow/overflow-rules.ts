import { errorClassOf, kindOf, MB, Refusal, type ResubmitSkip } from "@respool/contracts";
import type { Act } from "../act.ts";
import { copyOf, type Entry, newEntry } from "../delivery/entry.ts";
import { deadlineAt, isOverdue } from "../expiry/lifetime.ts";
import type { CauseRecord, FailureRecord } from "../failures/failure-record.ts";
import { withEvent } from "../failures/timeline.ts";
import type { JobRecord } from "../jobs/job-record.ts";
import { isReplayingLog, type QueueRecord } from "../queues/queue-record.ts";
import { usage } from "../queues/queue-rules.ts";
import { invalid } from "../refusal.ts";
import { validateOrigin } from "../sources/origin-queue.ts";
import type { OverflowScope } from "./overflow-record.ts";
import type { OverflowRecord } from "./overflow-store.ts";

/** G8: such a message goes to `queue` only with `deliverStale`. */
export function isStale(record: OverflowRecord, queue: QueueRecord | null, now: number): boolean {
  if (record.reason !== null && kindOf(record.reason) === "needs-acknowledgement") return true;
  return isOverdue(record, queue?.config.freshnessMs ?? 0, now);
}

/** What may pass with time, so that a job waits for it. */
export type Obstacle = "queue-full" | "replay-running";

/**
 * Decides on messages for one queue, in order. They enter within its limits, and none overtakes one that
 * has to wait.
 */
export function resubmitGate(
  target: QueueRecord | null,
  deliverStale: boolean,
  now: number,
): (record: OverflowRecord, from: QueueRecord | null) => "enter" | ResubmitSkip | Obstacle {
  const taken = target ? usage(target) : { messages: 0, bytes: 0 };
  let isFull = false;
  return (record, from) => {
    if (record.why === "damaged-body") return "damaged";
    if (!target || target.deleted) return "queue-gone";
    if (from && validateOrigin(from, target)) return "origin-unknown";
    if (!deliverStale && isStale(record, target, now)) return "stale";
    const { maxMessages, maxSpoolMb } = target.config;
    if (record.size > maxSpoolMb * MB) return "too-large";
    // A log replay displaces what waits, and may be about to bring this very message.
    if (isReplayingLog(target)) return "replay-running";
    taken.messages += 1;
    taken.bytes += record.size;
    isFull ||= taken.messages > (maxMessages ?? Infinity) || taken.bytes > maxSpoolMb * MB;
    return isFull ? "queue-full" : "enter";
  };
}

/** Setting aside is on the path of a publish, so the event is written only when it is read or the copy leaves. */
export function historyWithOverflow({ history, at, why }: OverflowRecord): string {
  return withEvent(history, { at, type: "overflowed", why });
}

/** It takes its place in publish order, with fresh attempts and clocks, and keeps its id and history. */
export function resubmittedEntry(record: OverflowRecord, queue: QueueRecord, mark: number, act: Act): Entry {
  const { actor, now } = act;
  const copy = copyOf({ ...record, queueId: queue.id, enteredAt: now, mark });
  copy.deadlineAt = deadlineAt(copy, queue.config.freshnessMs);
  // A receiver would answer a key that it has refused for good from its cache.
  if (record.reason !== null && errorClassOf(record.reason) === "permanent") copy.generation = mark;
  copy.history = withEvent(historyWithOverflow(record), {
    at: now,
    type: "resubmitted",
    actor,
    queue: queue.name,
  });
  return newEntry(copy, queue);
}

/** A failure in Overflow as the failure that it still is, under the mark that it had as one. */
export function asFailure(record: OverflowRecord): FailureRecord {
  const { workspaceId, queueId, causeId, reason, error, failedAt, keptFrom, failureMark: mark } = record;
  if (queueId === null || reason === null || failedAt === null || keptFrom === null || mark === null)
    throw new Error(`The row ${record.id} of Overflow is no failure.`);
  const copy = copyOf({ ...record, queueId, mark, history: historyWithOverflow(record) });
  return { ...copy, workspaceId, causeId, reason, error, failedAt, keptFrom, inOverflow: true };
}

/** The failure as it was. Its days of retention start anew, or it might be deleted on arrival. */
export function broughtBack(
  record: OverflowRecord,
  cause: CauseRecord,
  mark: number,
  act: Act,
): FailureRecord {
  const history = withEvent(historyWithOverflow(record), {
    at: act.now,
    type: "brought-back",
    actor: act.actor,
  });
  return {
    ...copyOf({ ...record, queueId: cause.queue.id, mark, history }),
    workspaceId: record.workspaceId,
    causeId: cause.id,
    reason: record.reason ?? cause.reason,
    error: record.error,
    failedAt: record.failedAt ?? record.at,
    keptFrom: act.now,
  };
}

/** The retention limit that leaves room for the cause's failures in Overflow, or null if the queue's does. */
export function limitToBringBack({ queue, overflow }: CauseRecord): number | null {
  const needed = queue.counts.failed + overflow;
  return overflow > 0 && needed > queue.config.failureRetention.maxMessages ? needed : null;
}

export function validateBringBack(cause: CauseRecord, raiseLimitTo: number | null): Refusal | null {
  if (cause.overflow === 0)
    return new Refusal("cause-empty", "None of this cause's failures is in Overflow.");
  const { maxMessages } = cause.queue.config.failureRetention;
  if (raiseLimitTo !== null && raiseLimitTo < maxMessages)
    return invalid("raiseLimitTo", `must not be below the present limit of ${maxMessages}`);
  const needed = limitToBringBack(cause);
  if (needed === null || needed <= (raiseLimitTo ?? 0)) return null;
  return new Refusal(
    "over-retention",
    `Under a limit of ${raiseLimitTo ?? maxMessages} failures, retention would move these to Overflow again. Raise it to at least ${needed}, with raiseLimitTo.`,
  );
}

export function isResubmitting(job: JobRecord, scope: OverflowScope): boolean {
  if (job.type !== "resubmit" || job.state !== "running") return false;
  const { overflow } = job.plan;
  return (["workspaceId", "queueId", "why"] as const).every(
    (part) => overflow[part] === null || scope[part] === null || overflow[part] === scope[part],
  );
}
