import type { QueueRecord } from "../queues/queue-record.ts";
import { runningTime } from "../workspaces/workspace-record.ts";
import type { OutputHealth, Slowdown } from "./delivery-state.ts";
import { honouredMs } from "./outcome.ts";

const FIRST_PER_SECOND = 2;
/** A destination that takes less is kept to it by the pauses. */
const LEAST_PER_SECOND = 1;
const SHORTEST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 15_000;
const FORGOTTEN_AFTER_MS = 60_000;
/** Timers and commits are coarser than a shorter gap, so such sends go in small groups. */
const TICK_MS = 50;

export function slowdownAt({ slowed }: OutputHealth, now: number): Slowdown | undefined {
  return slowed && now - slowed.resumeAt < FORGOTTEN_AFTER_MS ? slowed : undefined;
}

function isFarFromKnownLimit({ perSecond, tooMuch }: Slowdown): boolean {
  return tooMuch === null || perSecond > tooMuch * 1.3;
}

export interface SlowDownRequest {
  error: string;
  retryAfterMs: number | null;
  sentAt: number;
  /** What the destination was taking just before. */
  recentPerSecond: number;
}

export function slowedDown(queue: QueueRecord, request: SlowDownRequest, now: number): Slowdown {
  const { error, sentAt, recentPerSecond } = request;
  const before = slowdownAt(queue.health, now);
  const askedMs = honouredMs(request.retryAfterMs);
  // Sends that were under way together count as one, or a burst would cut the rate once for each.
  if (before && sentAt < before.resumeAt)
    return { ...before, resumeAt: Math.max(before.resumeAt, now + askedMs) };

  const waitFrom = runningTime(queue.workspace, now);
  const pauses = before?.stall?.pauses ?? 0;
  const pauseMs = askedMs || Math.round(Math.min(SHORTEST_PAUSE_MS * 1.5 ** pauses, LONGEST_PAUSE_MS));
  const stall = { pauses: pauses + 1, waitFrom: before?.stall?.waitFrom ?? waitFrom };
  const pause = { error, refusedAt: now, resumeAt: now + pauseMs, stall };
  if (!before) {
    const perSecond = Math.max(recentPerSecond * 0.7, FIRST_PER_SECOND);
    return { since: now, waitFrom, perSecond, tooMuch: null, ...pause };
  }
  // A quota that is used up refuses at any rate, so only the first refusal says that the rate was too high.
  if (before.stall) return { ...before, ...pause };
  const perSecond = Math.max(before.perSecond * (isFarFromKnownLimit(before) ? 0.6 : 0.7), LEAST_PER_SECOND);
  return { ...before, ...pause, perSecond, tooMuch: before.perSecond };
}

/** The rate doubles each second until it meets a limit, and then gains 5% a second: less where a refusal costs a long pause. */
export function spedUp(health: OutputHealth, now: number): Slowdown | undefined {
  const slowed = slowdownAt(health, now);
  if (!slowed) return undefined;
  const pauseSeconds = Math.min(Math.max((slowed.resumeAt - slowed.refusedAt) / 1_000, 1), 10);
  const gain = isFarFromKnownLimit(slowed) ? 0.7 : 0.05 / pauseSeconds;
  return { ...slowed, perSecond: slowed.perSecond + gain, stall: null };
}

export interface Allowance {
  /** How many may be sent now. */
  max: number;
  /** The turn of the first of them, and the time from each turn to the next. */
  from: number;
  gapMs: number;
}

/** Null when neither the output's `perSecond` nor its destination sets a pace. */
export function allowance({ config, health }: QueueRecord, now: number): Allowance | null {
  const slowed = slowdownAt(health, now);
  const perSecond = Math.min(config.output?.perSecond ?? Infinity, slowed?.perSecond ?? Infinity);
  if (perSecond === Infinity) return null;
  const gapMs = 1_000 / perSecond;
  const earliest = gapMs < TICK_MS ? now - TICK_MS : now;
  const from = Math.max((health.lastTurnAt ?? -Infinity) + gapMs, slowed?.resumeAt ?? 0, earliest);
  return { max: Math.max(Math.floor((now - from) / gapMs) + 1, 0), from, gapMs };
}
