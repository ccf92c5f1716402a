import { performance } from "node:perf_hooks";
import type { LogStatus } from "@respool/contracts";
import { type Client, client, MB } from "@respool/contracts";
import type { QueueMetrics, WorkspaceMetrics } from "@respool/core";
import type { Broker } from "@respool/runtime";

/** A name that ends in `_total` is a counter, and any other a gauge. Null leaves the series out. */
export type Metric<Subject> = readonly [
  name: string,
  help: string,
  read: (subject: Subject) => number | null | readonly Series[],
  label?: string,
];

/** For a metric with a label of its own. */
type Series = readonly [labelValue: string, value: number];

export const QUEUE_METRICS: readonly Metric<QueueMetrics>[] = [
  ["queue_waiting_messages", "Messages waiting, for a retry too.", ({ counts }) => counts.waiting],
  ["queue_in_flight_messages", "Messages sent and not yet settled.", ({ counts }) => counts.inFlight],
  ["queue_bytes", "The size of the queue's messages.", ({ counts }) => counts.bytes],
  ["queue_max_messages", "Its maxMessages, if it has one.", ({ own }) => own?.config.maxMessages ?? null],
  ["queue_max_bytes", "Its maxSpoolMb.", ({ own }) => own && own.config.maxSpoolMb * MB],
  [
    "queue_oldest_age_seconds",
    "Since its oldest message was published.",
    ({ own }) => own && own.oldestAgeMs / 1_000,
  ],
  [
    "queue_consumers",
    "Consumers that read it.",
    ({ own, consumers }) => (own?.config.output ? null : consumers),
  ],
  [
    "queue_held",
    "1 while a switch or the emergency pause holds its delivery.",
    ({ own }) => own && Number(own.isHeld),
  ],
  [
    "queue_failed_messages",
    "Its messages in Failed messages, by kind.",
    ({ failedByKind }) => failedByKind,
    "kind",
  ],
  ["queue_causes", "Its causes that are not empty.", ({ counts }) => counts.causes],
  ["queue_overflow_messages", "Its messages in Overflow.", ({ counts }) => counts.overflow],
  ["queue_entered_total", "Messages that entered it, but for replays.", ({ counts }) => counts.entered],
  ["queue_delivered_total", "Messages acknowledged.", ({ counts }) => counts.delivered],
  [
    "queue_delivery_wait_seconds_total",
    "From entering to acknowledgement, summed.",
    ({ counts }) => counts.latencyMs / 1_000,
  ],
  ["queue_failures_total", "Messages moved to Failed messages.", ({ counts }) => counts.failures],
  ["queue_expired_total", "Messages that expired.", ({ counts }) => counts.expired],
  ["queue_overflowed_total", "Messages moved to Overflow.", ({ counts }) => counts.overflowed],
  ["queue_dropped_total", "Messages dropped by a policy.", ({ counts }) => counts.dropped],
  ["queue_replayed_from_log_total", "Messages that a log replay brought.", ({ counts }) => counts.fromLog],
  [
    "output_up",
    "0 while the queue's output is down.",
    ({ own }) => (own?.config.output ? Number(!own.health.down) : null),
  ],
  [
    "output_bad_answers",
    "The output's bad answers in a row.",
    ({ own }) => (own?.config.output ? own.health.badAnswers : null),
  ],
];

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

interface ProcessSubject {
  broker: Broker;
  version: string;
}

function ofEachLog({ broker }: ProcessSubject, read: (status: LogStatus) => number): Series[] {
  const { generalLog, messageAudit } = broker.logs.describe().status;
  return [
    ["general", read(generalLog)],
    ["messages", read(messageAudit)],
  ];
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

export const PROCESS_METRICS: readonly Metric<ProcessSubject>[] = [
  ["build_info", "Always 1.", ({ version }) => [[version, 1]], "version"],
  ["process_start_time_seconds", "Since 1970.", ({ broker }) => broker.nodes.startedAt / 1_000],
  [
    "nodes",
    "The nodes that this one knows to be up, with itself.",
    ({ broker }) => broker.nodes.list().items.filter(({ state }) => state === "up").length,
  ],
  ["process_cpu_seconds_total", "User and system time.", cpuSeconds],
  [
    "process_busy_seconds_total",
    "Time in which the event loop had work. A rate near 1 is the limit.",
    () => performance.eventLoopUtilization().active / 1_000,
  ],
  ["process_resident_memory_bytes", "Memory in use.", () => process.memoryUsage.rss()],
  ["process_heap_bytes", "The part that JavaScript objects take.", () => process.memoryUsage().heapUsed],
  [
    "task_failing",
    "1 if the sync task's last run ended in a fault.",
    ({ broker }) =>
      broker.meters.syncTasks.map(({ name, meter }) => [name, Number(meter.state === "failing")]),
    "task",
  ],
  [
    "log_writable",
    "0 while the log cannot be written.",
    (subject) => ofEachLog(subject, ({ problem }) => Number(problem === null)),
    "log",
  ],
  [
    "log_lost_lines_total",
    "Lines that could not be written.",
    (subject) => ofEachLog(subject, ({ lostLines }) => lostLines),
    "log",
  ],
];
