import type { QueueRecord } from "../queues/queue-record.ts";
import type { Losses, Passing, Run } from "./delivery-state.ts";
import type { Entry } from "./entry.ts";
import type { Outcome } from "./outcome.ts";

// G11. A message is lost when its consumer goes, or lets its lease lapse, without settling it. Any of the messages
// that were lost together may have crashed the consumer, so each becomes a suspect, and suspects go out singly.

/** How long suspects go out singly, and how often the number doubles after that. */
export const WIDEN_MS = 1_000;
/** The queues of MQTT sessions have no attempt limit, so a message that crashes the client would block them for ever. */
const SESSION_ATTEMPTS = 5;
/** When no more than these are left, there may be no healthy message to try, and those acknowledged before must do. */
const LEFT_OVER = 10;

export interface Suspicion {
  /** How long its consumer is given nothing else. */
  aloneMs: number | null;
  /** How many messages the queue had delivered when this one was first lost alone, or as the likeliest cause. */
  deliveredThen: number | null;
}

export interface Loss {
  error: string;
  /** Its consumer held nothing else. */
  alone: boolean;
  aloneMs?: number;
  /** It is the oldest that its consumer held, or the one suspect among them. */
  isLikeliest?: boolean;
  /** It goes next, ahead of older messages. */
  goesFirst?: boolean;
  /** For the queue of an MQTT session, or of a `$share/` group. */
  madeFor?: "session" | "group";
}

export const NO_LOSSES: Losses = { run: null, probeFrom: null, lapsedAt: null, trial: null };
const RELEASE: Outcome = { kind: "release" };

export function suspicionOf({ suspicion }: Entry): Suspicion {
  return suspicion === null ? { aloneMs: null, deliveredThen: null } : JSON.parse(suspicion);
}

export function suspected(entry: Entry, change: Partial<Suspicion>): Entry {
  return { ...entry, suspicion: JSON.stringify({ ...suspicionOf(entry), ...change }) };
}

/** A `prime` suspect always goes alone. `plain` ones go in growing numbers. */
export function standingOf(entry: Entry): "clear" | "plain" | "prime" {
  if (entry.suspicion === null) return "clear";
  const { aloneMs, deliveredThen } = suspicionOf(entry);
  return aloneMs === null && deliveredThen === null ? "plain" : "prime";
}

/** It seems to have crashed its consumer, but no other message has been acknowledged since, so the fault may be the consumer's. */
export function awaitsProof(entry: Entry, { counts }: QueueRecord): boolean {
  return suspicionOf(entry).deliveredThen === counts.delivered;
}

export function runOf({ losses, counts }: QueueRecord): Run | null {
  return losses?.run?.delivered === counts.delivered ? losses.run : null;
}

export function lossesAfterAcknowledgement({ losses, counts, lastMark }: QueueRecord): Losses | null {
  const left = counts.waiting + counts.inFlight;
  return left === 0 || left > LEFT_OVER ? losses : { ...(losses ?? NO_LOSSES), leftOverThrough: lastMark };
}

function passingAfter(passing: Passing, lost: Entry, waiting: number): Passing {
  if (passing.entryId === lost.id) return { ...passing, entryId: null };
  // Were it to stay due until a message comes, that one would as likely as not meet a consumer that has been fixed.
  const isPutOff = passing.lossesToGo <= 1 && waiting <= passing.tried;
  return { ...passing, lossesToGo: isPutOff ? passing.gap : Math.max(passing.lossesToGo - 1, 0) };
}

/** What a loss costs the message. It spends an attempt only if it was alone, and the consumer is not simply down. */
export function judgeLoss(
  queue: QueueRecord,
  lost: Entry,
  loss: Loss,
  now: number,
): { entry: Entry; outcome: Outcome; losses: Losses } {
  const { config, counts } = queue;
  const losses = queue.losses ?? NO_LOSSES;
  const keepsOrder = config.inOrder || loss.madeFor === "session";
  const known = suspicionOf(lost);
  const aloneMs = loss.aloneMs ?? known.aloneMs ?? (loss.isLikeliest ? WIDEN_MS : null);
  const deliveredThen = known.deliveredThen ?? (loss.alone || loss.isLikeliest ? counts.delivered : null);
  const entry = suspected(lost, { aloneMs, deliveredThen });
  if (!loss.alone) {
    const probeFrom = loss.goesFirst && !keepsOrder ? lost.position : losses.probeFrom;
    return { entry, outcome: RELEASE, losses: { ...losses, probeFrom } };
  }

  const isUnlimited = loss.madeFor !== undefined && config.maxAttempts === Number.MAX_SAFE_INTEGER;
  const maxAttempts = isUnlimited ? SESSION_ATTEMPTS : config.maxAttempts;
  const isLast = entry.attempts + 1 >= maxAttempts;
  const spent: Outcome = isLast
    ? { kind: "permanent", reason: "retries-exhausted", error: loss.error }
    : { kind: "transient", error: loss.error, retryAfterMs: null };
  const worksOnOthers =
    counts.delivered > (deliveredThen ?? Infinity) || entry.mark <= (losses.leftOverThrough ?? -Infinity);
  // A replayed failure must be able to fail again, or its test would never end and its job never stop.
  if (worksOnOthers || entry.fromCauseId !== null) return { entry, outcome: spent, losses };

  const run = runOf(queue);
  const isFirstOfRun = run === null || (run.entryId === entry.id && !run.passing?.tried);
  // A session that has never worked is likelier to have a bad network than a bad message.
  const isUnproven = loss.madeFor === "session" && counts.delivered === 0;
  const hasNoOther = !isUnproven && counts.inFlight === 1 && (counts.waiting === 0 || !!run?.isOnlyChoice);
  const passing = run?.passing ?? {
    tried: 0,
    lossesToGo: (isUnproven ? 2 : 1) * maxAttempts - entry.attempts,
    gap: maxAttempts,
    entryId: null,
    error: loss.error,
  };
  return {
    entry,
    outcome: isFirstOfRun && (!isLast || hasNoOther) ? spent : RELEASE,
    losses: {
      ...losses,
      run: {
        delivered: counts.delivered,
        entryId: isFirstOfRun ? entry.id : null,
        isOnlyChoice: false,
        since: run?.since ?? now,
        lastAt: now,
        passing: keepsOrder ? passingAfter(passing, entry, counts.waiting) : undefined,
      },
      // Only another message can tell a bad message from a bad consumer. One loss is too little to give up order for.
      probeFrom: (run || isLast) && !keepsOrder && counts.waiting > 0 ? entry.position + 1 : null,
    },
  };
}

/** A consumer that has stopped coming back is not crashing: nobody is reading. */
const CRASHING_FOR_MS = 900_000;

/** How long a message at which consumers hang lets the others pass. */
export function asideMs({ inOrder, partitions, consumerTimeoutMs }: QueueRecord["config"]): number {
  return inOrder || partitions > 0 ? 0 : consumerTimeoutMs;
}

/** Since when its consumers have lost one message after another, and acknowledged none. */
export function outageSince(queue: QueueRecord): number | null {
  const run = runOf(queue);
  return run?.entryId === null && queue.counts.waiting + queue.counts.inFlight > 0 ? run.since : null;
}

export function crashingSince(queue: QueueRecord, now: number): number | null {
  return now - (queue.losses?.run?.lastAt ?? 0) < CRASHING_FOR_MS ? outageSince(queue) : null;
}
