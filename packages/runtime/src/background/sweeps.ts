import { clockWatch, DAY_MS, SAMPLE_EVERY_MS } from "@respool/core";
import type { Progress } from "@respool/store";
import type { Context } from "../context.ts";
import { Loop } from "./loop.ts";

/** How long an empty cause and an ended job still answer to a link. */
const RESULTS_KEPT_MS = 30 * DAY_MS;

/** The loops that act on deadlines. Those are rows, as a timer cannot span a restart or 25 days. */
export function createSweeps(context: Context): Loop[] {
  const { clock } = context;
  let startedAt = clock.now();
  let sampledQueueId: number | null = null;
  const sweep = (
    name: string,
    unit: string,
    everyMs: number,
    step: (now: number) => Promise<Progress>,
  ): Loop =>
    new Loop({ name, unit }, context, async (meter) => {
      const { done, more } = await step(clock.now());
      meter.done += done;
      return more ? 0 : everyMs;
    });

  return [
    sweep("expiry", "messages", 250, (now) => context.core.expiry.sweep(now)),
    sweep("unsettled deliveries", "messages", 250, (now) => {
      // The clock may be set back.
      startedAt = Math.min(startedAt, now);
      return context.core.delivery.lapse(now, startedAt);
    }),
    sweep("stuck consumers", "connections", 1_000, (now) => context.consumers.sweepStuck(now)),
    sweep("clock watch", "steps", 250, clockWatch(context.core)),
    sweep("failure retention", "failures", 1_000, (now) => context.core.retention.failures(now)),
    sweep("overflow retention", "messages", 10_000, (now) => context.core.retention.overflow(now)),
    sweep("replay log quota", "messages", 250, (now) => context.core.replayLogSweeps.keepWithinQuota(now)),
    sweep("hidden messages", "messages", 250, () => context.core.replayLogSweeps.restoreHidden()),
    sweep("old sent copies", "messages", 1_000, (now) => context.core.watches.forgetSent(now)),
    sweep("retained messages", "messages", 1_000, (now) => context.core.retained.forgetExpired(now)),
    sweep("statistics", "steps", SAMPLE_EVERY_MS, async (now) => {
      sampledQueueId = await context.core.sampling.step(now, sampledQueueId ?? 0);
      return { done: 1, more: sampledQueueId !== null };
    }),
    sweep("old statistics", "samples", 60_000, (now) => context.core.sampling.forgetOld(now)),
    sweep("idempotency keys", "keys", 60_000, (now) => context.core.spool.forgetKeys(now)),
    sweep("empty causes", "causes", 60_000, (now) =>
      context.core.retention.forgetEmptyCauses(now - RESULTS_KEPT_MS),
    ),
    sweep("broken uploads", "messages", 10_000, (now) => context.core.uploads.sweep(now)),
    sweep("ended jobs", "jobs", 60_000, (now) => context.core.jobSteps.forgetEnded(now - RESULTS_KEPT_MS)),
    sweep("queues of ended sessions", "queues", 60_000, (now) => context.core.mqttSessions.forgetQueues(now)),
    sweep("disk space", "pages", 1_000, () => context.core.spool.reclaimSpace()),
  ];
}
