import type { AlertKind } from "@respool/contracts";
import { honouredMs } from "../delivery/outcome.ts";
import type { OutputAnswer } from "../delivery/output.ts";
import type { FailingQueue } from "../failures/deletion.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import type { SourceRecord } from "../sources/source-record.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";
import type { Finding } from "./alert.ts";
import { causeAlerts, type ToldOfCauses, type WatchedCause } from "./cause-alerts.ts";
import { consumerAlerts, type ToldOfConsumers } from "./consumer-alerts.ts";
import { deletionAlerts, type ToldOfDeletions } from "./deletion-alerts.ts";
import { dropAlerts, type ToldOfDrops } from "./drop-alerts.ts";
import { lateReturnAlerts, lateReturnsSoFar, type ToldOfLateReturns } from "./late-return-alerts.ts";
import { outputAlerts } from "./output-alerts.ts";
import { spaceAlerts } from "./space-alerts.ts";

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

/** What a webhook has been told. */
export interface Told {
  causes: ToldOfCauses;
  outputs: string[];
  consumers: ToldOfConsumers;
  spaces: Record<string, number>;
  drops: ToldOfDrops;
  deletions: ToldOfDeletions;
  lateReturns: ToldOfLateReturns;
}

/** For a new webhook, the causes that are there are not new. An outage or a lack of room is still news. */
export function toldAtFirst({ workspace, causes, sources }: Watched, now: number): Told {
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
  told: Told,
  { workspace, queues, causes: watchedCauses, failing, sources }: Watched,
  kinds: readonly AlertKind[],
  now: number,
): { told: Told; findings: Finding[] } {
  const delivering = kinds.includes("output-down") ? queues : [];
  const [outputs, ofOutputs] = outputAlerts(told.outputs, delivering, now);
  const [consumers, ofConsumers] = consumerAlerts(told.consumers, delivering, now);
  const [spaces, ofSpaces] = kinds.includes("filling")
    ? spaceAlerts(told.spaces, workspace, queues)
    : [{}, []];
  const [drops, ofDrops] = kinds.includes("filling")
    ? dropAlerts(told.drops, workspace, now)
    : [{ count: workspace.counts.crowdedOut, at: null }, []];
  const hearsOfDeletions = kinds.some((kind) => KINDS_WITH_DELETIONS.includes(kind));
  const [deletions, ofDeletions] = deletionAlerts(told.deletions, hearsOfDeletions ? failing : [], now);
  const [causes, ofCauses] = causeAlerts(told.causes, watchedCauses, kinds, now);
  const [lateReturns, ofReturns] =
    kinds.includes("new-cause") || kinds.includes("growing-cause")
      ? lateReturnAlerts(told.lateReturns, sources, now)
      : [lateReturnsSoFar(sources), []];
  return {
    told: { causes, outputs, consumers, spaces, drops, deletions, lateReturns },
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
