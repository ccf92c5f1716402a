import type { Progress } from "@respool/store";
import type { ClientStore } from "./clients/client-store.ts";
import type { DeliveryStore } from "./delivery/delivery-store.ts";
import type { ExpiryStore } from "./expiry/expiry-store.ts";
import type { FailureStore } from "./failures/failure-store.ts";
import type { ImportStore } from "./import/import-store.ts";
import type { OverflowStore } from "./overflow/overflow-store.ts";
import type { QueueStore } from "./queues/old-queue-store.ts";
import type { SpoolStore } from "./spool/spool-store.ts";

export interface Store {
  queues: QueueStore;
  spool: SpoolStore;
  delivery: DeliveryStore;
  expiry: ExpiryStore;
  failures: FailureStore;
  imports: ImportStore;
  overflow: OverflowStore;
  clients: ClientStore;
  /**
   * For a clock that was set back: a wait that seems to begin after `now` begins now. Any node may repeat it.
   * It goes in steps: pass on what it returns, until that is null.
   */
  followClock(now: number, after: readonly number[] | null): Promise<readonly number[] | null>;
  /** Gives some of the space of deleted rows back to the file system. */
  reclaimSpace(): Promise<Progress>;
}
