import type { ExpiryPolicy } from "@respool/contracts";
import type { QueueRecord } from "../queues/queue-record.ts";

/** As a TTL, it makes a message overdue as soon as it is published. */
const ALREADY_EXPIRED = -1;

/**
 * From an absolute expiry. Taking the sender's own timestamp off it cancels a wrong clock.
 * A time of 0 is not given, and a result of 0 means no TTL.
 */
export function ttlFromExpiry(expiresAt: number, sentAt: number, now: number): number {
  if (expiresAt === 0) return 0;
  const ttlMs = expiresAt - (sentAt || now);
  return ttlMs > 0 ? ttlMs : ALREADY_EXPIRED;
}

/** The queue's default wins when it has one, and the lower of the ceilings that are set applies. */
export function combinedPolicy(workspace: ExpiryPolicy, queue: ExpiryPolicy): ExpiryPolicy {
  const lowest = Math.min(workspace.ttlCeilingMs || Infinity, queue.ttlCeilingMs || Infinity);
  return {
    defaultTtlMs: queue.defaultTtlMs || workspace.defaultTtlMs,
    ttlCeilingMs: lowest === Infinity ? 0 : lowest,
  };
}

/** Null is for ever. A ceiling shortens a TTL, and never gives one to a message that has none. */
export function lifetimeMs(senderTtlMs: number, { defaultTtlMs, ttlCeilingMs }: ExpiryPolicy): number | null {
  const wantedMs = senderTtlMs || defaultTtlMs;
  return wantedMs === 0 ? null : Math.min(wantedMs, ttlCeilingMs || Infinity);
}

export function lifetimeIn(queue: QueueRecord, senderTtlMs: number): number | null {
  return lifetimeMs(senderTtlMs, combinedPolicy(queue.workspace.settings.expiry, queue.config.expiry));
}

/** Expiry and freshness both count from when a copy entered its queue, so a replay starts them anew. */
export interface Clocks {
  enteredAt: number;
  lifetimeMs: number | null;
}

export function expiresAt({ enteredAt, lifetimeMs }: Clocks): number | null {
  return lifetimeMs === null ? null : enteredAt + lifetimeMs;
}

/** The first moment at which the copy may no longer be delivered. */
export function deadlineAt(clocks: Clocks, freshnessMs: number): number | null {
  const limitMs = Math.min(clocks.lifetimeMs ?? Infinity, freshnessMs || Infinity);
  return limitMs === Infinity ? null : clocks.enteredAt + limitMs;
}

/** By the deadline that the copy was given, or by a stricter freshness that the queue has got since. */
export function isOverdue(
  copy: Clocks & { deadlineAt: number | null },
  freshnessMs: number,
  now: number,
): boolean {
  return Math.min(copy.deadlineAt ?? Infinity, deadlineAt(copy, freshnessMs) ?? Infinity) <= now;
}

export function overdueAction(
  copy: Clocks & { deadlineAt: number | null },
  queue: QueueRecord,
): "expired" | "stale" | "drop" {
  const expiry = expiresAt(copy);
  const expiredFirst = expiry !== null && !isOverdue(copy, queue.config.freshnessMs, expiry - 1);
  if (!expiredFirst) return "stale";
  return queue.config.onExpiry === "drop" && !queue.workspace.settings.paused ? "drop" : "expired";
}
