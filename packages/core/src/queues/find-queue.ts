import { Refusal } from "@respool/contracts";
import { type At, command, type Operation } from "../operation.ts";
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

/** A command on the queue of a name. */
export function queueCommand<Args extends unknown[], Result>(
  run: (tx: Tx, queue: QueueRecord, now: number, ...args: Args) => Promise<Result>,
): Operation<[at: At, queueName: string, ...args: Args], Exclude<Result | Refusal, Refusal>> {
  return command(
    async (tx, { workspaceId, now }: At, name: string, ...args: Args): Promise<Result | Refusal> => {
      const queue = await findQueue(tx, workspaceId, name);
      return queue instanceof Refusal ? queue : run(tx, queue, now, ...args);
    },
  );
}

/** Without the deleted ones. */
export async function allQueues(tx: Tx, workspaceId: number): Promise<QueueRecord[]> {
  const rows = await tx.db
    .selectFrom("queues")
    .selectAll()
    .where("workspaceId", "=", workspaceId)
    .where("deleted", "=", 0)
    .execute();
  return tx.queues.adoptAll(rows);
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
