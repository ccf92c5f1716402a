import { STATS_RANGES, type StatsRange } from "@respool/contracts";
import * as z from "zod/mini";
import { param } from "../route.ts";

/** Each completes "in the last …". */
export const RANGE_WORDS: Record<StatsRange, string> = {
  "15m": "15 minutes",
  "1h": "hour",
  "6h": "6 hours",
  "24h": "24 hours",
  "7d": "7 days",
  "30d": "30 days",
};

/** Reads the `range` of an address. Anything unknown gives the shortest. */
export function rangeOf(text: string | undefined): StatsRange {
  return STATS_RANGES.find((range) => range === text) ?? "15m";
}

export const DEFAULT_RANGE: StatsRange = "15m";

export const rangeParam = param(z.enum(STATS_RANGES));
