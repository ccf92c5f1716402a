// Apart from the schemas, so that the console can use these without loading them.

/** What `GET /changes` can report. */
export const CHANGE_KINDS = [
  "settings",
  "queues",
  "failures",
  "jobs",
  "replay-log",
  "sources",
  "clients",
  "alerts",
  "audit",
] as const;

export type ChangeKind = (typeof CHANGE_KINDS)[number];

/** From the most that is written to nothing. */
export const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

export const LOG_TARGETS = ["file", "stdout", "both", "off"] as const;
export type LogTarget = (typeof LOG_TARGETS)[number];

/** How many events a process keeps of each workspace. */
export const EVENTS_KEPT = 1_000;

export const STATS_RANGES = ["15m", "1h", "6h", "24h", "7d", "30d"] as const;
export type StatsRange = (typeof STATS_RANGES)[number];
