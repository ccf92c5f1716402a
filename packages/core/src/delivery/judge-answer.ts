import type { QueueRecord } from "../queues/queue-record.ts";
import { runningTime } from "../workspaces/workspace-record.ts";
import { type Attribution, mustStay, resolvedBy, withAttemptInDoubt } from "./attempts-in-doubt.ts";
import { HEALTHY, type OutputHealth } from "./delivery-state.ts";
import type { Entry } from "./entry.ts";
import type { Outcome } from "./outcome.ts";
import { type BadAnswer, type OutputAnswer, type OutputSettings, outputLeaseMs } from "./output.ts";
import { newOutage, outageAfter } from "./output-health.ts";
import { slowedDown, spedUp } from "./output-pace.ts";
import {
  isFirstTry,
  isOvertaken,
  isPastSearch,
  lastDeliveredAfter,
  mayOvertake,
  NEW_SEARCH,
  needsSearch,
} from "./output-search.ts";
import {
  notedOvertaken,
  notedThrottled,
  notedUnanswered,
  timesThrottled,
  wasOvertaken,
} from "./send-notes.ts";

/** Time for the other messages to be answered, before one that stays in doubt is sent again. */
const DOUBT_WAIT_MS = 1_000;
/** A quota by the minute is no outage. */
const LONGEST_STALL_MS = 60_000;
const LONGEST_STEP_ASIDE_MS = 30_000;
const HELD: Outcome = { kind: "release" };

export interface Answered {
  answer: OutputAnswer;
  /** With a bad answer: how many messages this node delivered in the second before. */
  recentPerSecond?: number;
}

export interface Judgement {
  health: OutputHealth;
  /** With what its next send must know. */
  entry: Entry;
  outcome: Outcome;
  attribution?: Attribution;
}

interface Send {
  queue: QueueRecord;
  output: OutputSettings;
  entry: Entry;
  sentAt: number;
  now: number;
}

/** The destination has delivered the message, or refused it for what it is. */
function healthAfterVerdict({ queue, entry, sentAt, now }: Send): OutputHealth {
  const { health } = queue;
  const { search, lastTurnAt } = health;
  const up: OutputHealth = { badAnswers: 0, down: null, slowed: spedUp(health, now), lastTurnAt };
  const hasRecovered = search ? !isFirstTry(entry) : health.down !== null;
  if (hasRecovered || !mayOvertake(queue)) return up;
  up.lastDelivered = lastDeliveredAfter(health.lastDelivered, entry, sentAt);
  if (search && !search.frontIds.includes(entry.id) && queue.counts.waiting > 0)
    up.search = { ...search, foundAt: search.foundAt ?? entry.position };
  return up;
}

function judgeVerdict(send: Send, outcome: Outcome): Judgement {
  const { queue, entry, sentAt } = send;
  const health = healthAfterVerdict(send);
  if (!queue.health.doubts) return { health, entry, outcome };
  const { final, open } = resolvedBy(queue.health.doubts, { position: entry.position, sentAt });
  if (open.length > 0) health.doubts = open;
  return { health, entry, outcome, attribution: { fault: "own", doubts: final } };
}

function withSearch(queue: QueueRecord, health: OutputHealth): OutputHealth {
  if (!mayOvertake(queue)) return health;
  const { search = NEW_SEARCH } = health;
  // The neighbours of what it found are bad too, so it looks all over the queue again.
  return { ...health, search: health.down ? { ...search, foundAt: null, frontIds: [] } : search };
}

function judgeThrottled(
  send: Send,
  answer: BadAnswer & { kind: "throttled" },
  recentPerSecond: number,
): Judgement {
  const { queue, output, sentAt, now } = send;
  const { health, config } = queue;
  const { error, retryAfterMs } = answer;
  const slowed = slowedDown(queue, { error, retryAfterMs, sentAt, recentPerSecond }, now);
  const entry = notedThrottled(send.entry, now);
  if (health.down) {
    const down = outageAfter(health.down, config, answer, now);
    return { health: { ...health, slowed, down }, entry, outcome: HELD };
  }
  const msSince = (waitFrom: number): number => runningTime(queue.workspace, now) - waitFrom;
  const { stall } = slowed;
  if (stall && (stall.pauses >= output.downAfter || msSince(stall.waitFrom) >= LONGEST_STALL_MS)) {
    const down = { ...newOutage(queue, answer, now), waitFrom: stall.waitFrom };
    return { health: withSearch(queue, { ...health, slowed, down }), entry, outcome: HELD };
  }

  // A limit may be for this message alone, such as its tenant's. Then it must not keep the others from their turn.
  const times = timesThrottled(entry);
  const judged = { health: { ...health, slowed }, entry };
  if (times > 1 && msSince(Math.max(entry.waitFrom, slowed.waitFrom)) >= output.giveUpAfterMs)
    return { ...judged, outcome: { kind: "permanent", reason: "gave-up-waiting", error } };
  if (times === 1 || config.inOrder || queue.counts.waiting === 0) return { ...judged, outcome: HELD };
  const delayMs = slowed.resumeAt - now + Math.min(1_000 * 2 ** (times - 2), LONGEST_STEP_ASIDE_MS);
  return { ...judged, outcome: { kind: "release", delayMs } };
}

function judgeBadAnswer(send: Send, answer: Exclude<BadAnswer, { kind: "throttled" }>): Judgement {
  const { queue, output, sentAt, now } = send;
  const { config } = queue;
  const health = isPastSearch(queue.health, send.entry, sentAt)
    ? { ...queue.health, lastDelivered: undefined }
    : queue.health;
  const entry =
    answer.kind !== "permanent" && answer.unanswered ? notedUnanswered(send.entry, now) : send.entry;
  if (answer.kind === "transient" && answer.oversized)
    return { health: { ...health, down: null }, entry, outcome: answer };
  // Or the retries of a few bad messages at the back would hold, as an outage, those that are known to be bad.
  const isRetry = entry.attempts > 0 && entry.attempts < config.maxAttempts;
  const badAnswers = health.badAnswers + (health.hasBadMessages && isRetry ? 0 : 1);
  // Otherwise the message that makes a broker hang up would, as the probe, keep a past outage going.
  const isReachedAgain = answer.kind === "transient" && answer.provoked && badAnswers < output.downAfter;
  if (health.down && !isReachedAgain)
    return {
      health: { ...health, down: outageAfter(health.down, config, answer, now) },
      entry,
      outcome: HELD,
    };
  if (answer.kind === "unreachable") {
    const down = newOutage(queue, answer, now);
    return {
      health: { ...health, badAnswers, down, search: undefined, doubts: undefined },
      entry,
      outcome: HELD,
    };
  }
  if (wasOvertaken(entry) || isOvertaken(entry, health.lastDelivered))
    return {
      health: { ...health, down: null, hasBadMessages: mayOvertake(queue) },
      entry: notedOvertaken(entry, now),
      outcome: answer,
    };

  const down = badAnswers >= output.downAfter ? newOutage(queue, answer, now) : null;
  let counted: OutputHealth = { ...health, badAnswers, down };
  if (needsSearch(counted, output)) counted = withSearch(queue, counted);
  let outcome: Outcome = answer;
  if (answer.kind === "transient") {
    counted.doubts = withAttemptInDoubt(health.doubts, entry, sentAt);
    if (mustStay(queue, output, entry)) {
      const retryAfterMs = Math.max(answer.retryAfterMs ?? 0, DOUBT_WAIT_MS);
      outcome = { ...answer, retryAfterMs, mustStay: true };
    }
  }
  if (!down) return { health: counted, entry, outcome };
  const { doubts = [], ...rest } = counted;
  return { health: rest, entry, outcome, attribution: { fault: "outage", doubts } };
}

/** What an answer means for the output's health, and for the message. */
export function judgeAnswer(queue: QueueRecord, entry: Entry, answered: Answered, now: number): Judgement {
  const { answer, recentPerSecond = 0 } = answered;
  const { output } = queue.config;
  const isVerdict =
    answer.kind === "delivered" || (answer.kind === "permanent" && answer.reason !== "permission-lost");
  // The output was taken away while this message was in flight.
  if (!output) return { health: HEALTHY, entry, outcome: isVerdict ? answer : HELD };

  const sentAt = Math.min((entry.dueAt ?? Infinity) - outputLeaseMs(output), now);
  const send = { queue, output, entry, sentAt, now };
  if (isVerdict) return judgeVerdict(send, answer);
  return answer.kind === "throttled"
    ? judgeThrottled(send, answer, recentPerSecond)
    : judgeBadAnswer(send, answer);
}
