import { groupBy } from "../group-by.ts";
import type { Tx } from "../tx.ts";

/** Reads those of several queues or replay logs at once, and gives a look-up by id. */
export async function subscriptionsOf(
  tx: Tx,
  owners: readonly { id: number }[],
): Promise<(id: number) => string[]> {
  const rows = await tx.db
    .selectFrom("subscriptions")
    .select(["ownerId", "pattern"])
    .where("ownerId", "in", tx.sql.oneOf(owners.map(({ id }) => id)))
    .orderBy("ownerId")
    .orderBy("place")
    .execute();
  const byOwner = groupBy(rows, (row) => row.ownerId);
  return (id) => byOwner.get(id)?.map((row) => row.pattern) ?? [];
}

export async function replaceSubscriptions(
  tx: Tx,
  ownerId: number,
  patterns: readonly string[],
): Promise<void> {
  await tx.db.deleteFrom("subscriptions").where("ownerId", "=", ownerId).execute();
  await tx.sql.insertMany(
    "subscriptions",
    patterns.map((pattern, place) => ({ ownerId, place, pattern })),
  );
}

export async function subscriptionsOfOne(tx: Tx, id: number): Promise<string[]> {
  return (await subscriptionsOf(tx, [{ id }]))(id);
}
