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
