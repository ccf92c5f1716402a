import { KB, type QueueSettings, type Reason, type SettleRequest } from "@respool/contracts";
import { storedError } from "@respool/grouping";
import { ENTRY_STATE } from "@respool/store";
import { failEntries } from "../failures/fail-entries.ts";
import type { Failing } from "../failures/failure-record.ts";
import { withEvent } from "../failures/timeline.ts";
import { brakeAfter } from "../jobs/brakes.ts";
import { type EventDetail, shortError } from "../logs/events.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { refillReplay } from "../replay-log/log-replay-job.ts";
import { withFormerCause } from "../sources/former-cause.ts";
import { watchSent } from "../sources/watches.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { type Attribution, attributeAttempts } from "./attempts-in-doubt.ts";
import type { Entry } from "./entry.ts";
import { renewedTurn } from "./exclusive-access.ts";
import { type Answered, type Judgement, judgeAnswer } from "./judge-answer.ts";
import { endEntries } from "./leave-queue.ts";
import { backOffMs, honouredMs, type Outcome } from "./outcome.ts";
import { changeEntries, entriesWithIds } from "./queue-entries.ts";
import { cutShort } from "./send-notes.ts";
import { applyLoss, failPassed } from "./suspects.ts";
import { type Loss, lossesAfterAcknowledgement } from "./suspicion.ts";

export interface Receipt {
  entryId: number;
  lease: number;
}

export type Settlement = Receipt & ({ outcome: Outcome } | Answered | { loss: Loss });

/** What becomes of the entry. */
type Transition =
  | { kind: "leave" }
  | { kind: "stay"; entry: Entry }
  | { kind: "fail"; entry: Entry; reason: Reason; error: string | null };

/** From 0 up to 1, spread evenly over ids. Derived, so that a run can be repeated exactly. */
function jitterOf(entry: Entry): number {
  return (Math.imul(entry.id + entry.lease, 0x9e3779b1) >>> 0) / 2 ** 32;
}

function transitionAfter(entry: Entry, outcome: Outcome, settings: QueueSettings, now: number): Transition {
  if (outcome.kind === "delivered") return { kind: "leave" };
  if (outcome.kind === "extend")
    return { kind: "stay", entry: { ...entry, dueAt: now + settings.ackTimeoutMs } };
  if (outcome.kind === "release") {
    if (outcome.delayMs) {
      const dueAt = now + outcome.delayMs;
      return { kind: "stay", entry: { ...entry, state: ENTRY_STATE.retrying, dueAt, holder: null } };
    }
    return { kind: "stay", entry: { ...entry, state: ENTRY_STATE.ready, dueAt: null, holder: null } };
  }
  const { error } = outcome;
  const attempts = entry.attempts + 1;
  const history = withEvent(entry.history, { at: now, type: "attempt-failed", attempt: attempts, error });
  const spent = { ...entry, attempts, history, holder: null };
  if (outcome.kind === "permanent") return { kind: "fail", entry: spent, reason: outcome.reason, error };
  if (attempts >= settings.maxAttempts && !outcome.mustStay)
    return { kind: "fail", entry: spent, reason: "retries-exhausted", error };
  const delayMs = Math.max(backOffMs(attempts, settings, jitterOf(entry)), honouredMs(outcome.retryAfterMs));
  return { kind: "stay", entry: { ...spent, state: ENTRY_STATE.retrying, dueAt: now + delayMs } };
}

export function failedOutcome({
  error,
  errorClass,
}: Omit<SettleRequest["fail"][number], "receipt">): Outcome {
  return errorClass === "permanent"
    ? { kind: "permanent", reason: "refused", error: storedError(error) }
    : { kind: "transient", error: storedError(error), retryAfterMs: null };
}

const DELIVERED_AT_ONCE: EventDetail = { event: "delivered", attempt: 1 };

function eventOf(
  { attempts }: Entry,
  outcome: Outcome,
  transition: Transition,
  now: number,
): EventDetail | null {
  if (outcome.kind === "extend") return null;
  if (outcome.kind === "release") return { event: "put-back" };
  if (outcome.kind === "delivered")
    return attempts === 0 ? DELIVERED_AT_ONCE : { event: "delivered", attempt: attempts + 1 };
  const retryInMs = transition.kind === "stay" ? (transition.entry.dueAt ?? now) - now : null;
  return { event: "attempt-failed", attempt: attempts + 1, error: shortError(outcome.error), retryInMs };
}

export async function endAttempts(
  tx: Tx,
  queue: QueueRecord,
  attempts: readonly { entry: Entry; outcome: Outcome }[],
  now: number,
): Promise<void> {
  const delivered: Entry[] = [];
  const staying: { before: Entry; after: Entry }[] = [];
  const failing: Failing[] = [];
  for (const { entry, outcome } of attempts) {
    const transition = transitionAfter(entry, outcome, queue.config, now);
    const detail = eventOf(entry, outcome, transition, now);
    if (detail) tx.emit(queue, entry, detail, now);
    if (transition.kind === "leave") delivered.push(entry);
    else if (transition.kind === "stay") staying.push({ before: entry, after: transition.entry });
    else failing.push(transition);
  }
  // Failures first: a job must not count as done when this same batch stops it.
  const isToSource = queue.config.output?.type === "source";
  await failEntries(tx, queue, isToSource ? await withFormerCause(tx, failing) : failing, { now });
  const ended = isToSource ? await watchSent(tx, queue, delivered, now) : delivered;
  await endEntries(tx, queue, ended, { how: "delivered", error: null }, now);
  await changeEntries(tx, queue, staying, ["state", "dueAt", "attempts", "holder", "history", "suspicion"]);
  await brakeAfter(tx, queue, attempts, staying, now);
}

async function settleEntries(
  tx: Tx,
  queueId: number,
  settlements: readonly Settlement[],
  now: number,
): Promise<boolean[]> {
  const queue = await tx.queues.get(queueId);
  const open = await entriesWithIds(
    tx,
    settlements.map(({ entryId }) => entryId),
  );
  const attempts: { entry: Entry; outcome: Outcome }[] = [];
  const answered: Entry[] = [];
  const attributions: Attribution[] = [];

  const counted = settlements.map((settlement) => {
    const entry = open.get(settlement.entryId);
    if (
      entry?.queueId !== queueId ||
      entry.state !== ENTRY_STATE.inFlight ||
      entry.lease !== settlement.lease
    ) {
      return false;
    }
    open.delete(entry.id);
    if ("loss" in settlement) {
      attempts.push(applyLoss(queue, entry, settlement.loss, now));
      return true;
    }
    const judged: Judgement =
      "answer" in settlement
        ? judgeAnswer(queue, entry, settlement, now)
        : { health: queue.health, entry: cutShort(queue, entry, now), outcome: settlement.outcome };
    const { health, outcome, attribution } = judged;
    if (attribution?.doubts.length) attributions.push(attribution);
    if (health.down && !queue.health.down)
      tx.emit(queue, entry, { event: "output-down", error: shortError(health.down.error) }, now);
    if (!health.down && queue.health.down) tx.emit(queue, entry, { event: "output-up" }, now);
    queue.health = health;
    if (outcome.kind !== "release" && outcome.kind !== "extend") answered.push(entry);
    // A consumer that answers has survived the message.
    attempts.push({
      entry: outcome.kind === "transient" ? { ...judged.entry, suspicion: null } : judged.entry,
      outcome,
    });
    return true;
  });
  if (queue.served && attempts.length > 0) queue.served = renewedTurn(queue.config, queue.served, now);
  const passed = await failPassed(tx, queue, answered);
  const { delivered } = queue.counts;
  await endAttempts(tx, queue, [...passed, ...attempts], now);
  if (!queue.config.output && queue.counts.delivered > delivered)
    queue.losses = lossesAfterAcknowledgement(queue);
  for (const attribution of attributions) await attributeAttempts(tx, queue, attribution, now);
  await refillReplay(tx, queue, now);
  return counted;
}

/** Grouping takes up to a microsecond for each character. */
const MOST_ERROR_CHARS = 128 * KB;

function errorChars(settlement: Settlement): number {
  if ("loss" in settlement) return 0;
  const end = "answer" in settlement ? settlement.answer : settlement.outcome;
  return "error" in end ? (end.error?.length ?? 0) : 0;
}

/** A commit can end only between operations, so hundreds of long errors in one would hold up all other work. */
function settlementParts(settlements: readonly Settlement[]): (readonly Settlement[])[] {
  const parts: Settlement[][] = [];
  let from = 0;
  let chars = 0;
  for (const [index, settlement] of settlements.entries()) {
    if (chars >= MOST_ERROR_CHARS) {
      parts.push(settlements.slice(from, index));
      [from, chars] = [index, 0];
    }
    chars += errorChars(settlement);
  }
  return from === 0 ? [settlements] : [...parts, settlements.slice(from)];
}

/** Says for each whether it counted: false for a stale receipt. */
export async function settle(
  database: CoreDatabase,
  queueId: number,
  settlements: readonly Settlement[],
  now: number,
): Promise<boolean[]> {
  const parts = settlementParts(settlements).map((part) =>
    database.write((tx) => settleEntries(tx, queueId, part, now), "first", queueId),
  );
  return (await Promise.all(parts)).flat();
}
