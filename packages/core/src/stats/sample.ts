import type { QueueCounts, WorkspaceCounts } from "@respool/store";
import { LATENCY_WRAP_MS } from "../queues/queue-record.ts";
import { DAY_MS } from "../time.ts";

export const SAMPLE_EVERY_MS = 5_000;

/** Each sample goes into all three, which comes to some 1,400 rows for 30 days. */
export const TIERS = [
  { stepMs: 10_000, keptMs: 3_600_000 + 60_000 },
  { stepMs: 300_000, keptMs: DAY_MS + 900_000 },
  { stepMs: 3_600_000, keptMs: 31 * DAY_MS },
] as const;

export const FLOWS = [
  "published",
  "delivered",
  "failed",
  "expired",
  "overflowed",
  "unrouted",
  "logged",
  "filteredOut",
  "trimmed",
  "replayed",
] as const;

export const LEVELS = [
  "depth",
  "oldestAgeMs",
  "queuedBytes",
  "logBytes",
  "failedBytes",
  "overflowBytes",
] as const;

const SUMS = [...FLOWS, "latencyMs"] as const;

/** What is absent is 0. */
export type Sample = Partial<Record<(typeof SUMS)[number] | (typeof LEVELS)[number], number>>;

function sampleOf<Name extends keyof Sample>(
  names: readonly Name[],
  valueOfName: (name: Name) => number,
): Sample {
  return Object.fromEntries(
    names.map((name) => [name, valueOfName(name)]).filter(([, value]) => value !== 0),
  );
}

/** Flows add up, and a level keeps its peak. */
export function merged(a: Sample, b: Sample): Sample {
  return {
    ...sampleOf(SUMS, (name) => (a[name] ?? 0) + (b[name] ?? 0)),
    ...sampleOf(LEVELS, (name) => Math.max(a[name] ?? 0, b[name] ?? 0)),
  };
}

export function growth(before: Sample, totals: Sample): Sample {
  return sampleOf(SUMS, (name) => {
    const grown = (totals[name] ?? 0) - (before[name] ?? 0);
    return grown < 0 ? grown + LATENCY_WRAP_MS : grown;
  });
}

export function queueTotals({
  entered,
  delivered,
  failures,
  expired,
  overflowed,
  fromLog,
  latencyMs,
}: QueueCounts): Sample {
  return {
    published: entered,
    delivered,
    failed: failures,
    expired,
    overflowed,
    replayed: fromLog,
    latencyMs,
  };
}

/** Its other flows are those of its queues. */
export function workspaceTotals({
  published,
  unrouted,
  logged,
  filteredOut,
  trimmed,
  spilled,
}: WorkspaceCounts): Sample {
  return { published, unrouted, logged, filteredOut, trimmed, overflowed: spilled };
}

/** Of one queue, or of several summed. */
export function queueLevels({ waiting, inFlight, bytes, failedBytes, overflowBytes }: QueueCounts): Sample {
  return { depth: waiting + inFlight, queuedBytes: bytes, failedBytes, overflowBytes };
}
