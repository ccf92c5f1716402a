import type { Job } from "./job.ts";
import type { Queue } from "./queue.ts";

// A request that destroys or replaces something may say, in `seen`, what its sender was shown. The server works
// the same facts out again, with the functions below, and refuses if they have changed.

export type Seen = Record<string, unknown>;

/** The routes that take `seen`: in the body, or for a DELETE as JSON in the query. */
export const ROUTES_WITH_SEEN = [
  "patchWorkspace",
  "putQueue",
  "patchQueue",
  "deleteQueue",
  "purgeQueue",
  "discardCause",
  "discardMatches",
  "discardAllOverflow",
  "discardSent",
  "patchReplayLog",
  "deleteReplayLog",
  "trimReplayLog",
  "startLogReplay",
  "cancelLogReplay",
  "putSource",
  "deleteSource",
  "putWebhook",
  "deleteWebhook",
  "putClientProfile",
  "deleteClientProfile",
  "patchUser",
  "deleteUser",
  "patchLogSettings",
] as const;
export type RouteWithSeen = (typeof ROUTES_WITH_SEEN)[number];

export function takesSeen(routeName: string): routeName is RouteWithSeen {
  return ROUTES_WITH_SEEN.some((name) => name === routeName);
}

/** What a purge or a deletion would take. */
export function messagesIn({ stats }: Queue): number {
  return stats.waiting + stats.inFlight + stats.hidden;
}

export function isReplayingLog({ state }: Queue["replay"]): boolean {
  return state === "initializing" || state === "active" || state === "pending-complete";
}

/** Lists first the queues that are replaying from the log. */
export const LOG_REPLAYS_QUERY = { replayed: "true", sort: "replay", order: "desc", limit: 100 } as const;
/** Lists the jobs that a discard is checked against. */
export const RECENT_JOBS_QUERY = { limit: 100 } as const;

/** Failures, of one cause or of any, or else Overflow or sent copies. */
export type DiscardScope = { cause?: string | undefined } | "overflow" | "sent";

/** The running replays that may have yet to send some of what a discard deletes. */
export function replaysOver(scope: DiscardScope, jobs: readonly Job[]): Job[] {
  return jobs.filter(({ state, type, causeId }) => {
    if (state !== "running") return false;
    if (type === "search-replay" || (type === "resubmit" && scope === "overflow")) return true;
    if (scope === "sent") return false;
    return type === "cause-replay" && (scope === "overflow" || (scope.cause ?? causeId) === causeId);
  });
}
