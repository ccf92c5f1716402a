import { clientStore } from "./clients/old-client-store.ts";
import { claimEntries } from "./delivery/claim.ts";
import { endTurn, lapse, noteStuck, settle } from "./delivery/settle.ts";
import { settlementParts } from "./delivery/settlement-parts.ts";
import { sweepOverdue } from "./expiry/expire-entries.ts";
import { failureStore } from "./failures/old-failure-store.ts";
import { followClock } from "./follow-clock.ts";
import { importStore } from "./import/old-import-store.ts";
import { overflowStore } from "./overflow/old-overflow-store.ts";
import { queueStore } from "./queues/old-queue-store.ts";
import { append } from "./spool/append.ts";
import { forgetKeys } from "./spool/idempotency.ts";
import type { Store } from "./store.ts";
import type { CoreDatabase } from "./tx.ts";

/** The store's operations, which are the same on every engine. */
export function createStore(database: CoreDatabase): Store {
  return {
    queues: queueStore(database),
    spool: {
      append: (request) => database.write((tx) => append(tx, database.engine, request)),
      forgetKeys: (before) => database.write((tx) => forgetKeys(tx, before)),
    },
    delivery: {
      claim: (claim) => database.write((tx) => claimEntries(tx, claim), "last", claim.queueId),
      settle: (queueId, settlements, now) =>
        Promise.all(
          settlementParts(settlements).map((part) =>
            database.write((tx) => settle(tx, queueId, part, now), "first", queueId),
          ),
        ).then((counted) => counted.flat()),
      // After the consumer's own claim, which would take the turn again.
      endTurn: (queueId, consumer) => database.write((tx) => endTurn(tx, queueId, consumer), "last"),
      noteStuck: (queueId, holder, stuck) => database.write((tx) => noteStuck(tx, queueId, holder, stuck)),
      lapse: (now, startedAt) => database.write((tx) => lapse(tx, now, startedAt)),
    },
    expiry: {
      async sweep(now) {
        const progress = await database.write((tx) => sweepOverdue(tx, now));
        if (progress.more) await database.engine.afterFullStep?.();
        return progress;
      },
    },
    failures: failureStore(database),
    imports: importStore(database),
    overflow: overflowStore(database),
    clients: clientStore(database),
    followClock: (now, after) => database.write((tx) => followClock(tx, now, after)),
    reclaimSpace: () => database.engine.reclaimSpace(),
  };
}
