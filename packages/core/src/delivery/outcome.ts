import type { QueueSettings, Reason } from "@respool/contracts";
import { ENTRY_STATE } from "@respool/store";
import { withEvent } from "../failures/timeline.ts";
import { DAY_MS } from "../time.ts";
import type { Entry } from "./entry.ts";

/** How an attempt ended. */
export type Outcome =
  | { kind: "delivered" }
  /** The consumer needs more time. */
  | { kind: "extend" }
  /** It never reached anyone, so it spends no attempt. */
  | { kind: "release"; delayMs?: number }
  /** `mustStay`: the message stays, even with no attempt left. See `output-doubts.ts`. */
  | { kind: "transient"; error: string | null; retryAfterMs: number | null; mustStay?: boolean }
  | { kind: "permanent"; reason: Reason; error: string | null };

/** What becomes of the entry. */
export type Transition =
  | { kind: "leave" }
  | { kind: "stay"; entry: Entry }
  | { kind: "fail"; entry: Entry; reason: Reason; error: string | null };

type RetrySettings = Pick<QueueSettings, "retryDelayMs" | "maxRetryDelayMs">;

/** Doubles with each attempt. Jitter adds up to a quarter, so that what failed together spreads out. */
export function backOffMs(attempts: number, settings: RetrySettings, jitter: number): number {
  const doubledMs = settings.retryDelayMs * 2 ** Math.min(attempts - 1, 50);
  const ceilingMs = Math.max(settings.maxRetryDelayMs, settings.retryDelayMs);
  return Math.round(Math.min(doubledMs * (1 + jitter / 4), ceilingMs));
}

/** A destination's wish is honoured, but cannot park a message for ever. */
export function honouredMs(retryAfterMs: number | null): number {
  return Math.min(Math.ceil(retryAfterMs ?? 0), DAY_MS);
}

/** From 0 up to 1, spread evenly over ids. Derived, so that a run can be repeated exactly. */
function jitterOf(entry: Entry): number {
  return (Math.imul(entry.id + entry.lease, 0x9e3779b1) >>> 0) / 2 ** 32;
}

export function transitionAfter(
  entry: Entry,
  outcome: Outcome,
  settings: QueueSettings,
  now: number,
): Transition {
  if (outcome.kind === "delivered") return { kind: "leave" };
  if (outcome.kind === "extend")
    return { kind: "stay", entry: { ...entry, dueAt: now + settings.ackTimeoutMs } };
  if (outcome.kind === "release") {
    if (outcome.delayMs) {
      const dueAt = now + outcome.delayMs;
      return { kind: "stay", entry: { ...entry, state: ENTRY_STATE.retrying, dueAt, holder: null } };
    }
    return { kind: "stay", entry: { ...entry, state: ENTRY_STATE.ready, dueAt: null, holder: null } };
  }
  const { error } = outcome;
  const attempts = entry.attempts + 1;
  const history = withEvent(entry.history, { at: now, type: "attempt-failed", attempt: attempts, error });
  const spent = { ...entry, attempts, history, holder: null };
  if (outcome.kind === "permanent") return { kind: "fail", entry: spent, reason: outcome.reason, error };
  if (attempts >= settings.maxAttempts && !outcome.mustStay)
    return { kind: "fail", entry: spent, reason: "retries-exhausted", error };
  const delayMs = Math.max(backOffMs(attempts, settings, jitterOf(entry)), honouredMs(outcome.retryAfterMs));
  return { kind: "stay", entry: { ...spent, state: ENTRY_STATE.retrying, dueAt: now + delayMs } };
}
