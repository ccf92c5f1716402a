import type { ReplayLogSettings, SubscriptionSyntax, WorkspaceSettings } from "@respool/contracts";
import type { WorkspaceCounts } from "@respool/store";

export interface WorkspaceRecord {
  id: number;
  name: string;
  settings: WorkspaceSettings;
  /** Grows with each change to the workspace's settings, or to one of its queues'. */
  settingsVersion: number;
  pausedAt: number | null;
  /** The length of all pauses that have ended. */
  pausedMs: number;
  replayLog: ReplayLogSettings | null;
  /** Times in the replay log never go back, so that a time names one place in it. */
  lastLoggedAt: number;
  counts: WorkspaceCounts;
}

export interface Routes {
  settingsVersion: number;
  queues: { id: number; name: string; subscriptions: string[]; syntax: SubscriptionSyntax }[];
  /** The queues that hold a client's subscription while it is away: an MQTT session's or group's, or a durable one. */
  subscriberQueueIds: number[];
  logSubscriptions: string[];
}

/** A clock that stands still during the emergency pause. Waiting on an output is measured by it. */
export function runningTime(workspace: WorkspaceRecord, now: number): number {
  return (workspace.pausedAt ?? now) - workspace.pausedMs;
}

export function pauseClock(
  workspace: WorkspaceRecord,
  paused: boolean,
  now: number,
): Pick<WorkspaceRecord, "pausedAt" | "pausedMs"> {
  const { pausedAt, pausedMs } = workspace;
  if (paused) return { pausedAt: pausedAt ?? now, pausedMs };
  return { pausedAt: null, pausedMs: pausedMs + (now - (pausedAt ?? now)) };
}
