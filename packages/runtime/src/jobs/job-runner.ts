import type { Core } from "@respool/core";
import { Loop, type LoopHost } from "../background/loop.ts";

const POLL_MS = 1_000;

/** Gives each running job a step in turn. It holds no state, so a restart goes on where the store is. */
export function createJobRunner(host: LoopHost & { core: Core }): Loop {
  const { core, clock, logger } = host;
  return new Loop({ name: "jobs", unit: "messages" }, host, async (meter) => {
    let waitMs = POLL_MS;
    for (const id of await core.jobSteps.unendedIds()) {
      try {
        const step = await core.jobSteps.step(id, clock.now());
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
