import { LIMITS } from "@respool/contracts";
import { ENTRY_STATE, STEP_ROWS, type Tables } from "@respool/store";
import type { SelectQueryBuilder } from "kysely";
import { liveMessagesWait, type QueueRecord } from "../queues/queue-record.ts";
import type { Tx } from "../tx.ts";
import type { Passing, ReceiptTrial } from "./delivery-state.ts";
import { type Entry, isReplayed } from "./entry.ts";
import type { Outcome } from "./outcome.ts";
import { changeEntries, firstEntries, WAITING } from "./queue-entries.ts";
import {
  awaitsProof,
  judgeLoss,
  type Loss,
  NO_LOSSES,
  runOf,
  standingOf,
  suspected,
  suspicionOf,
  WIDEN_MS,
} from "./suspicion.ts";

/** What a node's sockets can take of a queue's suspects. */
export interface SuspectCredit {
  plain: number;
  /** `crowded` is a consumer that settles nothing more until it is given more. */
  prime: "alone" | "crowded" | null;
}

/** The first entries that stand as the very first does. */
function firstAlike(entries: readonly Entry[], most: number): Entry[] {
  const standing = entries[0] && standingOf(entries[0]);
  const some = entries.slice(0, standing === "prime" ? Math.min(most, 1) : most);
  const end = some.findIndex((entry) => standingOf(entry) !== standing);
  return end === -1 ? some : some.slice(0, end);
}

/** Of the entries that are ready, in order, those that go next. Nothing passes a suspect that waits for credit. */
function nextForSockets(
  queue: QueueRecord,
  ready: readonly Entry[],
  max: number,
  credit: SuspectCredit,
): Entry[] {
  // A consumer that acknowledges in batches can only prove itself on a batch without these.
  const from = credit.prime === "alone" ? 0 : ready.findIndex((entry) => !awaitsProof(entry, queue));
  const entries = from === -1 && credit.prime ? ready : ready.slice(Math.max(from, 0));
  const most = { clear: max, plain: credit.plain, prime: credit.prime ? 1 : 0 };
  return entries[0] ? firstAlike(entries, Math.min(most[standingOf(entries[0])], max)) : [];
}

/** Leases that run out within this of each other may have been lost in one crash. */
function togetherMs({ config }: QueueRecord): number {
  return Math.ceil(config.ackTimeoutMs / 2);
}

/**
 * As `nextForSockets`, for a consumer that asks. Nobody hears of its crash before the lease runs out, so other
 * messages pass the suspects meanwhile.
 */
function nextForReceipts(
  queue: QueueRecord,
  ready: readonly Entry[],
  ask: { consumer: string; max: number; suspectsInFlight: number; now: number },
): { entries: Entry[]; trial: ReceiptTrial; tryAgainAt: number | null } {
  const { consumer, max, suspectsInFlight, now } = ask;
  const fresh = { window: 1, widenAt: now + WIDEN_MS, aloneUntil: 0, blocked: null, drainUntil: null };
  let trial: ReceiptTrial = queue.losses?.trial ?? fresh;
  const isAlone = suspectsInFlight > 0 && now < trial.aloneUntil;
  if (isAlone && trial.blocked === consumer) return { entries: [], trial, tryAgainAt: trial.aloneUntil };
  if (!isAlone) {
    trial = { ...trial, aloneUntil: 0, blocked: null };
    if (now >= trial.widenAt)
      trial = { ...trial, window: Math.min(trial.window * 2, LIMITS.prefetch), widenAt: now + WIDEN_MS };
  }

  const most = {
    clear: max,
    plain: isAlone ? 0 : Math.min(trial.window - suspectsInFlight, max),
    prime: suspectsInFlight === 0 ? 1 : 0,
  };
  const first = ready.find((entry) => most[standingOf(entry)] > 0);
  if (!first) return { entries: [], trial, tryAgainAt: isAlone ? trial.aloneUntil : trial.widenAt };
  const standing = standingOf(first);
  const { aloneMs } = suspicionOf(first);
  if (aloneMs !== null && queue.counts.inFlight > 0) {
    const drainUntil = trial.drainUntil ?? now + togetherMs(queue);
    if (now < drainUntil) return { entries: [], trial: { ...trial, drainUntil }, tryAgainAt: drainUntil };
  }
  if (standing === "prime" || (standing === "plain" && trial.window === 1)) {
    trial = {
      ...(standing === "prime" ? fresh : trial),
      aloneUntil: now + Math.max(togetherMs(queue), aloneMs ?? 0),
      blocked: aloneMs === null ? null : consumer,
    };
  }
  return { entries: firstAlike(ready.slice(ready.indexOf(first)), most[standing]), trial, tryAgainAt: null };
}

interface SuspectClaim {
  by: { consumer?: string };
  max: number;
  suspectCredit?: SuspectCredit;
  now: number;
}

interface Screened {
  entries: Entry[];
  /** Set where suspects have a say in what goes next. */
  waits?: { tryAgainAt?: number; suspectWaits?: boolean };
}

function heldByReceipt(tx: Tx, queue: QueueRecord): SelectQueryBuilder<Tables, "entries", object> {
  return tx.db
    .selectFrom("entries")
    .where("queueId", "=", queue.id)
    .where("state", "=", ENTRY_STATE.inFlight)
    .where("holder", "is", null);
}

async function suspectsHeldByReceipt(tx: Tx, queue: QueueRecord): Promise<number> {
  if (queue.counts.inFlight === 0) return 0;
  const { count } = await heldByReceipt(tx, queue)
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .where("suspicion", "is not", null)
    .executeTakeFirstOrThrow();
  return count;
}

async function chooser(
  tx: Tx,
  queue: QueueRecord,
  { suspectCredit, max, now }: SuspectClaim,
  consumer: string,
): Promise<(ready: Entry[]) => Screened> {
  if (suspectCredit)
    return (ready) => {
      const entries = nextForSockets(queue, ready, max, suspectCredit);
      // More may be able to go at once, behind those that stand alike.
      return { entries, waits: entries.length > 0 ? { tryAgainAt: now } : { suspectWaits: true } };
    };
  const ask = { consumer, max, now, suspectsInFlight: await suspectsHeldByReceipt(tx, queue) };
  return (ready) => {
    const { entries, trial, tryAgainAt } = nextForReceipts(queue, ready, ask);
    queue.losses = { ...(queue.losses ?? NO_LOSSES), trial };
    return { entries, waits: { tryAgainAt: tryAgainAt ?? undefined } };
  };
}

async function probe(
  tx: Tx,
  queue: QueueRecord,
  before: Entry,
  choose: (ready: Entry[]) => Screened,
): Promise<Screened> {
  const after = suspected(before, { aloneMs: suspicionOf(before).aloneMs ?? WIDEN_MS });
  const chosen = choose([after]);
  if (chosen.entries.length === 0) return chosen;
  await changeEntries(tx, queue, [{ before, after }], ["suspicion"]);
  const { run, ...losses } = queue.losses ?? NO_LOSSES;
  queue.losses = {
    ...losses,
    probeFrom: null,
    run: run && { ...run, isOnlyChoice: run.entryId === before.id },
  };
  return chosen;
}

function notePassing(queue: QueueRecord, passing: Passing): void {
  const { losses } = queue;
  if (losses?.run) queue.losses = { ...losses, run: { ...losses.run, passing } };
}

/** In a queue that keeps order, tries the first message behind those that were lost. Null if there is none. */
async function pass(
  tx: Tx,
  queue: QueueRecord,
  { tried, gap, error }: Passing,
  choose: (ready: Entry[]) => Screened,
): Promise<Screened | null> {
  const first = await firstEntries(tx, queue.id, WAITING, tried + 2);
  const later = first.find((entry, index) => index > tried || standingOf(entry) !== "prime");
  if (later?.state !== ENTRY_STATE.ready || (liveMessagesWait(queue) && !isReplayed(later))) return null;
  const chosen = await probe(tx, queue, later, choose);
  if (chosen.entries.length > 0)
    notePassing(queue, { tried: tried + 1, lossesToGo: 2 * gap, gap: 2 * gap, entryId: later.id, error });
  return chosen;
}

/** The consumer has survived a later message, so those that it passed are at fault, and could now only come out of order. */
export async function failPassed(
  tx: Tx,
  queue: QueueRecord,
  answered: readonly Entry[],
): Promise<{ entry: Entry; outcome: Outcome }[]> {
  const passing = runOf(queue)?.passing;
  const later = passing && answered.find(({ id }) => id === passing.entryId);
  if (!later) return [];
  queue.losses = { ...(queue.losses ?? NO_LOSSES), run: null };
  const outcome: Outcome = { kind: "permanent", reason: "retries-exhausted", error: passing.error };
  return (await firstEntries(tx, queue.id, WAITING, STEP_ROWS))
    .filter((entry) => entry.position < later.position && standingOf(entry) === "prime")
    .map((entry) => ({ entry, outcome }));
}

/** Narrows what a claim found to what may go out together. `readReady` looks further down the queue. */
export async function screenSuspects(
  tx: Tx,
  queue: QueueRecord,
  found: Entry[],
  claim: SuspectClaim,
  readReady: (max: number) => Promise<Entry[]>,
): Promise<Screened> {
  const { consumer } = claim.by;
  const { probeFrom, trial } = queue.losses ?? NO_LOSSES;
  if (consumer === undefined || !found[0]) return { entries: found };
  if (probeFrom === null && trial?.blocked !== consumer && found.every(({ suspicion }) => suspicion === null))
    return { entries: found };

  const choose = await chooser(tx, queue, claim, consumer);
  const passing = runOf(queue)?.passing;
  if (passing && (passing.entryId !== null || passing.lossesToGo === 0)) {
    if (queue.counts.inFlight > 0) return { entries: [] };
    const chosen = passing.lossesToGo === 0 && (await pass(tx, queue, passing, choose));
    if (chosen) return chosen;
    notePassing(queue, { ...passing, entryId: null, lossesToGo: passing.lossesToGo || passing.gap });
  }
  if (probeFrom !== null) {
    const ready = await readReady(STEP_ROWS);
    return probe(tx, queue, ready.find(({ position }) => position >= probeFrom) ?? found[0], choose);
  }
  const mayBePassed = found[0].suspicion !== null && found.length === claim.max && !claim.suspectCredit;
  return choose(mayBePassed ? await readReady(STEP_ROWS + claim.max) : found);
}

export function applyLoss(
  queue: QueueRecord,
  lost: Entry,
  loss: Loss,
  now: number,
): { entry: Entry; outcome: Outcome } {
  const { entry, outcome, losses } = judgeLoss(queue, lost, loss, now);
  queue.losses = losses;
  return { entry, outcome };
}

/**
 * For receipts that have run out. Which process held each is not known, so a message counts as alone only if no
 * other lease runs out at about its time.
 */
export async function applyLapses(
  tx: Tx,
  queue: QueueRecord,
  lapsed: readonly Entry[],
  now: number,
): Promise<{ entry: Entry; outcome: Outcome }[]> {
  if (lapsed.length === 0) return [];
  const { ackTimeoutMs, inOrder } = queue.config;
  const losses = queue.losses ?? NO_LOSSES;
  const lapsedAt = Math.max(...lapsed.map(({ dueAt }) => dueAt ?? 0));
  const near = await heldByReceipt(tx, queue)
    .select("id")
    .where("dueAt", "<", lapsedAt + togetherMs(queue))
    .limit(2)
    .execute();
  const followsAnother = Math.abs(lapsedAt - (losses.lapsedAt ?? Infinity)) < togetherMs(queue);
  const alone = inOrder || (near.length === 1 && !followsAnother);
  const wentSingly = lapsed.filter(({ suspicion }) => suspicion !== null).length === 1;
  queue.losses = { ...losses, lapsedAt, trial: null };
  return lapsed.map((entry) => {
    const loss: Loss = { alone, error: `No acknowledgement after ${ackTimeoutMs} ms` };
    // Going singly was not enough to be alone, so next time its consumer gets nothing else.
    if (!alone && wentSingly && entry.suspicion !== null) {
      loss.aloneMs = Math.max(2 * (suspicionOf(entry).aloneMs ?? 0), togetherMs(queue));
      loss.isLikeliest = true;
    }
    return applyLoss(queue, entry, loss, now);
  });
}
