import type { Stats, StatsFlows, StatsPoint, StatsQuery, StatsRange } from "@respool/contracts";
import { FLOWS, isoTime, LEVELS, merged, type Sample, TIERS } from "@respool/core";
import { findQueue } from "../queues/old-find-queue.ts";
import type { WorkspaceContext } from "../workspaces/workspace.ts";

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

export class Statistics {
  readonly #context: WorkspaceContext;

  constructor(context: WorkspaceContext) {
    this.#context = context;
  }

  async read({ range, queue }: StatsQuery): Promise<Stats> {
    const { clock, workspaceId } = this.#context;
    const { stepMs, steps } = RANGES[range];
    const from = (Math.floor(clock.now() / stepMs) - steps + 1) * stepMs;
    // The workspace has a row for each step in which the server ran.
    const ofWorkspace = await this.#byStep(workspaceId, stepMs, from);
    const samples =
      queue === undefined
        ? ofWorkspace
        : await this.#byStep((await findQueue(this.#context, queue)).id, stepMs, from);
    const shown = Array.from({ length: steps }, (_, step) => samples.get(step) ?? {});
    return {
      stepMs,
      totals: flowsOf(shown.reduce(merged, {})),
      points: shown.map((sample, step) => pointOf(from + step * stepMs, sample, ofWorkspace.has(step))),
    };
  }

  async #byStep(scopeId: number, stepMs: number, from: number): Promise<Map<number, Sample>> {
    const tier = TIERS.findLast((one) => one.stepMs <= stepMs) ?? TIERS[0];
    const samples = new Map<number, Sample>();
    for (const { at, sample } of await this.#context.store.stats.read(scopeId, tier.stepMs, from)) {
      const step = Math.floor((at - from) / stepMs);
      samples.set(step, merged(samples.get(step) ?? {}, sample));
    }
    return samples;
  }
}
