import type { Cause } from "./cause.ts";

export interface FailureRetention {
  days: number;
  maxMessages: number;
}

export const USUAL_RETENTION: FailureRetention = { days: 30, maxMessages: 10_000 };

/** The top of each range, as clients rely on a number here. */
export const NO_FAILURE_LIMIT: FailureRetention = { days: 36_500, maxMessages: Number.MAX_SAFE_INTEGER };

interface QueueGiven {
  output: { type: string } | null;
  failureRetention?: Partial<FailureRetention>;
}

/** What was given, or else the default. Draining took a dead letter from a queue that had no limit, so ours sets none. */
export function retentionOf({ output, failureRetention }: QueueGiven): FailureRetention {
  const defaults = output?.type === "source" ? NO_FAILURE_LIMIT : USUAL_RETENTION;
  const { days = defaults.days, maxMessages = defaults.maxMessages } = failureRetention ?? {};
  return { days, maxMessages };
}

/** A cause's failures, wherever they lie. */
export function causeSize({ count, overflow }: { count: number; overflow: number }): number {
  return count + overflow;
}

/** A queue's or a workspace's failures, wherever they lie. */
export function allFailed({
  failed,
  failedInOverflow,
}: {
  failed: number;
  failedInOverflow: number;
}): number {
  return failed + failedInOverflow;
}

function serverErrorIn(error: string | null): string | undefined {
  return error?.match(/^HTTP 5\d\d\b/)?.[0];
}

/** Its test got the same 5xx as before, which a receiver may have stored for the message's idempotency key. */
export function mayNeedNewKeys({ test, sampleError }: Cause): boolean {
  const status = serverErrorIn(sampleError);
  if (!status || !test || test.state === "delivered" || test.newKeys) return false;
  return serverErrorIn(test.error) === status;
}
