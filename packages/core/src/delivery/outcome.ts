import type { QueueSettings, Reason } from "@respool/contracts";
import { DAY_MS } from "../time.ts";

/** How an attempt ended. */
export type Outcome =
  | { kind: "delivered" }
  /** The consumer needs more time. */
  | { kind: "extend" }
  /** It never reached anyone, so it spends no attempt. */
  | { kind: "release"; delayMs?: number }
  /** `mustStay`: the message stays, even with no attempt left. See `attempts-in-doubt.ts`. */
  | { kind: "transient"; error: string | null; retryAfterMs: number | null; mustStay?: boolean }
  | { kind: "permanent"; reason: Reason; error: string | null };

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
