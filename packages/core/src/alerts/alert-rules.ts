import type { AlertKind } from "@respool/contracts";
import { honouredMs } from "../delivery/outcome.ts";
import type { OutputAnswer } from "../delivery/output.ts";
import type { FailingQueue } from "../failures/deletion.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import type { SourceRecord } from "../sources/source-record.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";
import type { Finding } from "./alert.ts";
import { causeAlerts, type ReportedCauses, type WatchedCause } from "./cause-alerts.ts";
import { consumerAlerts, type ReportedConsumers } from "./consumer-alerts.ts";
import { deletionAlerts, type ReportedDeletions } from "./deletion-alerts.ts";
import { lateReturnAlerts, lateReturnsSoFar, type ReportedLateReturns } from "./late-return-alerts.ts";
import { outputAlerts } from "./output-alerts.ts";
import { dropAlerts, type ReportedDrops, spaceAlerts } from "./space-alerts.ts";

/** With this many waiting, a webhook is passed by, and learns later what is still news then. */
export const MOST_WAITING_ALERTS = 100;
/** Far longer than a send can take. */
export const ALERT_LEASE_MS = 60_000;

const MOST_ATTEMPTS = 15;
const FIRST_RETRY_MS = 5_000;
export const LONGEST_ALERT_RETRY_MS = 900_000;

const KINDS_WITH_DELETIONS: readonly AlertKind[] = ["new-cause", "growing-cause", "filling"];

export interface Watched {
  workspace: WorkspaceRecord;
  queues: QueueRecord[];
  causes: WatchedCause[];
  failing: FailingQueue[];
  sources: SourceRecord[];
}

/** What has been reported to a webhook. It is stored in the column `told`. */
interface Reported {
  causes: ReportedCauses;
  outputs: string[];
  consumers: ReportedConsumers;
  spaces: Record<string, number>;
  drops: ReportedDrops;
  deletions: ReportedDeletions;
  lateReturns: ReportedLateReturns;
}

/** For a new webhook, the causes that are there are not new. An outage or a lack of room is still news. */
export function reportedAtFirst({ workspace, causes, sources }: Watched, now: number): Reported {
  const byId = Object.fromEntries(causes.map(({ id, count, firstAt }) => [id, { count, firstAt, at: now }]));
  return {
    causes: { byId, singlesAt: [], summedAt: null },
    outputs: [],
    consumers: {},
    spaces: {},
    drops: { count: workspace.counts.crowdedOut, at: null },
    deletions: { until: {}, sentAt: [] },
    lateReturns: lateReturnsSoFar(sources),
  };
}

export function findAlerts(
  reported: Reported,
  { workspace, queues, causes: watchedCauses, failing, sources }: Watched,
  kinds: readonly AlertKind[],
  now: number,
): { reported: Reported; findings: Finding[] } {
  const delivering = kinds.includes("output-down") ? queues : [];
  const [outputs, ofOutputs] = outputAlerts(reported.outputs, delivering, now);
  const [consumers, ofConsumers] = consumerAlerts(reported.consumers, delivering, now);
  const [spaces, ofSpaces] = kinds.includes("filling")
    ? spaceAlerts(reported.spaces, workspace, queues)
    : [{}, []];
  const [drops, ofDrops] = kinds.includes("filling")
    ? dropAlerts(reported.drops, workspace, now)
    : [{ count: workspace.counts.crowdedOut, at: null }, []];
  const hearsOfDeletions = kinds.some((kind) => KINDS_WITH_DELETIONS.includes(kind));
  const [deletions, ofDeletions] = deletionAlerts(reported.deletions, hearsOfDeletions ? failing : [], now);
  const [causes, ofCauses] = causeAlerts(reported.causes, watchedCauses, kinds, now);
  const [lateReturns, ofReturns] =
    kinds.includes("new-cause") || kinds.includes("growing-cause")
      ? lateReturnAlerts(reported.lateReturns, sources, now)
      : [lateReturnsSoFar(sources), []];
  return {
    reported: { causes, outputs, consumers, spaces, drops, deletions, lateReturns },
    findings: [
      ...ofOutputs,
      ...ofConsumers,
      ...ofCauses,
      ...ofSpaces,
      ...ofDrops,
      ...ofDeletions,
      ...ofReturns,
    ],
  };
}

/** Null if the alert is done with, delivered or not. */
export function alertRetryMs(answer: OutputAnswer, attempts: number): number | null {
  if (answer.kind === "delivered" || answer.kind === "permanent" || attempts >= MOST_ATTEMPTS) return null;
  return Math.max(
    Math.min(FIRST_RETRY_MS * 2 ** (attempts - 1), LONGEST_ALERT_RETRY_MS),
    honouredMs(answer.retryAfterMs),
  );
}
