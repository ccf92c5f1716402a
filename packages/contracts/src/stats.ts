import { z } from "zod";
import { STATS_RANGES } from "./choices.ts";
import { count, name, time } from "./fields.ts";

export const statsQuery = z.strictObject({
  range: z.enum(STATS_RANGES).default("1h"),
  queue: name.optional().describe("Without it, the whole workspace."),
});
export type StatsQuery = z.infer<typeof statsQuery>;

/** How many, within a step or the whole range. */
export const statsFlows = z.object({
  published: count,
  delivered: count,
  failed: count,
  expired: count,
  overflowed: count,
  unrouted: count.describe("Only for a workspace, as are the next three."),
  logged: count,
  filteredOut: count,
  trimmed: count,
  replayed: count.describe("From the replay log."),
});
export type StatsFlows = z.infer<typeof statsFlows>;

const level = count.nullable();

export const statsPoint = statsFlows.extend({
  at: time.describe("The start of the step. The last step is still going on."),
  latencyMs: level.describe("The mean time from entering a queue to delivery. Null without a delivery."),
  depth: level.describe("This and the next five are the highest seen, or null while the server was off."),
  oldestAgeMs: level,
  queuedBytes: level,
  logBytes: level,
  failedBytes: level,
  overflowBytes: level,
});
export type StatsPoint = z.infer<typeof statsPoint>;

export const stats = z.object({ stepMs: count, totals: statsFlows, points: z.array(statsPoint) });
export type Stats = z.infer<typeof stats>;
