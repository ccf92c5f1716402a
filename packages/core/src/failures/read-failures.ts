import type { Refusal } from "@respool/contracts";
import { READ_LIMIT_CHARS } from "@respool/grouping";
import { type Expression, type SqlBool, sql } from "kysely";
import { storedId } from "../ids.ts";
import { asFailure, type OverflowRecord } from "../overflow/overflow-record.ts";
import type { Parked } from "../parked/parking-lot.ts";
import { queueByName } from "../queues/find-queue.ts";
import { notFound } from "../refusal.ts";
import type { Tx } from "../tx.ts";
import type { CauseRecord, FailureRecord, Reach } from "./failure-record.ts";

// A failure lies in the table `failures`, or in `overflow` once retention has moved it. These reads cover both.

const MARK_COLUMN = { failures: "mark", overflow: "failureMark" } as const;
type FailureTable = keyof typeof MARK_COLUMN;

export interface FailureScope extends Reach {
  workspaceId: number;
  /** With a cause, the order is oldest first. Without, the last to fail is first. */
  causeId: number | null;
  /** A deleted queue's name is good too. */
  queue: string | null;
}

type Owner = readonly ["causeId" | "queueId", number];

type Place = Pick<FailureRecord, "messageId" | "id">;

type FailureError = Place & Pick<FailureRecord, "failedAt" | "error">;

const OLDEST_FIRST = sql`"messageId", "id"`;

function tablesIn({ includeOverflow }: Reach): FailureTable[] {
  return includeOverflow ? ["overflow", "failures"] : ["failures"];
}

/** The condition picks Overflow's indexes that hold only failures. Nothing is selected yet. */
function failuresOf(tx: Tx, table: FailureTable) {
  const all = tx.db.selectFrom(table);
  return table === "overflow" ? all.where("failureMark", "is not", null) : all;
}

/** Runs one query on each table in reach. */
export async function readFailures(
  reach: Reach,
  select: (table: FailureTable) => { execute(): Promise<Parked[]> },
): Promise<FailureRecord[]> {
  const found: FailureRecord[] = [];
  for (const table of tablesIn(reach)) {
    // Kysely merges the row types of a union of tables.
    const rows = (await select(table).execute()) as (FailureRecord | OverflowRecord)[];
    found.push(...rows.map((row) => ("why" in row ? asFailure(row) : row)));
  }
  return found;
}

function ownedAfter([owner, ownerId]: Owner, after: readonly number[] | null): Expression<SqlBool> {
  const [messageId = 0, id = 0] = after ?? [];
  return sql`${sql.ref(owner)} = ${ownerId} and "messageId" >= ${messageId} and ("messageId" > ${messageId} or "id" > ${id})`;
}

function oldestOf<Row extends Place>(rows: readonly Row[], limit: number): Row[] {
  return rows.toSorted((one, other) => one.messageId - other.messageId || one.id - other.id).slice(0, limit);
}

export function cursorOf(failure: Place): number[] {
  return [failure.messageId, failure.id];
}

/** A cause's or a queue's failures, oldest first, optionally after a message id and id. */
export async function oldestFailures(
  tx: Tx,
  owner: Owner,
  after: readonly number[] | null,
  limit: number,
  reach: Reach,
): Promise<FailureRecord[]> {
  const rows = await readFailures(reach, (table) =>
    failuresOf(tx, table).selectAll().where(ownedAfter(owner, after)).orderBy(OLDEST_FIRST).limit(limit),
  );
  return oldestOf(rows, limit);
}

/** A cause's failures, oldest first, with as much of each error as its template was made from. */
export async function errorsOfCause(
  tx: Tx,
  causeId: number,
  after: readonly number[] | null,
  limit: number,
  reach: Reach,
): Promise<FailureError[]> {
  const errors: FailureError[] = [];
  for (const table of tablesIn(reach)) {
    const ofCause = failuresOf(tx, table)
      .select(["id", "messageId", "failedAt"])
      .select(sql<string | null>`substr("error", 1, ${sql.lit(READ_LIMIT_CHARS)})`.as("error"))
      .where(ownedAfter(["causeId", causeId], after))
      .$narrowType<{ failedAt: number }>();
    errors.push(...(await ofCause.orderBy(OLDEST_FIRST).limit(limit).execute()));
  }
  return oldestOf(errors, limit);
}

/** How many of the failures that an operator saw are still in one table. Reads only those that came since. */
export async function countThrough(
  tx: Tx,
  table: FailureTable,
  cause: CauseRecord,
  mark: number,
): Promise<number> {
  const count = table === "failures" ? cause.count : cause.overflow;
  if (mark >= cause.lastMark) return count;
  // Counted in the select, as a condition on the cause would have the database walk the whole cause.
  const { beyond } = await failuresOf(tx, table)
    .select(({ fn }) => fn.countAll<number>().filterWhere("causeId", "=", cause.id).as("beyond"))
    .where("queueId", "=", cause.queue.id)
    .where(MARK_COLUMN[table], ">", mark)
    .executeTakeFirstOrThrow();
  return count - beyond;
}

/** Where `failuresIn` goes on after a failure. */
export function cursorIn({ causeId }: Pick<FailureScope, "causeId">, failure: FailureRecord): number[] {
  return causeId === null ? [failure.mark, failure.id] : cursorOf(failure);
}

export async function failuresIn(
  tx: Tx,
  scope: FailureScope,
  after: readonly number[] | null,
  limit: number,
): Promise<FailureRecord[]> {
  const { workspaceId, causeId } = scope;
  if (causeId !== null) {
    const cause = await causeIn(tx, workspaceId, causeId);
    if (!cause || (scope.queue !== null && scope.queue !== cause.queue.name)) return [];
    return oldestFailures(tx, ["causeId", causeId], after, limit, scope);
  }
  const queue = scope.queue === null ? undefined : await queueByName(tx, workspaceId, scope.queue);
  if (queue === null) return [];
  const [owner, ownerId] = queue ? (["queueId", queue.id] as const) : (["workspaceId", workspaceId] as const);
  const newest = await readFailures(scope, (table) =>
    failuresOf(tx, table)
      .selectAll()
      .where(owner, "=", ownerId)
      .where(MARK_COLUMN[table], "<", after?.[0] ?? Number.MAX_SAFE_INTEGER)
      .orderBy(MARK_COLUMN[table], "desc")
      .limit(limit),
  );
  return newest.sort((one, other) => other.mark - one.mark).slice(0, limit);
}

export async function failuresById(
  tx: Tx,
  workspaceId: number,
  ids: readonly number[],
): Promise<FailureRecord[]> {
  const rows = await readFailures({ includeOverflow: true }, (table) =>
    failuresOf(tx, table).selectAll().where("id", "in", tx.sql.oneOf(ids)),
  );
  return rows.filter((row) => row.workspaceId === workspaceId);
}

export async function causeIn(tx: Tx, workspaceId: number, id: number): Promise<CauseRecord | null> {
  const cause = await tx.causes.find(id);
  return cause?.queue.workspace.id === workspaceId ? cause : null;
}

export async function findCause(tx: Tx, workspaceId: number, id: string): Promise<CauseRecord | Refusal> {
  return (await causeIn(tx, workspaceId, storedId("cause", id))) ?? notFound("cause", id);
}

/** By the counters of one queue, or of all. Those of causes leave out one that lies wholly in Overflow. */
export async function failedTotals(
  tx: Tx,
  { workspaceId, queue, includeOverflow }: Omit<FailureScope, "causeId">,
): Promise<{ total: number; inOverflow: number; causes: number }> {
  const queues = tx.db.selectFrom("queues").where("workspaceId", "=", workspaceId);
  const sums = await (queue === null ? queues : queues.where("name", "=", queue))
    .select(({ fn }) => [
      fn.sum<number | null>("failed").as("failed"),
      fn.sum<number | null>("failedInOverflow").as("inOverflow"),
      fn.sum<number | null>("causes").as("causes"),
    ])
    .executeTakeFirstOrThrow();
  const inOverflow = includeOverflow ? (sums.inOverflow ?? 0) : 0;
  return { total: (sums.failed ?? 0) + inOverflow, inOverflow, causes: sums.causes ?? 0 };
}
