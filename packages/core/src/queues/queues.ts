import { type At, query } from "../operation.ts";
import { accepted } from "../refusal.ts";
import { findQueue } from "./find-queue.ts";
import { type QueueSnapshot, queueSnapshot } from "./queue-record.ts";

export const queues = {
  find: query(
    async (tx, { workspaceId }: At, name: string): Promise<QueueSnapshot> =>
      queueSnapshot(accepted(await findQueue(tx, workspaceId, name))),
  ),
};
