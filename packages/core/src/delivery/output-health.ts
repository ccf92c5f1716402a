import { isDeepStrictEqual } from "node:util";
import type { QueueConfig, QueueRecord } from "../queues/queue-record.ts";
import { runningTime } from "../workspaces/workspace-record.ts";
import { HEALTHY, type Outage, type OutputHealth } from "./delivery-state.ts";
import { backOffMs, honouredMs } from "./outcome.ts";
import type { BadAnswer, OutputSettings } from "./output.ts";
import { slowdownAt } from "./output-pace.ts";

const SHORTEST_PROBE_GAP_MS = 250;
const LONGEST_PROBE_GAP_MS = 15_000;

function probeGapMs(probes: number, config: QueueConfig, answer: BadAnswer): number {
  const gapMs = backOffMs(probes + 1, { ...config, retryDelayMs: Math.max(config.retryDelayMs, 1) }, 0);
  const boundedMs = Math.min(Math.max(gapMs, SHORTEST_PROBE_GAP_MS), LONGEST_PROBE_GAP_MS);
  return Math.max(boundedMs, honouredMs("retryAfterMs" in answer ? answer.retryAfterMs : null));
}

export function newOutage(queue: QueueRecord, answer: BadAnswer, now: number): Outage {
  return {
    since: now,
    waitFrom: runningTime(queue.workspace, now),
    error: answer.error,
    probes: 0,
    answeredAt: now,
    nextProbeAt: now + probeGapMs(0, queue.config, answer),
    probedPosition: null,
    urgent: false,
  };
}

export function outageAfter(down: Outage, config: QueueConfig, answer: BadAnswer, now: number): Outage {
  // An answer before the probe was due belongs to a send from before the outage.
  const probes = down.probes + (now >= down.nextProbeAt ? 1 : 0);
  const nextProbeAt = now + probeGapMs(probes, config, answer);
  return { ...down, error: answer.error, probes, answeredAt: now, nextProbeAt };
}

/** Has an output that is down, or was told to wait, send at once: the first message or that at `position`. */
export function probedAtOnce(health: OutputHealth, position?: number): OutputHealth {
  const { down, slowed } = health;
  const probedPosition = position === undefined ? null : position - 1;
  return {
    ...health,
    down: down && { ...down, urgent: true, probedPosition },
    slowed: slowed && { ...slowed, resumeAt: slowed.refusedAt + 1 },
    search: down ? health.search : undefined,
  };
}

/** For a message that entered at `waitFrom`. Only time during which the output took nothing counts. */
export function msUntilGivingUp(queue: QueueRecord, waitFrom: number, now: number): number {
  const stall = queue.health.down ?? slowdownAt(queue.health, now)?.stall;
  if (!stall || !queue.config.output) return Infinity;
  const waitedMs = runningTime(queue.workspace, now) - Math.max(waitFrom, stall.waitFrom);
  return Math.max(queue.config.output.giveUpAfterMs - waitedMs, 0);
}

/** For a clock that has been set back: the same waits, from now. */
export function healthByClock(queue: QueueRecord, now: number): OutputHealth {
  const health = { ...queue.health };
  const { down, slowed, lastTurnAt = now, lastDelivered } = health;
  const notAhead = (waitFrom: number): number => Math.min(waitFrom, runningTime(queue.workspace, now));
  if (down && down.answeredAt > now) {
    health.down = {
      ...down,
      since: Math.min(down.since, now),
      waitFrom: notAhead(down.waitFrom),
      answeredAt: now,
      nextProbeAt: now + (down.nextProbeAt - down.answeredAt),
    };
  }
  if (slowed && slowed.refusedAt > now) {
    health.slowed = {
      ...slowed,
      since: Math.min(slowed.since, now),
      waitFrom: notAhead(slowed.waitFrom),
      refusedAt: now,
      resumeAt: now + (slowed.resumeAt - slowed.refusedAt),
      stall: slowed.stall && { ...slowed.stall, waitFrom: notAhead(slowed.stall.waitFrom) },
    };
  }
  if (lastTurnAt > now) health.lastTurnAt = now;
  if (lastDelivered && lastDelivered.sentAt > now) health.lastDelivered = { ...lastDelivered, sentAt: now };
  health.doubts &&= health.doubts.map((doubt) => ({ ...doubt, sentAt: Math.min(doubt.sentAt, now) }));
  return health;
}

/** The settings that decide whether the destination can be reached. */
function reach(output: OutputSettings | null): unknown {
  if (!output) return null;
  const {
    name: _name,
    timeoutMs: _timeout,
    concurrency: _concurrency,
    perSecond: _perSecond,
    downAfter: _downAfter,
    giveUpAfterMs: _giveUp,
    ...rest
  } = output;
  return rest;
}

export function healthAfterChange(queue: QueueRecord, next: QueueConfig, now: number): OutputHealth {
  const { config } = queue;
  let { health } = queue;
  if (!isDeepStrictEqual(reach(config.output), reach(next.output))) return HEALTHY;
  if (config.inOrder !== next.inOrder || config.partitions !== next.partitions)
    health = { ...health, search: undefined, lastDelivered: undefined };
  if (config.outgoing || !next.outgoing) return health;
  // Nothing was probed while delivery was held, so that time must not count towards giving up.
  const { down, slowed } = health;
  const waitFrom = runningTime(queue.workspace, now);
  return {
    ...health,
    down: down && { ...down, waitFrom, nextProbeAt: now },
    slowed: slowed && { ...slowed, waitFrom, stall: null },
  };
}
