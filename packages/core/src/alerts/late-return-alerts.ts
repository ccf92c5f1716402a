import type { SourceRecord } from "../sources/source-record.ts";
import { watchMsOf } from "../sources/source-record.ts";
import { type Finding, figure } from "./alert.ts";

/** Returns come one by one, and a replay of thousands must not send as many alerts. */
const GAP_MS = 300_000;

/** By source. */
export type ReportedLateReturns = Record<number, { count: number; at: number | null }>;

export function lateReturnsSoFar(sources: readonly SourceRecord[]): ReportedLateReturns {
  return Object.fromEntries(sources.map(({ id, cameBackLate }) => [id, { count: cameBackLate, at: null }]));
}

export function lateReturnAlerts(
  reported: ReportedLateReturns,
  sources: readonly SourceRecord[],
  now: number,
): [ReportedLateReturns, Finding[]] {
  const next: ReportedLateReturns = {};
  const findings: Finding[] = [];
  for (const source of sources) {
    const last = reported[source.id] ?? { count: 0, at: null };
    const count = source.cameBackLate - last.count;
    const isNews = count > 0 && (last.at === null || now - last.at >= GAP_MS);
    if (source.cameBackLate > 0) next[source.id] = isNews ? { count: source.cameBackLate, at: now } : last;
    if (!isNews) continue;
    const watchMs = watchMsOf(source);
    findings.push({
      type: "replay.came-back",
      title: `${figure(count)} replayed ${count === 1 ? "message" : "messages"} came back late from ${source.name}`,
      text: `A test or a replay that looked good has failed after its watch ended. The watch is now ${Math.ceil(watchMs / 1_000)} s.`,
      screen: "failed",
      data: { source: source.name, count, watchMs },
    });
  }
  return [next, findings];
}
