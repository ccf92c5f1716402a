import { ENTRY_STATE, type Progress, progressOver, STEP_ROWS, type Tables } from "@respool/store";
import type { ExpressionOrFactory, SqlBool } from "kysely";
import { type Failing, failEntries } from "../failures/fail-entries.ts";
import { groupBy } from "../group-by.ts";
import { brakeAfter } from "../jobs/brakes.ts";
import { type EventDetail, shortError } from "../logs/events.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { topUp } from "../replay-log/log-replay.ts";
import { leftInPlace } from "../sources/left-in-place.ts";
import { watchSent } from "../sources/watches.ts";
import type { Tx } from "../tx.ts";
import { attributeAttempts } from "./attribute-attempts.ts";
import type { StuckConsumer } from "./delivery-state.ts";
import type { Settlement } from "./delivery-store.ts";
import type { Entry } from "./entry.ts";
import { renewedTurn } from "./exclusive-access.ts";
import { entriesWithIds } from "./first-entries.ts";
import { type Judgement, judgeAnswer } from "./judge-answer.ts";
import { endEntries } from "./leave-queue.ts";
import { type Outcome, type Transition, transitionAfter } from "./outcome.ts";
import type { Attribution } from "./output-doubts.ts";
import { changeEntries } from "./queue-entries.ts";
import { cutShort } from "./send-notes.ts";
import { applyLapses, applyLoss, failPassed } from "./suspects.ts";
import { lossesAfterAcknowledgement } from "./suspicion.ts";

const RELEASE: Outcome = { kind: "release" };
const DELIVERED_AT_ONCE: EventDetail = { event: "delivered", attempt: 1 };

function eventOf({ attempts }: Entry, outcome: Outcome, fate: Transition, now: number): EventDetail | null {
  if (outcome.kind === "extend") return null;
  if (outcome.kind === "release") return { event: "put-back" };
  if (outcome.kind === "delivered")
    return attempts === 0 ? DELIVERED_AT_ONCE : { event: "delivered", attempt: attempts + 1 };
  const retryInMs = fate.kind === "stay" ? (fate.entry.dueAt ?? now) - now : null;
  return { event: "attempt-failed", attempt: attempts + 1, error: shortError(outcome.error), retryInMs };
}

async function endAttempts(
  tx: Tx,
  queue: QueueRecord,
  attempts: readonly { entry: Entry; outcome: Outcome }[],
  now: number,
): Promise<void> {
  const delivered: Entry[] = [];
  const staying: { before: Entry; after: Entry }[] = [];
  const failing: Failing[] = [];
  for (const { entry, outcome } of attempts) {
    const fate = transitionAfter(entry, outcome, queue.config, now);
    const detail = eventOf(entry, outcome, fate, now);
    if (detail) tx.emit(queue, entry, detail, now);
    if (fate.kind === "leave") delivered.push(entry);
    else if (fate.kind === "stay") staying.push({ before: entry, after: fate.entry });
    else failing.push(fate);
  }
  // Failures first: a job must not count as done when this same batch stops it.
  const isToSource = queue.config.output?.type === "source";
  await failEntries(tx, queue, isToSource ? await leftInPlace(tx, failing) : failing, { now });
  const ended = isToSource ? await watchSent(tx, queue, delivered, now) : delivered;
  await endEntries(tx, queue, ended, { how: "delivered", error: null }, now);
  await changeEntries(tx, queue, staying, ["state", "dueAt", "attempts", "holder", "history", "suspicion"]);
  await brakeAfter(tx, queue, attempts, staying, now);
}

export async function settle(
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
  await topUp(tx, queue, now);
  return counted;
}

/** Ends the attempts in flight for which `condition` holds. They are few, and so have no index of their own. */
async function endLapsed(
  tx: Tx,
  condition: ExpressionOrFactory<Tables, "entries", SqlBool>,
  now: number,
  startedAt = now,
): Promise<Progress> {
  await tx.flush();
  const entries = await tx.db
    .selectFrom("entries")
    .selectAll()
    .where("queueId", "in", tx.db.selectFrom("queues").select("id").where("inFlight", ">", 0))
    .where("state", "=", ENTRY_STATE.inFlight)
    .where(condition)
    .limit(STEP_ROWS)
    .execute();
  for (const [queueId, own] of groupBy(entries, (entry) => entry.queueId)) {
    const queue = await tx.queues.get(queueId);
    // A process of ours that died, or was not there to be answered, is no message's fault.
    const isLost = ({ holder, dueAt }: Entry): boolean => holder === null && (dueAt ?? now) > startedAt;
    const released = own
      .filter((entry) => !isLost(entry))
      .map((entry) => ({ entry: cutShort(queue, entry, now), outcome: RELEASE }));
    await endAttempts(
      tx,
      queue,
      [...released, ...(await applyLapses(tx, queue, own.filter(isLost), now))],
      now,
    );
  }
  return progressOver(entries);
}

export function lapse(tx: Tx, now: number, startedAt: number): Promise<Progress> {
  return endLapsed(tx, (eb) => eb("dueAt", "<=", now), now, startedAt);
}

export async function endTurn(tx: Tx, queueId: number, consumer: string): Promise<void> {
  const queue = await tx.queues.get(queueId);
  if (queue.served?.consumer === consumer) queue.served = null;
}

export async function noteStuck(
  tx: Tx,
  queueId: number,
  holder: string,
  stuck: StuckConsumer[],
): Promise<void> {
  const queue = await tx.queues.find(queueId);
  // Nothing would take back the word of a node that has been given up.
  if (!queue || !(await tx.isLive(holder))) return;
  const others = queue.stuck.filter((one) => one.holder !== holder);
  queue.stuck = [...others, ...stuck].sort((a, b) => a.since - b.since);
}

export async function releaseAllOf(tx: Tx, holder: string, now: number): Promise<Progress> {
  const rows = await tx.db
    .selectFrom("queues")
    .selectAll()
    .where((eb) => eb("served", "is not", null).or("stuck", "is not", null))
    .execute();
  for (const queue of await tx.queues.adoptAll(rows)) {
    if (queue.served?.holder === holder) queue.served = null;
    queue.stuck = queue.stuck.filter((one) => one.holder !== holder);
  }
  return endLapsed(tx, (eb) => eb("holder", "=", holder), now);
}

/** Puts back what a claim has given a node that never heard of it. */
export async function releaseUnknown(
  tx: Tx,
  queueId: number,
  holder: string,
  knownIds: readonly number[],
  now: number,
): Promise<void> {
  const unknown: ExpressionOrFactory<Tables, "entries", SqlBool> = (eb) =>
    eb.and([
      eb("queueId", "=", queueId),
      eb("holder", "=", holder),
      eb.not(eb("id", "in", tx.sql.oneOf(knownIds))),
    ]);
  await endLapsed(tx, unknown, now);
}
