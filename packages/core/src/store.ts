import type { FailureStore } from "./failures/failure-store.ts";
import type { ImportStore } from "./import/import-store.ts";
import type { OverflowStore } from "./overflow/overflow-store.ts";
import type { QueueStore } from "./queues/old-queue-store.ts";

export interface Store {
  queues: QueueStore;
  failures: FailureStore;
  imports: ImportStore;
  overflow: OverflowStore;
}
