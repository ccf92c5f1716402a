import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";
import type { Finding } from "./alert.ts";

/** Dropping goes on with every publish until someone makes room. */
const QUIET_MS = 3_600_000;

export interface ReportedDrops {
  count: number;
  at: number | null;
}

export function dropAlerts(
  reported: ReportedDrops,
  { counts }: WorkspaceRecord,
  now: number,
): [ReportedDrops, Finding[]] {
  const count = counts.crowdedOut - reported.count;
  if (count <= 0 || (reported.at !== null && now - reported.at < QUIET_MS)) return [reported, []];
  const finding: Finding = {
    type: "messages.dropped",
    title: `${count.toLocaleString("en-US")} ${count === 1 ? "message was" : "messages were"} dropped for want of room`,
    text: "Overflow or the spool had no room for them. The audit trail says whose they were. Make room, or raise the limit.",
    screen: "logs?tab=audit",
    data: { count },
  };
  return [{ count: counts.crowdedOut, at: now }, [finding]];
}
