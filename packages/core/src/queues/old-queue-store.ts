import type { CoreDatabase } from "../tx.ts";
import { allQueues, queueByName } from "./find-queue.ts";
import type { QueueRecord } from "./queue-record.ts";
import { subscriptionsOfOne } from "./subscriptions.ts";

export interface QueueStore {
  find(workspaceId: number, name: string): Promise<QueueRecord | null>;
  detail(id: number): Promise<{ subscriptions: string[] }>;
  all(workspaceId: number): Promise<QueueRecord[]>;
}

export function queueStore(database: CoreDatabase): QueueStore {
  return {
    find: (workspaceId, name) =>
      database.read(async (tx) => {
        const queue = await queueByName(tx, workspaceId, name);
        return queue?.deleted ? null : queue;
      }),
    detail: (id) => database.read(async (tx) => ({ subscriptions: await subscriptionsOfOne(tx, id) })),
    all: (workspaceId) => database.read((tx) => allQueues(tx, workspaceId)),
  };
}
