import type { Tables } from "@respool/store";
import type { SelectQueryBuilder } from "kysely";
import type { Reach } from "../failures/failure-filter.ts";
import type { CauseRecord, Through } from "../failures/failure-record.ts";
import type { Tx } from "../tx.ts";
import { takeOverflow } from "./count-overflow.ts";

/** The condition picks the indexes that hold only failures. Nothing is selected yet. */
export function overflowedFailures(tx: Tx): SelectQueryBuilder<Tables, "overflow", object> {
  return tx.db.selectFrom("overflow").where("failureMark", "is not", null);
}

/** How many of the failures that an operator saw are in Overflow now, or 0 if those are not in reach. */
export async function overflowedThrough(
  tx: Tx,
  cause: CauseRecord,
  { mark, includeOverflow }: Through & Reach,
): Promise<number> {
  if (!includeOverflow) return 0;
  const { beyond } = await overflowedFailures(tx)
    .select(({ fn }) => fn.countAll<number>().filterWhere("causeId", "=", cause.id).as("beyond"))
    .where("queueId", "=", cause.queue.id)
    .where("failureMark", ">", mark)
    .executeTakeFirstOrThrow();
  return cause.overflow - beyond;
}

export async function takeOverflowed(tx: Tx, failures: readonly { id: number }[]): Promise<void> {
  if (failures.length === 0) return;
  const ids = tx.sql.oneOf(failures.map(({ id }) => id));
  await takeOverflow(tx, await overflowedFailures(tx).selectAll().where("id", "in", ids).execute());
}
