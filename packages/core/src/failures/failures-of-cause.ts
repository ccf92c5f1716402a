import { READ_LIMIT_CHARS } from "@respool/grouping";
import { type Expression, type SqlBool, sql } from "kysely";
import { asFailure } from "../overflow/overflow-rules.ts";
import { overflowedFailures } from "../overflow/overflowed-failures.ts";
import type { Tx } from "../tx.ts";
import type { Reach } from "./failure-filter.ts";
import type { CauseRecord, FailureRecord, Through } from "./failure-record.ts";
import type { FailureError } from "./failure-store.ts";

type Owner = readonly ["causeId" | "queueId", number];
type Place = Pick<FailureRecord, "messageId" | "id">;

const OLDEST_FIRST = sql`"messageId", "id"`;

function ownedAfter([owner, ownerId]: Owner, after: readonly number[] | null): Expression<SqlBool> {
  const [messageId = 0, id = 0] = after ?? [];
  return sql`${sql.ref(owner)} = ${ownerId} and "messageId" >= ${messageId} and ("messageId" > ${messageId} or "id" > ${id})`;
}

function oldestOf<Row extends Place>(rows: readonly Row[], limit: number): Row[] {
  return rows.toSorted((one, other) => one.messageId - other.messageId || one.id - other.id).slice(0, limit);
}

/** A cause's or a queue's failures, oldest first, optionally after a message id and id. */
export async function oldestFailures(
  tx: Tx,
  owner: Owner,
  after: readonly number[] | null,
  limit: number,
  { includeOverflow }: Reach,
): Promise<FailureRecord[]> {
  const which = ownedAfter(owner, after);
  const rows = await tx.db
    .selectFrom("failures")
    .selectAll()
    .where(which)
    .orderBy(OLDEST_FIRST)
    .limit(limit)
    .execute();
  if (!includeOverflow) return rows;
  const more = await overflowedFailures(tx)
    .selectAll()
    .where(which)
    .orderBy(OLDEST_FIRST)
    .limit(limit)
    .execute();
  return oldestOf([...more.map(asFailure), ...rows], limit);
}

export function failuresOfCause(
  tx: Tx,
  causeId: number,
  after: readonly number[] | null,
  limit: number,
  reach: Reach,
): Promise<FailureRecord[]> {
  return oldestFailures(tx, ["causeId", causeId], after, limit, reach);
}

export async function errorsOfCause(
  tx: Tx,
  causeId: number,
  after: readonly number[] | null,
  limit: number,
  { includeOverflow }: Reach,
): Promise<FailureError[]> {
  const errors: FailureError[] = [];
  for (const table of includeOverflow ? (["failures", "overflow"] as const) : (["failures"] as const)) {
    const ofCause = tx.db
      .selectFrom(table)
      .select(["id", "messageId", "failedAt"])
      .select(sql<string | null>`substr("error", 1, ${sql.lit(READ_LIMIT_CHARS)})`.as("error"))
      .where(ownedAfter(["causeId", causeId], after))
      .$narrowType<{ failedAt: number }>();
    const indexed = table === "overflow" ? ofCause.where("failureMark", "is not", null) : ofCause;
    errors.push(...(await indexed.orderBy(OLDEST_FIRST).limit(limit).execute()));
  }
  return oldestOf(errors, limit);
}

export function cursorOf(failure: Place): number[] {
  return [failure.messageId, failure.id];
}

/** How many of the failures that an operator saw are still there. Reads only those that came since. */
export async function countThrough(tx: Tx, cause: CauseRecord, { mark }: Through): Promise<number> {
  if (mark >= cause.lastMark) return cause.count;
  // Counted in the select, as a condition on the cause would have the database walk the whole cause.
  const { beyond } = await tx.db
    .selectFrom("failures")
    .select(({ fn }) => fn.countAll<number>().filterWhere("causeId", "=", cause.id).as("beyond"))
    .where("queueId", "=", cause.queue.id)
    .where("mark", ">", mark)
    .executeTakeFirstOrThrow();
  return cause.count - beyond;
}
