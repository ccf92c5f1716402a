import { holdsText, type Page, type Queue, type QueuesQuery, soughtText } from "@respool/contracts";
import type { QueueRecord } from "@respool/core";
import { invalid, nameCursor, readNameCursor, toPage } from "@respool/core";
import type { Consumers } from "../delivery/consumers.ts";
import type { WorkspaceContext } from "../workspaces/workspace.ts";

const REPLAY_RANK: Queue["replay"]["state"][] = [
  "none",
  "complete",
  "failed",
  "pending-complete",
  "active",
  "initializing",
];

interface Place {
  value: number;
  name: string;
}

async function sortValue(
  { store }: WorkspaceContext,
  consumers: Consumers,
  { sort, includeOverflow }: QueuesQuery,
  queues: readonly QueueRecord[],
): Promise<(queue: QueueRecord) => number> {
  if (sort === "name") return () => 0;
  if (sort === "consumers") return ({ id }) => consumers.count(id);
  if (sort === "replay") return ({ logReplay }) => REPLAY_RANK.indexOf(logReplay?.state ?? "none");
  if (sort === "failed" && includeOverflow) return ({ counts }) => counts.failed + counts.failedInOverflow;
  if (sort !== "oldest") return ({ counts }) => counts[sort];
  const filled = queues.filter(({ counts }) => counts.waiting + counts.inFlight > 0);
  const details = await store.queues.details(filled.map(({ id }) => id));
  const oldest = new Map(details.map((queue) => [queue.id, queue.oldest?.publishedAt]));
  // Sorts as the age does, and does not move between two pages.
  return ({ id }) => -(oldest.get(id) ?? Number.MAX_SAFE_INTEGER);
}

function readPlace(cursor: string): Place {
  const [, value, name] = /^(-?\d+) (.+)$/s.exec(readNameCursor(cursor)) ?? [];
  if (name === undefined) throw invalid("cursor", "is not a nextCursor of this list");
  return { value: Number(value), name };
}

/** Sorted here and not by the store, which knows nothing of consumers. */
export async function pageOfQueues(
  context: WorkspaceContext,
  consumers: Consumers,
  query: QueuesQuery,
): Promise<Page<QueueRecord>> {
  const { q = "", type, replayed, sort, order, cursor, limit } = query;
  const sought = soughtText(q);
  const queues = (await context.store.queues.all(context.workspaceId)).filter(
    ({ name, config, logReplay }) =>
      holdsText(name, sought) && (!type || config.type === type) && (!replayed || logReplay),
  );
  const valueOfQueue = await sortValue(context, consumers, query, queues);
  const sign = order === "asc" ? 1 : -1;
  const compare = (a: Place, b: Place): number =>
    sign * (a.value - b.value) ||
    (sort === "name" ? sign : 1) * (Number(a.name > b.name) - Number(a.name < b.name));
  const after = cursor === undefined ? null : readPlace(cursor);
  const places = queues
    .map((queue) => ({ queue, name: queue.name, value: valueOfQueue(queue) }))
    .filter((place) => !after || compare(place, after) > 0)
    .sort(compare);
  return toPage(
    places,
    limit,
    ({ value, name }) => nameCursor({ name: `${value} ${name}` }),
    ({ queue }) => queue,
  );
}
