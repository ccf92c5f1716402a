import { MB, overflowUsedBytes } from "@respool/contracts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { usage } from "../queues/queue-rules.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";
import { type Finding, figure } from "./alert.ts";

const STEPS_PERCENT = [80, 95];
/** Well below the first step, so that a level that wavers around it alerts once. */
const FREED_BELOW_PERCENT = 70;

interface Space {
  key: string;
  name: string;
  share: number;
  advice: string;
  screen: string;
  data: Finding["data"];
}

function spacesOf({ settings, counts }: WorkspaceRecord, queues: readonly QueueRecord[]): Space[] {
  const spool: Space = {
    key: "spool",
    name: "The spool",
    // The replay log gives way to new messages.
    share: (counts.bytes - counts.logOnlyBytes) / ((settings.maxSpoolMb ?? Infinity) * MB),
    advice: "Consume or discard messages, or raise the quota.",
    screen: "settings?tab=spool",
    data: { space: "spool" },
  };
  const overflow: Space = {
    key: "overflow",
    name: "Overflow",
    share: overflowUsedBytes(counts) / (settings.overflow.maxSpoolMb * MB),
    advice: "Resubmit or discard what it holds, or raise its limit.",
    screen: "logs?tab=overflow",
    data: { space: "overflow" },
  };
  const ofQueue = (queue: QueueRecord): Space => ({
    key: String(queue.id),
    name: `The queue ${queue.name}`,
    share: Math.max(
      usage(queue).bytes / (queue.config.maxSpoolMb * MB),
      usage(queue).messages / (queue.config.maxMessages ?? Infinity) || 0,
    ),
    advice: "Drain it, or raise its limit.",
    screen: `queues/${encodeURIComponent(queue.name)}`,
    data: { space: "queue", queue: queue.name },
  });
  return [spool, overflow, ...queues.map(ofQueue)];
}

/** `reported` holds the highest step that each space was said to have reached. */
export function spaceAlerts(
  reported: Readonly<Record<string, number>>,
  workspace: WorkspaceRecord,
  queues: readonly QueueRecord[],
): [Record<string, number>, Finding[]] {
  const steps: Record<string, number> = {};
  const findings: Finding[] = [];
  for (const { key, name, share, advice, screen, data } of spacesOf(workspace, queues)) {
    const percent = Math.floor(Math.min(share, 1) * 100);
    const last = reported[key] ?? 0;
    const step = STEPS_PERCENT.findLast((one) => percent >= one) ?? 0;
    const about = { screen, data: { ...data, percent } };
    if (step > last)
      findings.push({ type: "space.filling", title: `${name} is ${percent}% full`, text: advice, ...about });
    if (percent >= FREED_BELOW_PERCENT) steps[key] = Math.max(step, last);
    else if (last > 0)
      findings.push({
        type: "space.freed",
        title: `${name} has room again`,
        text: `It is ${percent}% full.`,
        ...about,
      });
  }
  return [steps, findings];
}

/** Dropping goes on with every publish until someone makes room. */
const QUIET_AFTER_DROPS_MS = 3_600_000;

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
  if (count <= 0 || (reported.at !== null && now - reported.at < QUIET_AFTER_DROPS_MS)) return [reported, []];
  const finding: Finding = {
    type: "messages.dropped",
    title: `${figure(count)} ${count === 1 ? "message was" : "messages were"} dropped for want of room`,
    text: "Overflow or the spool had no room for them. The audit trail says whose they were. Make room, or raise the limit.",
    screen: "logs?tab=audit",
    data: { count },
  };
  return [{ count: counts.crowdedOut, at: now }, [finding]];
}
