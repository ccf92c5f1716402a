import { STEP_ROWS, type Tables } from "@respool/store";
import { sql } from "kysely";
import { type Copy, copyOf } from "../delivery/entry.ts";
import { type FailureRecord, failureTextBytes } from "../failures/failure-record.ts";
import { groupBy } from "../group-by.ts";
import type { Tx } from "../tx.ts";
import { NO_QUEUE, type OverflowRecord } from "./overflow-record.ts";

/** A publish to thousands of full queues changes a group for each, so they share statements. */
async function countGroups(tx: Tx, records: readonly OverflowRecord[], sign: 1 | -1): Promise<void> {
  const groups = new Map<string, Tables["overflowGroups"]>();
  for (const { workspaceId, queueId, why, size, mark } of records) {
    const key = `${workspaceId} ${queueId} ${why}`;
    const empty = { workspaceId, queueId: queueId ?? NO_QUEUE, why, count: 0, bytes: 0, lastMark: 0 };
    const group = groups.get(key) ?? empty;
    group.count += sign;
    group.bytes += sign * size;
    group.lastMark = Math.max(group.lastMark, mark);
    groups.set(key, group);
  }
  const all = [...groups.values()];
  for (let from = 0; from < all.length; from += STEP_ROWS) {
    await tx.db
      .insertInto("overflowGroups")
      .values(all.slice(from, from + STEP_ROWS))
      .onConflict((conflict) =>
        conflict.columns(["workspaceId", "queueId", "why"]).doUpdateSet((eb) => ({
          count: eb("overflowGroups.count", "+", eb.ref("excluded.count")),
          bytes: eb("overflowGroups.bytes", "+", eb.ref("excluded.bytes")),
          ...(sign > 0 && { lastMark: eb.ref("excluded.lastMark") }),
        })),
      )
      .execute();
  }
  if (sign > 0) return;
  await tx.db
    .deleteFrom("overflowGroups")
    .where("workspaceId", "in", tx.sql.oneOf([...new Set(all.map(({ workspaceId }) => workspaceId))]))
    .where("queueId", "in", tx.sql.oneOf(all.map(({ queueId }) => queueId)))
    .where("count", "=", 0)
    .execute();
}

/** A message counts towards Overflow's quota with its first copy there, and until its last has gone. */
async function countMessages(tx: Tx, records: readonly OverflowRecord[], sign: 1 | -1): Promise<void> {
  const byMessage = new Map(groupBy(records, ({ messageId }) => messageId));
  const copies = tx.db
    .selectFrom("overflow")
    .select("id")
    .where("messageId", "=", sql.ref<number>("messages.id"));
  const withOthers = await tx.db
    .selectFrom("messages")
    .select("id")
    .where("id", "in", tx.sql.oneOf([...byMessage.keys()]))
    .where((eb) => eb.exists(copies))
    .execute();
  for (const { id } of withOthers) byMessage.delete(id);
  for (const [copy] of byMessage.values())
    if (copy) (await tx.workspaces.get(copy.workspaceId)).counts.overflowBytes += sign * copy.size;
}

/** The records must not be in the table: not yet, or no longer. */
async function countOverflow(tx: Tx, records: readonly OverflowRecord[], sign: 1 | -1): Promise<void> {
  if (records.length === 0) return;
  for (const { workspaceId, queueId, causeId, failureMark, size, error, history } of records) {
    const workspace = await tx.workspaces.get(workspaceId);
    const textBytes = failureTextBytes({ error, history });
    workspace.counts.bytes += sign * textBytes;
    workspace.counts.overflowBytes += sign * textBytes;
    workspace.counts.overflow += sign;
    if (queueId === null) {
      if (sign > 0) workspace.counts.spilled += 1;
      continue;
    }
    const { counts } = await tx.queues.get(queueId);
    counts.overflow += sign;
    counts.overflowBytes += sign * (size + textBytes);
    if (sign > 0) counts.overflowed += 1;
    if (failureMark !== null) counts.failedInOverflow += sign;
    if (causeId !== null) (await tx.causes.get(causeId)).overflow += sign;
  }
  await countMessages(tx, records, sign);
  await countGroups(tx, records, sign);
}

/** Every row comes through this, which keeps the counters true (G9). */
export async function addToOverflow(tx: Tx, records: readonly OverflowRecord[]): Promise<void> {
  await countOverflow(tx, records, 1);
  await tx.sql.insertMany("overflow", records);
}

/** Every row goes through this. The caller gives each copy a new place. */
export async function takeOverflow(tx: Tx, records: readonly OverflowRecord[]): Promise<void> {
  await tx.deleteRows("overflow", records);
  await countOverflow(tx, records, -1);
}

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
