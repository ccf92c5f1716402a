import type { QueueRecord } from "../queues/queue-record.ts";
import type { Entry } from "./entry.ts";
import type { Outcome } from "./outcome.ts";

// G11. A message is lost when its consumer goes, or lets its lease lapse, without settling it. Any of the messages
// that were lost together may have crashed the consumer, so each becomes a suspect, and suspects go out singly.

/** How long suspects go out singly, and how often the number doubles after that. */
export const WIDEN_MS = 1_000;
/** The queues of MQTT sessions have no attempt limit, so a message that crashes the client would block them for ever. */
const SESSION_ATTEMPTS = 5;
/** When no more than these are left, there may be no healthy message to try, and those cleared before must do. */
const LEFT_OVER = 10;

export interface Suspicion {
  /** How long its consumer is given nothing else. */
  aloneMs: number | null;
  /** How many messages the queue had delivered when this one was first lost. */
  deliveredAtLoss: number | null;
  /** The same, for when it was first lost alone, or as the likeliest cause. */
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

/** How suspects go out to consumers that settle by receipt. A socket has its `Hand` for this. */
export interface ReceiptTrial {
  /** How many suspects may be in flight. */
  window: number;
  widenAt: number;
  /** Until then, a suspect that went alone is joined by no other, and the consumer `blocked` gets nothing at all. */
  aloneUntil: number;
  blocked: string | null;
  /** Until then, a suspect waits for what is in flight to be settled. */
  drainUntil: number | null;
}

/** What a queue remembers of the messages that its consumers lost. */
export interface Losses {
  /** The messages lost alone since the last acknowledgement. `entryId` is null once there are several: an outage. */
  run: {
    delivered: number;
    entryId: number | null;
    isOnlyChoice: boolean;
    since: number;
    lastAt: number;
  } | null;
  /** The next message is the first from this position on, and goes alone. */
  probeFrom: number | null;
  /** When the last lease ran out. */
  lapsedAt: number | null;
  trial: ReceiptTrial | null;
}

export const NO_LOSSES: Losses = { run: null, probeFrom: null, lapsedAt: null, trial: null };
const RELEASE: Outcome = { kind: "release" };

export function suspicionOf({ suspicion }: Entry): Suspicion {
  return suspicion === null
    ? { aloneMs: null, deliveredAtLoss: null, deliveredThen: null }
    : JSON.parse(suspicion);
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
  const deliveredAtLoss = known.deliveredAtLoss ?? counts.delivered;
  const deliveredThen = known.deliveredThen ?? (loss.alone || loss.isLikeliest ? counts.delivered : null);
  const entry = suspected(lost, { aloneMs, deliveredAtLoss, deliveredThen });
  if (!loss.alone) {
    const probeFrom = loss.goesFirst && !keepsOrder ? lost.position : losses.probeFrom;
    return { entry, outcome: RELEASE, losses: { ...losses, probeFrom } };
  }

  const isUnlimited = loss.madeFor !== undefined && config.maxAttempts === Number.MAX_SAFE_INTEGER;
  const isLast = entry.attempts + 1 >= (isUnlimited ? SESSION_ATTEMPTS : config.maxAttempts);
  const spent: Outcome = isLast
    ? { kind: "permanent", reason: "retries-exhausted", error: loss.error }
    : { kind: "transient", error: loss.error, retryAfterMs: null };
  const isLeftOver = counts.waiting + counts.inFlight <= LEFT_OVER;
  const worksOnOthers = counts.delivered > (isLeftOver ? deliveredAtLoss : (deliveredThen ?? Infinity));
  // A replayed failure must be able to fail again, or its test would never end and its job never stop.
  if (worksOnOthers || entry.fromCauseId !== null) return { entry, outcome: spent, losses };
  // No other message can be tried in its place, and nothing shows that this client has ever worked.
  if (loss.madeFor === "session" && counts.delivered === 0) return { entry, outcome: RELEASE, losses };

  const run = losses.run?.delivered === counts.delivered ? losses.run : null;
  const isFirstOfRun = run === null || run.entryId === entry.id;
  const hasNoOther = keepsOrder || (counts.inFlight === 1 && (counts.waiting === 0 || !!run?.isOnlyChoice));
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
      },
      // Only another message can tell a bad message from a bad consumer. One loss is too little to give up order for.
      probeFrom: (run || isLast) && !keepsOrder && counts.waiting > 0 ? entry.position + 1 : null,
    },
  };
}
