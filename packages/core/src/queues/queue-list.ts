import {
  type Attention,
  holdsText,
  type Page,
  type Queue,
  type QueuesQuery,
  soughtText,
} from "@respool/contracts";
import { oldestIn } from "../delivery/queue-entries.ts";
import { crashingSince } from "../delivery/suspicion.ts";
import { deletingFailures } from "../failures/deletion.ts";
import { nameCursor, readNameCursor, toPage } from "../ids.ts";
import type { At } from "../operation.ts";
import { invalid } from "../refusal.ts";
import type { Tx } from "../tx.ts";
import { allQueues } from "./find-queue.ts";
import type { ConsumerCounts, QueueRecord } from "./queue-record.ts";
import { isNearlyFull, isUnread } from "./queue-rules.ts";
import { queueViews } from "./queue-view.ts";

const MOST_NEEDING_ATTENTION = 10;

const REPLAY_RANK: Queue["replay"]["state"][] = [
  "none",
  "complete",
  "failed",
  "pending-complete",
  "active",
  "initializing",
];

interface SortKey {
  value: number;
  name: string;
}

async function sortValue(
  tx: Tx,
  consumers: ConsumerCounts,
  { sort, includeOverflow }: QueuesQuery,
  queues: readonly QueueRecord[],
): Promise<(queue: QueueRecord) => number> {
  if (sort === "name") return () => 0;
  if (sort === "consumers") return ({ id }) => consumers.get(id) ?? 0;
  if (sort === "replay") return ({ logReplay }) => REPLAY_RANK.indexOf(logReplay?.state ?? "none");
  if (sort === "failed" && includeOverflow) return ({ counts }) => counts.failed + counts.failedInOverflow;
  if (sort !== "oldest") return ({ counts }) => counts[sort];
  const filled = queues.filter(({ counts }) => counts.waiting + counts.inFlight > 0);
  const oldest = new Map<number, number | undefined>();
  for (const queue of filled) oldest.set(queue.id, (await oldestIn(tx, queue))?.publishedAt);
  // Sorts as the age does, and does not move between two pages.
  return ({ id }) => -(oldest.get(id) ?? Number.MAX_SAFE_INTEGER);
}

function readSortKey(cursor: string): SortKey {
  const [, value, name] = /^(-?\d+) (.+)$/s.exec(readNameCursor(cursor)) ?? [];
  if (name === undefined) throw invalid("cursor", "is not a nextCursor of this list");
  return { value: Number(value), name };
}

/** Sorted here and not in SQL, which knows nothing of consumers. */
export async function listQueues(
  tx: Tx,
  { workspaceId, now }: At,
  query: QueuesQuery,
  consumers: ConsumerCounts,
): Promise<Page<Queue>> {
  const { q = "", type, replayed, sort, order, cursor, limit } = query;
  const sought = soughtText(q);
  const queues = (await allQueues(tx, workspaceId)).filter(
    ({ name, config, logReplay }) =>
      holdsText(name, sought) && (!type || config.type === type) && (!replayed || logReplay),
  );
  const valueOfQueue = await sortValue(tx, consumers, query, queues);
  const sign = order === "asc" ? 1 : -1;
  const compare = (a: SortKey, b: SortKey): number =>
    sign * (a.value - b.value) ||
    (sort === "name" ? sign : 1) * (Number(a.name > b.name) - Number(a.name < b.name));
  const after = cursor === undefined ? null : readSortKey(cursor);
  const keyed = queues
    .map((queue) => ({ queue, name: queue.name, value: valueOfQueue(queue) }))
    .filter((key) => !after || compare(key, after) > 0)
    .sort(compare);
  const { items, nextCursor } = toPage(
    keyed,
    limit,
    ({ value, name }) => nameCursor({ name: `${value} ${name}` }),
    ({ queue }) => queue,
  );
  return { items: await queueViews(tx, items, consumers, now), nextCursor };
}

export async function queuesNeedingAttention(
  tx: Tx,
  { workspaceId, now }: At,
  consumers: ConsumerCounts,
): Promise<Attention> {
  const queues = (await allQueues(tx, workspaceId)).sort((a, b) => b.counts.waiting - a.counts.waiting);
  const some = async (needs: (queue: QueueRecord) => boolean): Promise<Attention["held"]> => {
    const found = queues.filter(needs);
    return {
      total: found.length,
      items: await queueViews(tx, found.slice(0, MOST_NEEDING_ATTENTION), consumers, now),
    };
  };
  return {
    outputsDown: await some((queue) => queue.health.down !== null),
    stuckConsumers: await some(({ stuck }) => stuck.length > 0),
    crashingConsumers: await some((queue) => crashingSince(queue, now) !== null),
    unread: await some(
      (queue) => isUnread(queue, consumers.get(queue.id) ?? 0) && crashingSince(queue, now) === null,
    ),
    nearlyFull: await some(isNearlyFull),
    held: await some(({ config, counts }) => !config.outgoing && counts.waiting > 0),
    deletingFailures: await deletingFailures(tx, { workspaceId, now }, MOST_NEEDING_ATTENTION),
  };
}
