import { queueStore } from "./queues/old-queue-store.ts";
import type { Store } from "./store.ts";
import type { CoreDatabase } from "./tx.ts";

/** The store's operations, which are the same on every engine. */
export function createStore(database: CoreDatabase): Store {
  return {
    queues: queueStore(database),
  };
}
