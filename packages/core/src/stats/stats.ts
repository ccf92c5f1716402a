import type { Stats, StatsFlows, StatsPoint, StatsQuery, StatsRange } from "@respool/contracts";
import { type At, query } from "../operation.ts";
import { findQueue } from "../queues/find-queue.ts";
import { accepted } from "../refusal.ts";
import { isoTime } from "../time.ts";
import type { Tx } from "../tx.ts";
import { readMetrics } from "./metrics.ts";
import { FLOWS, LEVELS, merged, type Sample, TIERS } from "./sample.ts";

const MINUTE_MS = 60_000;

const RANGES: Record<StatsRange, { stepMs: number; steps: number }> = {
  "15m": { stepMs: 10_000, steps: 90 },
  "1h": { stepMs: MINUTE_MS, steps: 60 },
  "6h": { stepMs: 5 * MINUTE_MS, steps: 72 },
  "24h": { stepMs: 15 * MINUTE_MS, steps: 96 },
  "7d": { stepMs: 120 * MINUTE_MS, steps: 84 },
  "30d": { stepMs: 360 * MINUTE_MS, steps: 120 },
};

function flowsOf(sample: Sample): StatsFlows {
  return Object.fromEntries(FLOWS.map((name) => [name, sample[name] ?? 0])) as StatsFlows;
}

function pointOf(at: number, sample: Sample, wasRunning: boolean): StatsPoint {
  const levels = Object.fromEntries(LEVELS.map((name) => [name, wasRunning ? (sample[name] ?? 0) : null]));
  return {
    at: isoTime(at),
    ...flowsOf(sample),
    latencyMs: sample.delivered ? Math.round((sample.latencyMs ?? 0) / sample.delivered) : null,
    ...(levels as Pick<StatsPoint, (typeof LEVELS)[number]>),
  };
}

/** The scope is a workspace or a queue. A step in which a queue was empty and idle has no sample. */
async function samplesByStep(
  tx: Tx,
  scopeId: number,
  stepMs: number,
  from: number,
): Promise<Map<number, Sample>> {
  const tier = TIERS.findLast((one) => one.stepMs <= stepMs) ?? TIERS[0];
  const rows = await tx.db
    .selectFrom("samples")
    .select(["at", "sample"])
    .where("scopeId", "=", scopeId)
    .where("stepMs", "=", tier.stepMs)
    .where("at", ">=", from)
    .orderBy("at")
    .execute();
  const samples = new Map<number, Sample>();
  for (const { at, sample } of rows) {
    const step = Math.floor((at - from) / stepMs);
    samples.set(step, merged(samples.get(step) ?? {}, JSON.parse(sample)));
  }
  return samples;
}

async function read(tx: Tx, { workspaceId, now }: At, { range, queue }: StatsQuery): Promise<Stats> {
  const { stepMs, steps } = RANGES[range];
  const from = (Math.floor(now / stepMs) - steps + 1) * stepMs;
  // The workspace has a row for each step in which the server ran.
  const ofWorkspace = await samplesByStep(tx, workspaceId, stepMs, from);
  const samples =
    queue === undefined
      ? ofWorkspace
      : await samplesByStep(tx, accepted(await findQueue(tx, workspaceId, queue)).id, stepMs, from);
  const shown = Array.from({ length: steps }, (_, step) => samples.get(step) ?? {});
  return {
    stepMs,
    totals: flowsOf(shown.reduce(merged, {})),
    points: shown.map((sample, step) => pointOf(from + step * stepMs, sample, ofWorkspace.has(step))),
  };
}

export const stats = { read: query(read), metrics: query(readMetrics) };
