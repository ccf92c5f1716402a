import type { Tables } from "@respool/store";
import { ENTRY_STATE, prepared, STEP_ROWS } from "@respool/store";
import { type Kysely, type SelectQueryBuilder, sql } from "kysely";
import type { Tx } from "../tx.ts";

function retriesOf(db: Kysely<Tables>, queueId: number): SelectQueryBuilder<Tables, "entries", object> {
  return (
    db
      .selectFrom("entries")
      // As a parameter, it would not pick the partial index.
      .where("state", "=", sql.lit(ENTRY_STATE.retrying))
      .where("queueId", "=", queueId)
      .orderBy("dueAt")
  );
}

const nextRetry = prepared(({ db }, { queueId }: { queueId: number }) =>
  retriesOf(db, queueId).select("dueAt").limit(1),
);

/** Makes the retries that are due ready again, and says when the next is. */
export async function wakeRetries(tx: Tx, queueId: number, now: number): Promise<number | null> {
  const nextDueAt = async (): Promise<number | null> =>
    (await tx.first(nextRetry(tx.sql, { queueId })))?.dueAt ?? null;
  const dueAt = await nextDueAt();
  if (dueAt === null || dueAt > now) return dueAt;
  await tx.db
    .updateTable("entries")
    .set({ state: ENTRY_STATE.ready, dueAt: null })
    .where("id", "in", retriesOf(tx.db, queueId).select("id").where("dueAt", "<=", now).limit(STEP_ROWS))
    .execute();
  return nextDueAt();
}
