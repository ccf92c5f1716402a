import { ENTRY_STATE, type EntryState, prepared } from "@respool/store";
import { sql } from "kysely";
import { groupBy } from "../group-by.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { keepsUp } from "../queues/queue-rules.ts";
import type { Tx } from "../tx.ts";
import { type Entry, isReplayed, REPLAY_OFFSET } from "./entry.ts";

// Writing and reading entries. Every entry comes, changes and goes through this file, which keeps the counters true (G9).

type Lease = Pick<Entry, "dueAt" | "holder">;

const putInFlight = prepared(({ db, oneOf }, { ids, dueAt, holder }: Lease & { ids: number[] }) =>
  db
    .updateTable("entries")
    .set((eb) => ({ dueAt, holder, state: ENTRY_STATE.inFlight, lease: eb("lease", "+", 1) }))
    .where("id", "in", oneOf(ids)),
);
const deleteByIds = prepared(({ db, oneOf }, { ids }: { ids: number[] }) =>
  db.deleteFrom("entries").where("id", "in", oneOf(ids)),
);

function count(queue: QueueRecord, entries: readonly Entry[], sign: 1 | -1): void {
  const { counts } = queue;
  for (const entry of entries) {
    if (entry.state === ENTRY_STATE.inFlight) counts.inFlight += sign;
    else if (entry.state === ENTRY_STATE.hidden) counts.hidden += sign;
    else counts.waiting += sign;
    counts.bytes += sign * entry.size;
    if (isReplayed(entry)) {
      counts.replayed += sign;
      counts.replayedBytes += sign * entry.size;
    }
  }
}

export async function insertEntries(tx: Tx, entries: readonly Entry[]): Promise<void> {
  await tx.sql.insertMany("entries", entries);
  for (const [queueId, own] of groupBy(entries, (entry) => entry.queueId)) {
    const queue = await tx.queues.get(queueId);
    count(queue, own, 1);
    for (const entry of own) {
      if (!isReplayed(entry)) queue.counts.entered += 1;
      queue.lastMark = Math.max(queue.lastMark, entry.mark);
    }
  }
}

/** Puts waiting entries in flight, changing them in place. */
export async function leaseEntries(
  tx: Tx,
  queue: QueueRecord,
  entries: readonly Entry[],
  { dueAt, holder }: Lease,
): Promise<void> {
  await tx.sql.changeEntries(
    putInFlight(tx.sql, { ids: entries.map(({ id }) => id), dueAt, holder }),
    entries,
  );
  count(queue, entries, -1);
  for (const entry of entries) {
    entry.state = ENTRY_STATE.inFlight;
    entry.lease += 1;
    entry.dueAt = dueAt;
    entry.holder = holder;
  }
  tx.recent?.addEntries(entries);
  count(queue, entries, 1);
}

export async function changeEntries(
  tx: Tx,
  queue: QueueRecord,
  changes: readonly { before: Entry; after: Entry }[],
  columns: readonly (keyof Entry)[],
): Promise<void> {
  if (changes.length === 0) return;
  const after = changes.map((change) => change.after);
  await tx.sql.updateMany("entries", columns, after);
  count(
    queue,
    changes.map((change) => change.before),
    -1,
  );
  count(queue, after, 1);
  tx.touch(queue);
}

/** Only the rows and counters. `takeEntries` and `endEntries` also report to the job or test that sent them. */
export async function deleteEntries(tx: Tx, queue: QueueRecord, entries: readonly Entry[]): Promise<void> {
  if (entries.length === 0) return;
  await tx.sql.changeEntries(deleteByIds(tx.sql, { ids: entries.map(({ id }) => id) }), entries);
  count(queue, entries, -1);
}

export const WAITING: readonly EntryState[] = [ENTRY_STATE.ready, ENTRY_STATE.retrying];
/** All but `hidden`, which is in no order. */
export const EVERY_STATE: readonly EntryState[] = [...WAITING, ENTRY_STATE.inFlight];

/** A position and id that lie after every replayed entry, and before every live one. */
const BEFORE_LIVE: readonly number[] = [0, 0];

type Range = { queueId: number; state: EntryState; limit: number; position: number; id: number };

const entriesAfter = prepared(({ db }, { queueId, state, limit, position, id }: Range) =>
  db
    .selectFrom("entries")
    .selectAll()
    .where("queueId", "=", queueId)
    .where("state", "=", state)
    .where("position", ">=", position)
    .where((eb) => eb("position", ">", position).or("id", ">", id))
    .orderBy("position")
    .orderBy("id")
    .limit(limit),
);

const readEntries = prepared(({ db, oneOf }, { ids }: { ids: number[] }) =>
  db.selectFrom("entries").selectAll().where("id", "in", oneOf(ids)),
);

const firstReadyIds = prepared(({ db }, { queueId, limit }: Pick<Range, "queueId" | "limit">) =>
  db
    .selectFrom("entries")
    .select("id")
    .where("queueId", "=", queueId)
    .where("state", "=", ENTRY_STATE.ready)
    .orderBy("position")
    .orderBy("id")
    .limit(limit),
);

/** Those that are there, by id. */
export async function entriesWithIds(tx: Tx, wanted: readonly number[]): Promise<Map<number, Entry>> {
  const found = new Map<number, Entry>();
  const ids: number[] = [];
  for (const id of wanted) {
    const recent = tx.recent?.entry(id);
    if (recent) found.set(id, recent);
    else ids.push(id);
  }
  if (ids.length > 0)
    for (const entry of (await tx.sql.run(readEntries(tx.sql, { ids }))).rows) found.set(entry.id, entry);
  return found;
}

export async function firstReady(tx: Tx, queue: QueueRecord, limit: number): Promise<Entry[]> {
  if (!tx.recent?.keepsEntries || !keepsUp(queue))
    return firstEntries(tx, queue.id, [ENTRY_STATE.ready], limit);
  const ids = (await tx.sql.run(firstReadyIds(tx.sql, { queueId: queue.id, limit }))).rows.map(
    ({ id }) => id,
  );
  const byId = await entriesWithIds(tx, ids);
  return ids.map((id) => byId.get(id)).filter((entry) => entry !== undefined);
}

/** A queue's first entries in delivery order, optionally after a position and id. */
export async function firstEntries(
  tx: Tx,
  queueId: number,
  states: readonly EntryState[],
  limit: number,
  after: readonly number[] | null = null,
): Promise<Entry[]> {
  const [position = REPLAY_OFFSET, id = 0] = after ?? [];
  let entries: Entry[] = [];
  // One read for each state follows the index. One for all would sort the whole queue.
  for (const state of states) {
    const { rows } = await tx.sql.run(entriesAfter(tx.sql, { queueId, state, limit, position, id }));
    entries = entries.concat(rows);
  }
  return states.length === 1
    ? entries
    : entries.sort((a, b) => a.position - b.position || a.id - b.id).slice(0, limit);
}

/** The first replayed entries and the first live ones: each kind is in order of age by itself. */
export async function firstOfEachKind(
  tx: Tx,
  queue: QueueRecord,
  states: readonly EntryState[],
  limit: number,
): Promise<Entry[]> {
  const live = await firstEntries(tx, queue.id, states, limit, BEFORE_LIVE);
  if (queue.counts.replayed === 0) return live;
  const replayed = (await firstEntries(tx, queue.id, states, limit)).filter((entry) => entry.position < 0);
  return [...replayed, ...live];
}

export function entriesOfMessages(
  tx: Tx,
  queueId: number,
  states: readonly EntryState[],
  messageIds: readonly number[],
): Promise<Entry[]> {
  return tx.db
    .selectFrom("entries")
    .selectAll()
    .where("queueId", "=", queueId)
    .where("state", "in", states)
    .where("position", "in", tx.sql.oneOf(messageIds.flatMap((id) => [id, id + REPLAY_OFFSET])))
    .execute();
}

/** The first entry of each partition that has none in flight, in delivery order. */
export async function partitionHeads(tx: Tx, queue: QueueRecord): Promise<Entry[]> {
  const ofQueue = tx.db.selectFrom("entries").where("queueId", "=", queue.id);
  const inFlight = await ofQueue.select("partition").where("state", "=", ENTRY_STATE.inFlight).execute();
  const busy = new Set(inFlight.map(({ partition }) => partition));
  const free = Array.from({ length: queue.config.partitions }, (_, partition) => partition).filter(
    (one) => !busy.has(one),
  );
  const head = ofQueue
    .select("id")
    .where("partition", "=", sql.ref<number>("free.value"))
    .orderBy("position")
    .orderBy("id")
    .limit(1);
  const heads = sql<number>`(select ${head} from ${tx.sql.oneOf(free)} as "free")`;
  return tx.db.selectFrom("entries").selectAll().where("id", "in", heads).orderBy("position").execute();
}

/** Of the messages in the queue: the first publish, and the earliest `waitFrom`. */
export async function oldestIn(
  tx: Tx,
  queue: QueueRecord,
): Promise<{ publishedAt: number; waitFrom: number } | null> {
  if (queue.counts.waiting + queue.counts.inFlight === 0) return null;
  const entries = await firstOfEachKind(tx, queue, EVERY_STATE, 1);

  return {
    publishedAt: Math.min(...entries.map((entry) => entry.publishedAt)),
    waitFrom: Math.min(...entries.map((entry) => entry.waitFrom)),
  };
}
