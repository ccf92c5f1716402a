import type { WorkspaceRecord } from "@respool/core";
import { deliveryHeld, type QueueRecord } from "@respool/core";
import { QUEUE_COUNTS, type QueueCounts } from "@respool/store";
import type { Consumers } from "../delivery/consumers.ts";
import type { WorkspaceContext } from "../workspaces/workspace.ts";

export const MOST_NAMED_QUEUES = 500;

/** Of one queue, or of several together. */
export interface QueueSnapshot {
  name: string;
  counts: QueueCounts;
  consumers: number;
  /** Null for several together. */
  own: (Pick<QueueRecord, "config" | "health"> & { isHeld: boolean; oldestAgeMs: number }) | null;
}

export interface Snapshot {
  workspace: WorkspaceRecord;
  queues: QueueSnapshot[];
  /** How far back the replay log reaches. */
  logAgeMs: number;
}

/** Clients make these, as many as they like. */
function isOfMqttSession({ name, config }: QueueRecord): boolean {
  return config.subscriptionSyntax === "mqtt" && /^mqtt(-share)?\//.test(name);
}

/** A workspace's figures now, in a bounded number of rows. The oldest queues keep their names, which so stay steady. */
export async function takeSnapshot(
  { store, clock, workspaceId }: WorkspaceContext,
  consumers: Consumers,
): Promise<Snapshot> {
  const ageMs = (since: number | null | undefined): number => Math.max(clock.now() - (since ?? Infinity), 0);
  const together = (name: string, queues: readonly QueueRecord[]): QueueSnapshot[] => {
    const sum = (of: (queue: QueueRecord) => number): number =>
      queues.reduce((total, one) => total + of(one), 0);
    const counts = Object.fromEntries(
      QUEUE_COUNTS.map((count) => [count, sum((one) => one.counts[count])]),
    ) as QueueCounts;
    return queues.length === 0
      ? []
      : [{ name, counts, consumers: sum(({ id }) => consumers.count(id)), own: null }];
  };
  const all = await store.stats.queues(workspaceId);
  const plain = all.filter((queue) => !isOfMqttSession(queue));
  const named = await store.queues.details(plain.slice(0, MOST_NAMED_QUEUES).map(({ id }) => id));
  return {
    workspace: await store.workspaces.summary(workspaceId),
    logAgeMs: ageMs((await store.replayLog.detail(workspaceId))?.oldestAt),
    queues: [
      ...named.map((queue) => ({
        name: queue.name,
        counts: queue.counts,
        consumers: consumers.count(queue.id),
        own: {
          config: queue.config,
          health: queue.health,
          isHeld: deliveryHeld(queue),
          oldestAgeMs: ageMs(queue.oldest?.publishedAt),
        },
      })),
      ...together("(MQTT sessions)", all.filter(isOfMqttSession)),
      ...together("(other queues)", plain.slice(MOST_NAMED_QUEUES)),
    ],
  };
}
