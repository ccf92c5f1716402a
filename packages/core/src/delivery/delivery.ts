import { command } from "../operation.ts";
import type { CoreDatabase } from "../tx.ts";
import { claim } from "./claim.ts";
import type { StuckConsumer } from "./delivery-state.ts";
import { followClock } from "./follow-clock.ts";
import { lapse } from "./leases.ts";
import { settle } from "./settle.ts";

export const delivery = {
  claim,
  settle,
  lapse: command(lapse),
  followClock: command(followClock),

  /** Lets an exclusive queue serve the next consumer at once. */
  endTurn: (database: CoreDatabase, queueId: number, consumer: string): Promise<void> =>
    // After the consumer's own claim, which would take the turn again.
    database.write(async (tx) => {
      const queue = await tx.queues.get(queueId);
      if (queue.served?.consumer === consumer) queue.served = null;
    }, "last"),

  /** Replaces what that node has said of the queue's stuck consumers. */
  setStuck: command(async (tx, queueId: number, holder: string, stuck: StuckConsumer[]): Promise<void> => {
    const queue = await tx.queues.find(queueId);
    // Nothing would take back the word of a node that has been given up.
    if (!queue || !(await tx.isLive(holder))) return;
    const others = queue.stuck.filter((one) => one.holder !== holder);
    queue.stuck = [...others, ...stuck].sort((a, b) => a.since - b.since);
  }),
};
