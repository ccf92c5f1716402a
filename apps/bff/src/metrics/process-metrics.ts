import { performance } from "node:perf_hooks";
import type { LogStatus } from "@respool/contracts";
import type { Broker } from "@respool/runtime";
import type { Metric, Series } from "./metric.ts";

interface Subject {
  broker: Broker;
  version: string;
}

function ofEachLog({ broker }: Subject, read: (status: LogStatus) => number): Series[] {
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

export const PROCESS_METRICS: readonly Metric<Subject>[] = [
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
