import type { Kind } from "@respool/contracts";
import type { Flag, Json } from "./columns.ts";

export const WORKSPACE_COUNTS = [
  "bytes",
  "overflow",
  // Each message once, however many copies of it are there.
  "overflowBytes",
  "logMessages",
  "logBytes",
  // The bodies that nothing but the replay log refers to.
  "logOnlyBytes",
  // Those that are running.
  "logReplays",
  // These only grow.
  "published",
  "unrouted",
  "logged",
  "loggedBytes",
  "filteredOut",
  "trimmed",
  "spilled",
  // Copies that were dropped for want of room.
  "crowdedOut",
] as const;

export type WorkspaceCounts = Record<(typeof WORKSPACE_COUNTS)[number], number>;

export interface WorkspaceRow extends WorkspaceCounts {
  id: number;
  name: string;
  settings: Json;
  settingsVersion: number;
  pausedAt: number | null;
  pausedMs: number;
  replayLog: Json | null;
  lastLoggedAt: number;
}

export const QUEUE_COUNTS = [
  "waiting",
  "inFlight",
  "hidden",
  "bytes",
  // The part of those four that came by a replay, and so lies outside the queue's limits.
  "replayed",
  "replayedBytes",
  "failed",
  "failedFixFirst",
  "failedCanReplay",
  "failedNeedsAcknowledgement",
  "failedBytes",
  "causes",
  "overflow",
  "overflowBytes",
  // The part of `overflow` that is failures. `failed` does not count them.
  "failedInOverflow",
  // These only grow.
  "entered",
  "delivered",
  "expired",
  "dropped",
  "passedBy",
  "failures",
  "overflowed",
  "fromLog",
  // Summed over deliveries, and wrapping at `LATENCY_WRAP_MS`.
  "latencyMs",
] as const;

export type QueueCounts = Record<(typeof QUEUE_COUNTS)[number], number>;

export const FAILED_OF_KIND = {
  "fix-first": "failedFixFirst",
  "can-replay": "failedCanReplay",
  "needs-acknowledgement": "failedNeedsAcknowledgement",
} as const satisfies Record<Kind, keyof QueueCounts>;

export interface QueueRow extends QueueCounts {
  id: number;
  workspaceId: number;
  name: string;
  deleted: Flag;
  hasOutput: Flag;
  config: Json;
  health: Json;
  replayJobId: number | null;
  purgeJobId: number | null;
  logReplay: Json | null;
  served: Json | null;
  losses: Json | null;
  stuck: Json | null;
  lastMark: number;
}
