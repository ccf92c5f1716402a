import { ENTRY_STATE, prepared } from "@respool/store";
import { groupBy } from "../group-by.ts";
import { type QueueRecord } from "../queues/queue-record.ts";
import type { Tx } from "../tx.ts";
import { type Entry, isReplayed } from "./entry.ts";

// Every entry comes, changes and goes through these functions, which keep the counters true (G9).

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
