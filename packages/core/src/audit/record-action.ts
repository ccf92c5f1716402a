import { type AuditEntry, type ChangeKind, POLICY_ACTOR } from "@respool/contracts";
import type { Tx } from "../tx.ts";

const HOUR_MS = 3_600_000;

/** Who does something, and when. */
export interface AuditStamp {
  actor: string;
  now: number;
}

export type AuditedAction = Pick<AuditEntry, "action" | "target" | "count">;

const SEARCHES: readonly AuditedAction["action"][] = [
  "failures.export",
  "failures.replay-matches",
  "failures.discard-matches",
];

/** What else an action changes, by the start of its name, where that is not a cached record that reports itself. */
const KIND_OF_SUBJECT: Record<string, ChangeKind | undefined> = {
  cause: "failures",
  client: "clients",
  "client-profile": "clients",
  source: "sources",
  sent: "sources",
  webhook: "alerts",
};

/** A search quotes its text, which is part of a body, and no log may hold that. */
function loggedTarget({ action, target }: AuditedAction): string {
  return SEARCHES.includes(action) ? target.replace(/".*/s, "…") : target;
}

/** Adds to the audit trail, and returns the entry's id. */
export async function recordAction(
  tx: Tx,
  workspaceId: number,
  { actor, now }: AuditStamp,
  entry: AuditedAction,
  bucket: string | null = null,
): Promise<number> {
  const id = await tx.newId();
  await tx.sql.insertMany("audit", [{ id, workspaceId, at: now, actor, ...entry, bucket }]);
  tx.changed(workspaceId, "audit");
  const kind = KIND_OF_SUBJECT[entry.action.slice(0, entry.action.indexOf("."))];
  if (kind) tx.changed(workspaceId, kind);
  // What a policy does is told message by message.
  if (actor !== POLICY_ACTOR)
    tx.emit(
      await tx.workspaces.get(workspaceId),
      null,
      { event: "action", action: entry.action, target: loggedTarget(entry), by: actor },
      now,
    );
  return id;
}

/** For what holds for the whole server. */
export async function recordEverywhere(tx: Tx, stamp: AuditStamp, entry: AuditedAction): Promise<void> {
  for (const { id } of await tx.db.selectFrom("workspaces").select("id").execute())
    await recordAction(tx, id, stamp, entry);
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
  entry: AuditedAction & { count: number },
): Promise<void> {
  if (entry.count === 0) return;
  const bucket = `${workspaceId} ${Math.floor(now / HOUR_MS)} ${entry.action} ${entry.target}`;
  const earlier = await tx.db
    .selectFrom("audit")
    .select("id")
    .where("bucket", "=", bucket)
    .executeTakeFirst();
  tx.changed(workspaceId, "audit");
  if (earlier) await addToRecord(tx, earlier.id, entry.count);
  else await recordAction(tx, workspaceId, { actor: POLICY_ACTOR, now }, entry, bucket);
}

/** A filter as the target of an entry. */
export function filterWords(filter: object): string {
  const given = Object.entries(filter).filter(([, value]) => value !== undefined);
  return given.map(([name, value]) => `${name} ${JSON.stringify(value)}`).join(", ");
}
