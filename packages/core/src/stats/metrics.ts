import { KINDS, type Kind } from "@respool/contracts";
import { FAILED_OF_KIND, QUEUE_COUNTS, type QueueCounts } from "@respool/store";
import { oldestIn } from "../delivery/queue-entries.ts";
import { pickCounts } from "../mappings.ts";
import type { At } from "../operation.ts";
import { type ConsumerCounts, deliveryHeld, type QueueRecord } from "../queues/queue-record.ts";
import { readLog } from "../replay-log/log-rows.ts";
import type { Tx } from "../tx.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";

export const MOST_NAMED_QUEUES = 500;

/** Of one queue, or of several together. */
export interface QueueMetrics {
  name: string;
  counts: QueueCounts;
  failedByKind: [Kind, number][];
  consumers: number;
  /** Null for several together. */
  own: (Pick<QueueRecord, "config" | "health"> & { isHeld: boolean; oldestAgeMs: number }) | null;
}

export interface WorkspaceMetrics {
  workspace: Pick<WorkspaceRecord, "name" | "settings" | "replayLog" | "counts">;
  queues: QueueMetrics[];
  /** How far back the replay log reaches. */
  logAgeMs: number;
}

/** Clients make these, as many as they like. */
function isOfMqttSession({ name, config }: QueueRecord): boolean {
  return config.subscriptionSyntax === "mqtt" && /^mqtt(-share)?\//.test(name);
}

function summed(name: string, queues: readonly QueueRecord[], consumers: ConsumerCounts): QueueMetrics {
  const sum = (of: (queue: QueueRecord) => number): number =>
    queues.reduce((total, one) => total + of(one), 0);
  const counts = pickCounts(QUEUE_COUNTS, (count) => sum((one) => one.counts[count]));
  return {
    name,
    counts,
    failedByKind: KINDS.map((kind) => [kind, counts[FAILED_OF_KIND[kind]]]),
    consumers: sum(({ id }) => consumers.get(id) ?? 0),
    own: null,
  };
}

/** A workspace's figures now, in a bounded number of rows. The oldest queues keep their names, which so stay steady. */
export async function readMetrics(
  tx: Tx,
  { workspaceId, now }: At,
  consumers: ConsumerCounts,
): Promise<WorkspaceMetrics> {
  const ageMs = (since = now): number => Math.max(now - since, 0);
  const together = (name: string, queues: readonly QueueRecord[]): QueueMetrics[] =>
    queues.length === 0 ? [] : [summed(name, queues, consumers)];
  const rows = await tx.db
    .selectFrom("queues")
    .selectAll()
    .where("workspaceId", "=", workspaceId)
    .where((eb) => eb("deleted", "=", 0).or("failed", ">", 0).or("overflow", ">", 0))
    .orderBy("id")
    .execute();
  const all = await tx.queues.adoptAll(rows);
  const plain = all.filter((queue) => !isOfMqttSession(queue));
  const named: QueueMetrics[] = [];
  for (const queue of plain.slice(0, MOST_NAMED_QUEUES)) {
    const { name, config, health } = queue;
    const oldestAgeMs = ageMs((await oldestIn(tx, queue))?.publishedAt);
    named.push({
      ...summed(name, [queue], consumers),
      own: { config, health, isHeld: deliveryHeld(queue), oldestAgeMs },
    });
  }
  const { name, settings, replayLog, counts } = await tx.workspaces.get(workspaceId);
  const [oldest] = replayLog ? await readLog(tx, workspaceId, { limit: 1 }) : [];
  return {
    workspace: { name, settings, replayLog, counts },
    logAgeMs: ageMs(oldest?.loggedAt),
    queues: [
      ...named,
      ...together("(MQTT sessions)", all.filter(isOfMqttSession)),
      ...together("(other queues)", plain.slice(MOST_NAMED_QUEUES)),
    ],
  };
}
