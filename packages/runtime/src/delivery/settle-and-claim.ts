import type { Clock } from "../clock.ts";

/**
 * A delivery task's step. Started together, the two share one commit. `claimed` gives the time at which
 * to claim again, and this the wait until then.
 */
export async function settleAndClaim(
  settled: Promise<void>,
  claimed: Promise<number | null>,
  clock: Clock,
): Promise<number> {
  // Neither may still be under way when the next step begins.
  await Promise.allSettled([settled, claimed]);
  await settled;
  return ((await claimed) ?? Infinity) - clock.now();
}
