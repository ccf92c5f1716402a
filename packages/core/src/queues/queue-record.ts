import type { Queue, QueueSettings } from "@respool/contracts";
import type { QueueCounts } from "@respool/store";
import type { Losses, OutputHealth, StuckConsumer } from "../delivery/delivery-state.ts";
import type { OutputSettings } from "../delivery/output.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";

export interface QueueConfig extends QueueSettings {
  output: OutputSettings | null;
}

export interface QueueDefinition {
  config: QueueConfig;
  subscriptions: string[];
}

export interface QueueRecord {
  id: number;
  name: string;
  workspace: WorkspaceRecord;
  /** A deleted queue keeps its failures, and takes them back if it is created again. */
  deleted: boolean;
  config: QueueConfig;
  health: OutputHealth;
  replayJobId: number | null;
  purgeJobId: number | null;
  /** Its latest replay from the log. */
  logReplay: {
    state: Exclude<Queue["replay"]["state"], "none">;
    reason: string | null;
    jobId: number;
  } | null;
  /** The consumer that an exclusive queue serves, and when it is taken to have gone. */
  served: { consumer: string; holder?: string; until: number } | null;
  losses: Losses | null;
  /** The longest stuck first. */
  stuck: StuckConsumer[];
  /** Of the entry that entered last. */
  lastMark: number;
  counts: QueueCounts;
}

/** By queue id. Only the runtime knows them. */
export type ConsumerCounts = ReadonlyMap<number, number>;

export const LATENCY_WRAP_MS = 2 ** 48;

export function isReplayingLog({ logReplay, replayJobId }: QueueRecord): boolean {
  return logReplay !== null && logReplay.jobId === replayJobId;
}

/** The messages that a log replay hid are still being put back. */
export function isRestoring(queue: QueueRecord): boolean {
  return queue.counts.hidden > 0 && !isReplayingLog(queue);
}

export function deliveryHeld(queue: QueueRecord): boolean {
  const rearranging =
    queue.purgeJobId !== null || queue.logReplay?.state === "initializing" || isRestoring(queue);
  return queue.workspace.settings.paused || !queue.config.outgoing || queue.deleted || rearranging;
}

/** Live messages wait while a replay still has messages to put before them. */
export function liveMessagesWait(queue: QueueRecord): boolean {
  if (isReplayingLog(queue)) return queue.logReplay?.state === "active";
  return queue.replayJobId !== null && (queue.config.inOrder || queue.config.partitions > 0);
}

/** A queue as the runtime sees it. Its id and name hold; the rest may go out of date. */
export interface QueueSnapshot
  extends Pick<QueueRecord, "id" | "name" | "deleted" | "config" | "logReplay" | "served" | "stuck"> {
  workspace: Pick<WorkspaceRecord, "id" | "name">;
}

export function queueSnapshot(queue: QueueRecord): QueueSnapshot {
  const { id, name, deleted, config, logReplay, served, stuck, workspace } = queue;
  return {
    id,
    name,
    deleted,
    config,
    logReplay,
    served,
    stuck,
    workspace: { id: workspace.id, name: workspace.name },
  };
}
