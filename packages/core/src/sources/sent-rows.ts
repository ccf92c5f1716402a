import type { SentResult } from "@respool/contracts";
import type { SentRow, Tables } from "@respool/store";
import { STEP_ROWS } from "@respool/store";
import type { SelectQueryBuilder } from "kysely";
import { packNumbers } from "../ids.ts";
import type { Tx } from "../tx.ts";
import type { SentScope } from "./sent-record.ts";

export type KeptCopy = SentRow & { messageId: number };

export function withCopies(rows: readonly SentRow[]): KeptCopy[] {
  return rows.filter((row): row is KeptCopy => row.messageId !== null);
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

export async function totalsOf(
  tx: Tx,
  scope: SentScope,
): Promise<{ total: number; bytes: number; lastMark: number }> {
  const row = await copiesIn(tx, scope)
    .select(({ fn }) => [
      fn.countAll().as("total"),
      fn.sum("size").as("bytes"),
      fn.max("mark").as("lastMark"),
    ])
    .executeTakeFirstOrThrow();
  return { total: Number(row.total), bytes: Number(row.bytes), lastMark: Number(row.lastMark) };
}

export async function nextStep(tx: Tx, scope: SentScope): Promise<{ rows: KeptCopy[]; step: SentResult }> {
  const rows = await copiesIn(tx, scope)
    .selectAll()
    .orderBy("mark")
    .limit(STEP_ROWS + 1)
    .execute();
  const missing = scope.ids ? scope.ids.length - rows.length : 0;
  const skippedAs = missing > 0 ? { "not-found": missing } : {};
  const next = rows[STEP_ROWS];
  return {
    rows: withCopies(rows.slice(0, STEP_ROWS)),
    step: { done: 0, skippedAs, nextCursor: next ? packNumbers([next.mark]) : null },
  };
}
