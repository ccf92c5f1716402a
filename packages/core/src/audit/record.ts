import { POLICY_ACTOR } from "@respool/contracts";
import type { Act } from "../store.ts";
import type { Tx } from "../tx.ts";
import type { AuditRecord } from "./audit-store.ts";

const HOUR_MS = 3_600_000;

type Deed = Pick<AuditRecord, "action" | "target" | "count">;

const SEARCHES: readonly Deed["action"][] = [
  "failures.export",
  "failures.replay-matches",
  "failures.discard-matches",
];

/** A search quotes its text, which is part of a body, and no log may hold that. */
function loggedTarget({ action, target }: Deed): string {
  return SEARCHES.includes(action) ? target.replace(/".*/s, "…") : target;
}

/** Adds to the audit trail, and returns the entry's id. */
export async function record(
  tx: Tx,
  workspaceId: number,
  { actor, now }: Act,
  deed: Deed,
  bucket: string | null = null,
): Promise<number> {
  const id = await tx.newId();
  await tx.sql.insertMany("audit", [{ id, workspaceId, at: now, actor, ...deed, bucket }]);
  tx.changes.workspaceIds.add(workspaceId);
  // What a policy does is told message by message.
  if (actor !== POLICY_ACTOR)
    tx.emit(
      await tx.workspaces.get(workspaceId),
      null,
      { event: "action", action: deed.action, target: loggedTarget(deed), by: actor },
      now,
    );
  return id;
}

/** For what holds for the whole server. */
export async function recordEverywhere(tx: Tx, act: Act, deed: Deed): Promise<void> {
  for (const { id } of await tx.db.selectFrom("workspaces").select("id").execute())
    await record(tx, id, act, deed);
}

export async function addToRecord(tx: Tx, id: number, count: number): Promise<void> {
  if (count === 0) return;
  await tx.db
    .updateTable("audit")
    .set((eb) => ({ count: eb("count", "+", count) }))
    .where("id", "=", id)
    .execute();
}

/** A policy acts again and again, so what it does to one target within an hour shares an entry. */
export async function recordPolicy(
  tx: Tx,
  workspaceId: number,
  now: number,
  deed: Deed & { count: number },
): Promise<void> {
  if (deed.count === 0) return;
  const bucket = `${workspaceId} ${Math.floor(now / HOUR_MS)} ${deed.action} ${deed.target}`;
  const earlier = await tx.db
    .selectFrom("audit")
    .select("id")
    .where("bucket", "=", bucket)
    .executeTakeFirst();
  if (earlier) await addToRecord(tx, earlier.id, deed.count);
  else await record(tx, workspaceId, { actor: POLICY_ACTOR, now }, deed, bucket);
}
