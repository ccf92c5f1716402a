import { ENTRY_STATE, prepared } from "@respool/store";
import { groupBy } from "../group-by.ts";
import { judgeJob, widenBy } from "../jobs/job-life.ts";
import { LATENCY_WRAP_MS, type QueueRecord } from "../queues/queue-record.ts";
import { dropHiddenTwins } from "../replay-log/hidden-entries.ts";
import { ownMessages, releaseMessages } from "../spool/references.ts";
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
const deleteEntries = prepared(({ db, oneOf }, { ids }: { ids: number[] }) =>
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

export interface Leaving {
  entry: Entry;
  /** `removed` is neither delivered nor failed: dropped, purged or set aside. */
  how: "delivered" | "failed" | "removed";
  /** For the card of a cause whose test message this is. */
  error: string | null;
}

/** Tells the job or test that replayed an entry what became of it. */
export async function reportBack(tx: Tx, leavings: readonly Leaving[], now: number): Promise<void> {
  for (const [jobId, own] of groupBy(leavings, ({ entry }) => entry.jobId)) {
    const job = jobId === null ? null : await tx.jobs.find(jobId);
    if (job) {
      if (job.type === "log-replay") await dropHiddenTwins(tx, own, now);
      job.progress.unsettled -= own.length;
      job.progress.delivered += own.filter(({ how }) => how === "delivered").length;
      job.progress.failedAgain += own.filter(({ how }) => how === "failed").length;
      if (job.progress.window) await widenBy(tx, job, own, now);
      await judgeJob(tx, job, now);
    }
    if (jobId !== null) continue;
    for (const { entry, how, error } of own) {
      const cause = entry.fromCauseId === null ? null : await tx.causes.find(entry.fromCauseId);
      if (cause?.test?.entryId !== entry.id || cause.test.state !== "waiting") continue;
      cause.test = {
        ...cause.test,
        state: how === "delivered" ? "delivered" : "failed-again",
        error,
        endedAt: now,
      };
    }
  }
}

/** Takes entries out of their queue. The caller gives each a new place, as their messages are kept. */
export async function takeEntries(
  tx: Tx,
  queue: QueueRecord,
  leavings: readonly Leaving[],
  now: number,
): Promise<void> {
  await ownMessages(
    tx,
    queue.workspace,
    leavings.map(({ entry }) => entry).filter((entry) => entry.borrowed),
  );
  await remove(tx, queue, leavings, now);
}

async function remove(tx: Tx, queue: QueueRecord, leavings: readonly Leaving[], now: number): Promise<void> {
  const entries = leavings.map(({ entry }) => entry);
  if (entries.length === 0) return;
  await tx.sql.changeEntries(deleteEntries(tx.sql, { ids: entries.map(({ id }) => id) }), entries);
  count(queue, entries, -1);
  await reportBack(
    tx,
    leavings.filter(({ entry }) => isReplayed(entry)),
    now,
  );
}

/** Takes entries out of their queue for good. */
export async function endEntries(
  tx: Tx,
  queue: QueueRecord,
  entries: readonly Entry[],
  end: Omit<Leaving, "entry">,
  now: number,
): Promise<void> {
  if (entries.length === 0) return;
  await remove(
    tx,
    queue,
    entries.map((entry) => ({ entry, how: end.how, error: end.error })),
    now,
  );
  await releaseMessages(
    tx,
    queue.workspace,
    entries.filter((entry) => !entry.borrowed),
  );
  if (end.how !== "delivered") return;
  const waitedMs = entries.reduce((sum, { enteredAt }) => sum + Math.max(now - enteredAt, 0), 0);
  queue.counts.delivered += entries.length;
  queue.counts.latencyMs = (queue.counts.latencyMs + waitedMs) % LATENCY_WRAP_MS;
}
