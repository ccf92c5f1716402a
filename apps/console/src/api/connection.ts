import { Store } from "./store.ts";

const MISSES_UNTIL_NOT_CURRENT = 3;

export interface ConnectionState {
  answeredAt: number | null;
  misses: number;
  /** The operator stopped the updates. This is not the emergency pause. */
  areUpdatesPaused: boolean;
  isSignedOut: boolean;
}

export type LiveStatus = "connecting" | "live" | "paused" | "not-current";

export const connection: Store<ConnectionState> = new Store<ConnectionState>({
  answeredAt: null,
  misses: 0,
  areUpdatesPaused: false,
  isSignedOut: false,
});

export function liveStatusOf(state: ConnectionState): LiveStatus {
  if (state.isSignedOut || state.misses >= MISSES_UNTIL_NOT_CURRENT) return "not-current";
  if (state.areUpdatesPaused) return "paused";
  return state.answeredAt === null ? "connecting" : "live";
}
