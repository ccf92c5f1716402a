import { type Core, DAY_MS, SAMPLE_EVERY_MS } from "@respool/core";
import { IDLE, type Progress } from "@respool/store";
import type { Consumers } from "../delivery/consumers.ts";
import { Loop, type LoopHost } from "./loop.ts";

/** How long an empty cause and an ended job still answer to a link. */
const RESULTS_KEPT_MS = 30 * DAY_MS;

/** Acts once the clock has gone back, and at the start, as it may have while the server was off. */
function clockWatch(core: Core): (now: number) => Promise<Progress> {
  let lastSeen = Infinity;
  let isFollowing = false;
  let after: readonly number[] | null = null;
  return async (now) => {
    if (now < lastSeen) [isFollowing, after] = [true, null];
    lastSeen = now;
    if (!isFollowing) return IDLE;
    after = await core.delivery.followClock(now, after);
    isFollowing = after !== null;
    return { done: 1, more: isFollowing };
  };
}

/** The loops that act on deadlines. Those are rows, as a timer cannot span a restart or 25 days. */
export function createSweeps(host: LoopHost & { core: Core }, consumers: Consumers): Loop[] {
  const { core, clock } = host;
  let startedAt = clock.now();
  let sampledQueueId: number | null = null;
  const sweep = (
    name: string,
    unit: string,
    everyMs: number,
    step: (now: number) => Promise<Progress>,
  ): Loop =>
    new Loop({ name, unit }, host, async (meter) => {
      const { done, more } = await step(clock.now());
      meter.done += done;
      return more ? 0 : everyMs;
    });

  return [
    sweep("expiry", "messages", 250, (now) => core.expiry.sweep(now)),
    sweep("unsettled deliveries", "messages", 250, (now) => {
      // The clock may be set back.
      startedAt = Math.min(startedAt, now);
      return core.delivery.lapse(now, startedAt);
    }),
    sweep("stuck consumers", "connections", 1_000, (now) => consumers.sweepStuck(now)),
    sweep("clock watch", "steps", 250, clockWatch(core)),
    sweep("failure retention", "failures", 1_000, (now) => core.retention.failures(now)),
    sweep("overflow retention", "messages", 10_000, (now) => core.retention.overflow(now)),
    sweep("replay log quota", "messages", 250, (now) => core.replayLogSweeps.keepWithinQuota(now)),
    sweep("hidden messages", "messages", 250, () => core.replayLogSweeps.restoreHidden()),
    sweep("old sent copies", "messages", 1_000, (now) => core.watches.forgetSent(now)),
    sweep("retained messages", "messages", 1_000, (now) => core.retained.forgetExpired(now)),
    sweep("statistics", "steps", SAMPLE_EVERY_MS, async (now) => {
      sampledQueueId = await core.sampling.step(now, sampledQueueId ?? 0);
      return { done: 1, more: sampledQueueId !== null };
    }),
    sweep("old statistics", "samples", 60_000, (now) => core.sampling.forgetOld(now)),
    sweep("idempotency keys", "keys", 60_000, (now) => core.spool.forgetKeys(now)),
    sweep("empty causes", "causes", 60_000, (now) => core.retention.forgetEmptyCauses(now - RESULTS_KEPT_MS)),
    sweep("broken uploads", "messages", 10_000, (now) => core.uploads.sweep(now)),
    sweep("ended jobs", "jobs", 60_000, (now) => core.jobSteps.forgetEnded(now - RESULTS_KEPT_MS)),
    sweep("queues of ended sessions", "queues", 60_000, (now) => core.mqttSessions.forgetQueues(now)),
    sweep("disk space", "pages", 1_000, () => core.spool.reclaimSpace()),
  ];
}
