import { LIMITS } from "@respool/contracts";
import type { QueueRecord } from "../queues/queue-record.ts";
import type { ReceiptTrial } from "./delivery-state.ts";
import type { Entry } from "./entry.ts";
import { awaitsProof, standingOf, suspicionOf, WIDEN_MS } from "./suspicion.ts";

/** What a node's sockets can take of a queue's suspects. */
export interface SuspectRoom {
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

/** Of the entries that are ready, in order, those that go next. Nothing passes a suspect that waits for room. */
export function nextForSockets(
  queue: QueueRecord,
  ready: readonly Entry[],
  max: number,
  room: SuspectRoom,
): Entry[] {
  // A consumer that acknowledges in batches can only prove itself on a batch without these.
  const from = room.prime === "alone" ? 0 : ready.findIndex((entry) => !awaitsProof(entry, queue));
  const entries = from === -1 && room.prime ? ready : ready.slice(Math.max(from, 0));
  const most = { clear: max, plain: room.plain, prime: room.prime ? 1 : 0 };
  return entries[0] ? firstAlike(entries, Math.min(most[standingOf(entries[0])], max)) : [];
}

/** Leases that run out within this of each other may have been lost in one crash. */
export function togetherMs({ config }: QueueRecord): number {
  return Math.ceil(config.ackTimeoutMs / 2);
}

/**
 * As `nextForSockets`, for a consumer that asks. Nobody hears of its crash before the lease runs out, so other
 * messages pass the suspects meanwhile.
 */
export function nextForReceipts(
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
