import { IDLE, type NodeRecord, type Progress } from "@respool/store";
import { releaseAllOf } from "../delivery/leases.ts";
import { leaveAllOf } from "../mqtt-sessions/mqtt-sessions.ts";
import { command } from "../operation.ts";
import type { CoreDatabase, Tx } from "../tx.ts";

/** Puts back what a node that is gone had in flight, ends its consumers' turns and its MQTT connections, then forgets it. */
async function clearAfterGone(tx: Tx, now: number): Promise<Progress> {
  const gone = await tx.db.selectFrom("nodes").select("id").where("gone", "=", 1).limit(1).executeTakeFirst();
  if (!gone) return IDLE;
  // Sessions first: what one of them may have had at QoS 2 must not go back to its group.
  const sessions = await leaveAllOf(tx, gone.id, now);
  if (sessions.more) return sessions;
  const entries = await releaseAllOf(tx, gone.id, now);
  if (!entries.more) await tx.db.deleteFrom("nodes").where("id", "=", gone.id).execute();
  return { done: sessions.done + entries.done, more: true };
}

export const nodes = {
  /** Where there can be no peers, all earlier nodes are gone by this. */
  join: (database: CoreDatabase, node: NodeRecord): Promise<void> =>
    database.write(async (tx) => {
      if (!database.engine.peers) await tx.db.updateTable("nodes").set({ gone: 1 }).execute();
      await tx.sql.insertMany("nodes", [{ ...node, gone: 0 }]);
    }),
  leave: command(async ({ db }, id: string) => {
    await db.updateTable("nodes").set({ gone: 1 }).where("id", "=", id).execute();
  }),
  clearAfterGone: command(clearAfterGone),
};
