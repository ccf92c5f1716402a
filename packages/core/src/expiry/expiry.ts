import { ENTRY_STATE, type Progress, progressOver, STEP_ROWS } from "@respool/store";
import { recordPolicy } from "../audit/record-action.ts";
import type { Entry } from "../delivery/entry.ts";
import { endEntries } from "../delivery/leave-queue.ts";
import { failEntries } from "../failures/fail-entries.ts";
import type { Failing } from "../failures/failure-record.ts";
import { groupBy } from "../group-by.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { overdueAction } from "./lifetime.ts";

export async function expireEntries(
  tx: Tx,
  queue: QueueRecord,
  overdue: readonly Entry[],
  now: number,
): Promise<void> {
  const failing: Failing[] = [];
  const dropped: Entry[] = [];
  for (const entry of overdue) {
    const action = overdueAction(entry, queue);
    if (action === "drop") dropped.push(entry);
    else failing.push({ entry, reason: action, error: null });
    if (action !== "stale") queue.counts.expired += 1;
  }
  await failEntries(tx, queue, failing, { now });
  if (dropped.length === 0) return;
  await endEntries(
    tx,
    queue,
    dropped,
    { how: "removed", error: "It expired, and the queue drops what expires." },
    now,
  );
  tx.emitEach(queue, dropped, { event: "removed", why: "expired" }, now);
  queue.counts.dropped += dropped.length;
  await recordPolicy(tx, queue.workspace.id, now, {
    action: "messages.drop",
    target: queue.name,
    count: dropped.length,
  });
}

async function sweepOverdue(tx: Tx, now: number): Promise<Progress> {
  const overdue = await tx.db
    .selectFrom("entries")
    .selectAll()
    .where("deadlineAt", "<=", now)
    .where("state", "!=", ENTRY_STATE.inFlight)
    .orderBy("deadlineAt")
    .limit(STEP_ROWS)
    .execute();
  for (const [queueId, own] of groupBy(overdue, (entry) => entry.queueId)) {
    await expireEntries(tx, await tx.queues.get(queueId), own, now);
  }
  return progressOver(overdue);
}

export const expiry = {
  /** Takes overdue messages from anywhere in any queue, but not those in flight. */
  async sweep(database: CoreDatabase, now: number): Promise<Progress> {
    const progress = await database.write((tx) => sweepOverdue(tx, now));
    if (progress.more) await database.engine.afterFullStep?.();
    return progress;
  },
};
