import { IDLE, type Progress } from "@respool/store";
import type { Core } from "../core.ts";

/** A sweep's step that acts once the clock has gone back, and at the start, as it may have while the server was off. */
export function clockWatch(core: Core): (now: number) => Promise<Progress> {
  let lastSeen = Infinity;
  let isFollowing = false;
  let after: readonly number[] | null = null;
  return async (now) => {
    if (now < lastSeen) [isFollowing, after] = [true, null];
    lastSeen = now;
    if (!isFollowing) return IDLE;
    after = await core.delivery.followClock(now, after);
    isFollowing = after !== null;
    return { done: 1, more: isFollowing };
  };
}
