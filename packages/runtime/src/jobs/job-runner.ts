import { Loop } from "../background/loop.ts";
import type { Context } from "../context.ts";

const POLL_MS = 1_000;

/** Gives each running job a step in turn. It holds no state, so a restart goes on where the store is. */
export function createJobRunner(context: Context): Loop {
  const { store, clock, logger } = context;
  return new Loop({ name: "jobs", unit: "messages" }, context, async (meter) => {
    let waitMs = POLL_MS;
    for (const id of await store.jobs.runningIds()) {
      try {
        const step = await store.jobs.step(id, clock.now());
        meter.done += step.moved;
        waitMs = Math.min(waitMs, step.waitMs ?? POLL_MS);
      } catch (error) {
        // One job that cannot go on must not hold up the others.
        meter.noteError(error);
        logger.error({ err: error, job: id }, "A job's step failed");
      }
    }
    return waitMs;
  });
}
