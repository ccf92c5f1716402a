import { type Copy, copyOf } from "../delivery/entry.ts";
import type { FailureRecord } from "../failures/failure-record.ts";
import type { Tx } from "../tx.ts";
import { addToOverflow } from "./count-overflow.ts";
import type { OverflowRecord } from "./overflow-store.ts";

/** Puts copies that are in no other place into Overflow. A failure keeps its cause and error there. */
export async function setAside(
  tx: Tx,
  copies: readonly (Copy & Partial<FailureRecord>)[],
  why: OverflowRecord["why"],
  now: number,
): Promise<void> {
  if (copies.length === 0) return;
  const nextMark = await tx.sequence();
  const records: OverflowRecord[] = [];
  for (const copy of copies) {
    const { causeId = null, reason = null, failedAt = null, error = null, keptFrom = null } = copy;
    const queue = await tx.queues.get(copy.queueId);
    tx.emit(queue, copy, { event: "overflowed", why }, now);
    records.push({
      ...copyOf(copy),
      mark: nextMark(),
      workspaceId: queue.workspace.id,
      subscriber: null,
      why,
      at: now,
      causeId,
      reason,
      failedAt,
      error,
      keptFrom,
      failureMark: keptFrom === null ? null : copy.mark,
    });
  }
  await addToOverflow(tx, records);
}
