import { Refusal } from "@respool/contracts";
import { notFound } from "../refusal.ts";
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

export async function findQueue(tx: Tx, workspaceId: number, name: string): Promise<QueueRecord | Refusal> {
  const queue = await queueByName(tx, workspaceId, name);
  return queue && !queue.deleted ? queue : noSuchQueue(name);
}

export function noSuchQueue(name: string): Refusal {
  return notFound("queue", name, "Check the name, or create the queue first.");
}

export function hasOutput(name: string): Refusal {
  return new Refusal(
    "has-output",
    `The queue ${JSON.stringify(name)} pushes its messages to an output. Remove that to receive from it.`,
  );
}
