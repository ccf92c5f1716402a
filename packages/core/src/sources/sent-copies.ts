import type { Refusal } from "@respool/contracts";
import type { SentRow, Tables } from "@respool/store";
import { type Progress, progressOver, STEP_ROWS } from "@respool/store";
import type { SelectQueryBuilder } from "kysely";
import type { Act } from "../act.ts";
import { record, recordPolicy } from "../audit/record.ts";
import type { Entry } from "../delivery/entry.ts";
import { validateCount } from "../failures/replay-rules.ts";
import { groupBy } from "../group-by.ts";
import { readHeads, readMessages } from "../spool/read-messages.ts";
import { releaseMessages } from "../spool/references.ts";
import type { Tx } from "../tx.ts";
import type { SentScope } from "./sent-row.ts";
import type { SentRecord, SentStep, SentTotals } from "./source-store.ts";

export type Kept = SentRow & { messageId: number };

export function withCopies(rows: readonly SentRow[]): Kept[] {
  return rows.filter((row): row is Kept => row.messageId !== null);
}

export function copiesIn(tx: Tx, scope: SentScope): SelectQueryBuilder<Tables, "sent", object> {
  const { workspaceId, source, queue, causeId, jobId, ids, from, through } = scope;
  let rows = tx.db
    .selectFrom("sent")
    .where("messageId", "is not", null)
    .where((eb) => eb.and({ workspaceId, source, causeId, jobId }));
  if (queue !== undefined) {
    const named = tx.db.selectFrom("queues").select("id").where("workspaceId", "=", workspaceId);
    rows = rows.where("queueId", "in", named.where("name", "=", queue));
  }
  if (ids) rows = rows.where("id", "in", tx.sql.oneOf(ids));
  if (from !== undefined) rows = rows.where("mark", ">=", from);
  return through === undefined ? rows : rows.where("mark", "<=", through);
}

export async function totalsOf(tx: Tx, scope: SentScope): Promise<SentTotals> {
  const row = await copiesIn(tx, scope)
    .select(({ fn }) => [
      fn.countAll().as("total"),
      fn.sum("size").as("bytes"),
      fn.max("mark").as("lastMark"),
    ])
    .executeTakeFirstOrThrow();
  return { total: Number(row.total), bytes: Number(row.bytes), lastMark: Number(row.lastMark) };
}

export async function listSent(
  tx: Tx,
  scope: SentScope,
  before: number | null,
  limit: number,
): Promise<SentTotals & { rows: SentRecord[] }> {
  const page = copiesIn(tx, { ...scope, through: before === null ? undefined : before - 1 });
  const found = withCopies(await page.selectAll().orderBy("mark", "desc").limit(limit).execute());
  const messageOf = await readHeads(tx, found);
  const rows: SentRecord[] = [];
  for (const row of found) {
    const queue = (await tx.queues.get(row.queueId)).name;
    rows.push({ ...row, queue, keptUntil: row.watched ? null : row.dueAt, message: messageOf(row) });
  }
  return { ...(await totalsOf(tx, scope)), rows };
}

export async function sentBody(tx: Tx, workspaceId: number, id: number): Promise<Buffer | null> {
  const [row] = withCopies(
    await copiesIn(tx, { workspaceId, ids: [id] })
      .selectAll()
      .execute(),
  );
  return row ? (await readMessages(tx, [row]))(row).body : null;
}

export async function nextStep(tx: Tx, scope: SentScope): Promise<{ rows: Kept[]; step: SentStep }> {
  const rows = await copiesIn(tx, scope)
    .selectAll()
    .orderBy("mark")
    .limit(STEP_ROWS + 1)
    .execute();
  const missing = scope.ids ? scope.ids.length - rows.length : 0;
  const skippedAs = missing > 0 ? { "not-found": missing } : {};
  return {
    rows: withCopies(rows.slice(0, STEP_ROWS)),
    step: { done: 0, skippedAs, next: rows[STEP_ROWS]?.mark ?? null },
  };
}

/** The rows stay, so that a message which comes back is still known, and its test or job still hears of it. */
export async function discardSent(
  tx: Tx,
  scope: SentScope,
  confirmCount: number | null,
  act: Act,
): Promise<SentStep | Refusal> {
  const { total, lastMark } = await totalsOf(tx, scope);
  const seen = { mark: lastMark, count: confirmCount ?? total };
  const refusal = validateCount(seen, total, confirmCount, (count) => `there are ${count} sent copies`);
  if (refusal) return refusal;
  const { rows, step } = await nextStep(tx, scope);
  for (const [queueId, own] of groupBy(rows, (row) => row.queueId)) {
    const queue = await tx.queues.get(queueId);
    await tx.sql.updateMany(
      "sent",
      ["messageId"],
      own.map(({ id }) => ({ id, messageId: null })),
    );
    await releaseMessages(tx, queue.workspace, own);
    const entries = own.map((row): Entry => JSON.parse(row.entry));
    tx.emitEach(queue, entries, { event: "removed", why: "discarded", by: act.actor }, act.now);
    await record(tx, scope.workspaceId, act, {
      action: "sent.discard",
      target: queue.name,
      count: own.length,
    });
  }
  return { ...step, done: rows.length };
}

export async function forgetSent(tx: Tx, now: number): Promise<Progress> {
  const due = await tx.db.selectFrom("sent").selectAll().where("dueAt", "<=", now).limit(STEP_ROWS).execute();
  await tx.deleteRows("sent", due);
  for (const [queueId, own] of groupBy(withCopies(due), (row) => row.queueId)) {
    const { workspace, name } = await tx.queues.get(queueId);
    await releaseMessages(tx, workspace, own);
    await recordPolicy(tx, workspace.id, now, { action: "sent.delete-old", target: name, count: own.length });
  }
  return progressOver(due);
}
