import { failureStore } from "./failures/old-failure-store.ts";
import { importStore } from "./import/old-import-store.ts";
import { overflowStore } from "./overflow/old-overflow-store.ts";
import { queueStore } from "./queues/old-queue-store.ts";
import type { Store } from "./store.ts";
import type { CoreDatabase } from "./tx.ts";

/** The store's operations, which are the same on every engine. */
export function createStore(database: CoreDatabase): Store {
  return {
    queues: queueStore(database),
    failures: failureStore(database),
    imports: importStore(database),
    overflow: overflowStore(database),
  };
}
