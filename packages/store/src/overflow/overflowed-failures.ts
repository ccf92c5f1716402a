import type { SelectQueryBuilder } from "kysely";
import type { Tables } from "../tables.ts";
import type { Tx } from "../tx.ts";
import { takeOverflow } from "./count-overflow.ts";

/** The condition picks the indexes that hold only failures. Nothing is selected yet. */
function overflowedFailures(tx: Tx): SelectQueryBuilder<Tables, "overflow", object> {
  return tx.db.selectFrom("overflow").where("failureMark", "is not", null);
}

export async function takeOverflowed(tx: Tx, failures: readonly { id: number }[]): Promise<void> {
  if (failures.length === 0) return;
  const ids = tx.sql.oneOf(failures.map(({ id }) => id));
  await takeOverflow(tx, await overflowedFailures(tx).selectAll().where("id", "in", ids).execute());
}
