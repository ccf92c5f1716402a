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
