import type { Tx } from "../tx.ts";
import type { QueueRecord } from "./queue-record.ts";

/** Finds a deleted queue too. */
export async function queueByName(tx: Tx, workspaceId: number, name: string): Promise<QueueRecord | null> {
  const row = await tx.db
    .selectFrom("queues")
    .selectAll()
    .where("workspaceId", "=", workspaceId)
    .where("name", "=", name)
    .executeTakeFirst();
  return row ? tx.queues.adopt(row) : null;
}
