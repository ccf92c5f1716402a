import type { QueueStore } from "./queues/old-queue-store.ts";

export interface Store {
  queues: QueueStore;
}
