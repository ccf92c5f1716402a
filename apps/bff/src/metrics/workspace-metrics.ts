import { type Client, client, MB } from "@respool/contracts";
import type { WorkspaceMetrics } from "@respool/core";
import type { Metric } from "./metric.ts";

export interface WorkspaceSubject extends WorkspaceMetrics {
  protocols: Client["protocol"][];
}

function bytes(megabytes: number | null | undefined): number | null {
  return typeof megabytes === "number" ? megabytes * MB : null;
}

export const WORKSPACE_METRICS: readonly Metric<WorkspaceSubject>[] = [
  ["paused", "1 while the emergency pause is on.", ({ workspace }) => Number(workspace.settings.paused)],
  ["published_total", "Messages published.", ({ workspace }) => workspace.counts.published],
  ["unrouted_total", "Messages that reached no queue.", ({ workspace }) => workspace.counts.unrouted],
  [
    "clients",
    "Connections to this node, by protocol.",
    ({ protocols }) =>
      client.shape.protocol.options.map((name) => [name, protocols.filter((one) => one === name).length]),
    "protocol",
  ],
  [
    "spool_bytes",
    "All stored messages, each counted once, and long errors.",
    ({ workspace }) => workspace.counts.bytes,
  ],
  [
    "spool_log_only_bytes",
    "The part that only the replay log holds, which gives way.",
    ({ workspace }) => workspace.counts.logOnlyBytes,
  ],
  [
    "spool_max_bytes",
    "The workspace's maxSpoolMb, if it has one.",
    ({ workspace }) => bytes(workspace.settings.maxSpoolMb),
  ],
  ["overflow_messages", "Messages in Overflow.", ({ workspace }) => workspace.counts.overflow],
  ["overflow_bytes", "Their size.", ({ workspace }) => workspace.counts.overflowBytes],
  [
    "overflow_max_bytes",
    "Overflow's maxSpoolMb.",
    ({ workspace }) => bytes(workspace.settings.overflow.maxSpoolMb),
  ],
  [
    "replay_log_messages",
    "Messages in the replay log.",
    ({ workspace }) => workspace.replayLog && workspace.counts.logMessages,
  ],
  ["replay_log_bytes", "Their size.", ({ workspace }) => workspace.replayLog && workspace.counts.logBytes],
  [
    "replay_log_max_bytes",
    "The replay log's maxSpoolMb.",
    ({ workspace }) => bytes(workspace.replayLog?.maxSpoolMb),
  ],
  [
    "replay_log_oldest_age_seconds",
    "How far back it reaches.",
    ({ workspace, logAgeMs }) => workspace.replayLog && logAgeMs / 1_000,
  ],
  [
    "replay_log_running_replays",
    "Log replays under way.",
    ({ workspace }) => workspace.replayLog && workspace.counts.logReplays,
  ],
  [
    "replay_log_logged_total",
    "Messages logged.",
    ({ workspace }) => workspace.replayLog && workspace.counts.logged,
  ],
  [
    "replay_log_trimmed_total",
    "Messages trimmed.",
    ({ workspace }) => workspace.replayLog && workspace.counts.trimmed,
  ],
];
