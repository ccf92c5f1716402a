import { ENTRY_STATE, prepared, STEP_ROWS, type Tables, withinBytes } from "@respool/store";
import { type Kysely, type SelectQueryBuilder, sql } from "kysely";
import { expireEntries } from "../expiry/expiry.ts";
import { isOverdue } from "../expiry/lifetime.ts";
import { failEntries } from "../failures/fail-entries.ts";
import { withoutHalted } from "../jobs/brakes.ts";
import { setAside } from "../overflow/set-aside.ts";
import {
  deliveryHeld,
  liveMessagesWait,
  type QueueRecord,
  type QueueSnapshot,
  queueSnapshot,
} from "../queues/queue-record.ts";
import type { Message } from "../spool/message.ts";
import { readMessages } from "../spool/stored-messages.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { type Entry, isReplayed } from "./entry.ts";
import { isExclusive, takeTurn } from "./exclusive-access.ts";
import { releaseUnknown } from "./leases.ts";
import { takeEntries } from "./leave-queue.ts";
import { outputLeaseMs } from "./output.ts";
import { msUntilGivingUp } from "./output-health.ts";
import { allowance } from "./output-pace.ts";
import { needsSearch, searchedEntries } from "./output-search.ts";
import {
  firstEntries,
  firstOfEachKind,
  firstReady,
  leaseEntries,
  partitionHeads,
  WAITING,
} from "./queue-entries.ts";
import { type SuspectCredit, screenSuspects } from "./suspects.ts";

export interface Claim {
  queueId: number;
  max: number;
  /** One message is given even if it is larger. */
  maxBytes: number;
  /** A process, for the queue's output; or a consumer. The one that the queue does not have gets nothing.
   * A consumer with a `holder` is on a socket of that process, and its lease does not lapse.
   */
  by: { holder: string; consumer?: undefined } | { consumer: string; holder?: string };
  /** After a claim that may have committed unheard: all that the holder knows it has of the queue. The rest goes back. */
  knownIds?: readonly number[];
  /** For consumers on sockets. */
  suspectCredit?: SuspectCredit;
  now: number;
}

export interface Delivery {
  entry: Entry;
  message: Message;
}

export interface Claimed {
  deliveries: Delivery[];
  /** When a claim may get something although nothing else has changed. */
  tryAgainAt: number | null;
  /** A suspect is next, and no socket had room for it. */
  suspectWaits?: boolean;
  /** As the claim found it. */
  queue: QueueSnapshot;
}

function retriesOf(db: Kysely<Tables>, queueId: number): SelectQueryBuilder<Tables, "entries", object> {
  return (
    db
      .selectFrom("entries")
      // As a parameter, it would not pick the partial index.
      .where("state", "=", sql.lit(ENTRY_STATE.retrying))
      .where("queueId", "=", queueId)
      .orderBy("dueAt")
  );
}

const nextRetry = prepared(({ db }, { queueId }: { queueId: number }) =>
  retriesOf(db, queueId).select("dueAt").limit(1),
);

/** Makes the retries that are due ready again, and says when the next is. */
async function wakeRetries(tx: Tx, queueId: number, now: number): Promise<number | null> {
  const nextDueAt = async (): Promise<number | null> =>
    (await tx.first(nextRetry(tx.sql, { queueId })))?.dueAt ?? null;
  const dueAt = await nextDueAt();
  if (dueAt === null || dueAt > now) return dueAt;
  await tx.db
    .updateTable("entries")
    .set({ state: ENTRY_STATE.ready, dueAt: null })
    .where("id", "in", retriesOf(tx.db, queueId).select("id").where("dueAt", "<=", now).limit(STEP_ROWS))
    .execute();
  return nextDueAt();
}

export function leaseMs({ config: { output, ackTimeoutMs } }: QueueRecord): number {
  return output ? outputLeaseMs(output) : ackTimeoutMs;
}

type Found = Omit<Claimed, "queue">;

function nothing(tryAgainAt: number | null = null): Found {
  return { deliveries: [], tryAgainAt };
}

/** The entries that the queue's order and health allow to go next. */
async function candidates(tx: Tx, queue: QueueRecord, max: number): Promise<Entry[]> {
  const { down, search } = queue.health;
  const { output } = queue.config;
  const after = down && down.probedPosition !== null ? down.probedPosition : -Infinity;
  if (queue.config.inOrder) return firstEntries(tx, queue.id, WAITING, 1);
  if (queue.config.partitions > 0) {
    const heads = (await partitionHeads(tx, queue)).filter(({ state }) => state === ENTRY_STATE.ready);
    const inTurn = down ? [...heads.filter(({ position }) => position > after), ...heads] : heads;
    if (!output || !needsSearch(queue.health, output) || down?.urgent) return inTurn;
    // Bad messages may lead the oldest partitions, so those that have not been tried go first, from the back.
    return [...new Set([...heads.filter(({ lease }) => lease === 0).reverse(), ...inTurn])];
  }
  const searched = search ? await searchedEntries(tx, queue, search, down ? 1 : max) : [];
  if (searched.length > 0) return searched;
  if (!down) return firstReady(tx, queue, max);
  const ready = [ENTRY_STATE.ready];
  const inTurn = after === -Infinity ? [] : await firstEntries(tx, queue.id, ready, 1, [after + 1, 0]);
  return [...inTurn, ...(await firstEntries(tx, queue.id, ready, 1))];
}

async function nextEntries(tx: Tx, queue: QueueRecord, max: number): Promise<Entry[]> {
  const onlyReplayed = liveMessagesWait(queue);
  return (await candidates(tx, queue, max))
    .filter((entry) => entry.state === ENTRY_STATE.ready && (isReplayed(entry) || !onlyReplayed))
    .slice(0, queue.health.down ? 1 : max);
}

/** Fails what has waited too long on an output that takes nothing, and says when the next will have. */
async function giveUp(tx: Tx, queue: QueueRecord, error: string, now: number): Promise<number> {
  const waitMs = (entry: Entry): number => msUntilGivingUp(queue, entry.waitFrom, now);
  const soonestMs = Math.min(...(await firstOfEachKind(tx, queue, WAITING, 1)).map(waitMs));
  if (soonestMs > 0) return now + soonestMs;
  const tired = (await firstOfEachKind(tx, queue, WAITING, STEP_ROWS)).filter((entry) => waitMs(entry) === 0);
  await failEntries(
    tx,
    queue,
    tired.map((entry) => ({ entry, reason: "gave-up-waiting", error })),
    { now },
  );
  return now;
}

async function handOut(tx: Tx, queue: QueueRecord, wanted: Entry[], claim: Claim): Promise<Delivery[]> {
  const { by, maxBytes, now } = claim;
  const { holder = null, consumer } = by;
  const entries = withinBytes(wanted, maxBytes);
  if (entries.length === 0) return [];
  const messageOf = await readMessages(tx, entries);
  const damaged = entries.filter((entry) => messageOf(entry).damaged);
  if (damaged.length > 0) {
    const error = "Its stored body is damaged, and was moved to Overflow.";
    await takeEntries(
      tx,
      queue,
      damaged.map((entry) => ({ entry, how: "removed", error })),
      now,
    );
    await setAside(tx, damaged, "damaged-body", now);
  }
  const sound = entries.filter((entry) => !messageOf(entry).damaged);
  await leaseEntries(tx, queue, sound, {
    holder,
    dueAt: holder !== null && consumer !== undefined ? null : now + leaseMs(queue),
  });
  return sound.map((entry) => ({ entry, message: messageOf(entry) }));
}

async function claimFrom(tx: Tx, queue: QueueRecord, claim: Claim): Promise<Found> {
  const { queueId, now } = claim;
  const { config, counts } = queue;
  const { down, slowed } = queue.health;
  // An output's concurrency holds for all nodes together.
  const max = Math.min(claim.max, (config.output?.concurrency ?? Infinity) - counts.inFlight);
  if (max <= 0 || counts.waiting === 0 || deliveryHeld(queue)) return nothing();
  if ((config.inOrder || down) && counts.inFlight > 0) return nothing();
  // Giving up only between probes means that a broker which was off for a day asks before it judges.
  if (down && !down.urgent && now < down.nextProbeAt) {
    return nothing(Math.min(down.nextProbeAt, await giveUp(tx, queue, down.error, now)));
  }
  const pace = config.output && allowance(queue, now);
  if (pace?.max === 0) {
    const isPaused = slowed?.stall && now < slowed.resumeAt;
    return nothing(
      Math.min(Math.ceil(pace.from), isPaused ? await giveUp(tx, queue, slowed.error, now) : Infinity),
    );
  }

  const nextRetryAt = await wakeRetries(tx, queueId, now);
  const readReady = (most: number): Promise<Entry[]> => nextEntries(tx, queue, most);
  const { entries: next, waits } = await screenSuspects(
    tx,
    queue,
    await readReady(Math.min(max, pace?.max ?? max)),
    claim,
    readReady,
  );
  const isLate = (entry: Entry): boolean => isOverdue(entry, config.freshnessMs, now);
  await expireEntries(tx, queue, next.filter(isLate), now);
  const deliveries = await handOut(
    tx,
    queue,
    await withoutHalted(
      tx,
      next.filter((entry) => !isLate(entry)),
      now,
    ),
    claim,
  );

  const [probe] = deliveries;
  if (down && probe)
    queue.health = {
      ...queue.health,
      down: { ...down, urgent: false, probedPosition: probe.entry.position },
    };
  if (next.length > 0 && !probe) return nothing(now);
  // With no message to probe with, those that wait for a retry must still be given up on in time.
  if (down && !probe)
    return nothing(Math.min(nextRetryAt ?? Infinity, await giveUp(tx, queue, down.error, now)));
  if (pace && probe) {
    const lastTurnAt = pace.from + (deliveries.length - 1) * pace.gapMs;
    queue.health = { ...queue.health, lastTurnAt };
    return { deliveries, tryAgainAt: Math.ceil(lastTurnAt + pace.gapMs) };
  }
  if (!waits) return { deliveries, tryAgainAt: nextRetryAt };
  return {
    deliveries,
    ...waits,
    tryAgainAt: Math.min(nextRetryAt ?? Infinity, waits.tryAgainAt ?? Infinity),
  };
}

async function claimInTurn(tx: Tx, queue: QueueRecord, claim: Claim): Promise<Found> {
  const { by, now } = claim;
  if ((by.consumer === undefined) !== (queue.config.output !== null)) return nothing();
  if (by.consumer === undefined || !isExclusive(queue.config)) return claimFrom(tx, queue, claim);

  const { served, askAgainAt } = takeTurn(queue, by, now);
  queue.served = served;
  if (served.consumer !== by.consumer) return nothing(askAgainAt);
  const found = await claimFrom(tx, queue, claim);
  return { ...found, tryAgainAt: Math.min(found.tryAgainAt ?? Infinity, askAgainAt ?? Infinity) };
}

async function claimEntries(tx: Tx, claim: Claim): Promise<Claimed> {
  const { queueId, by, knownIds, now } = claim;
  const queue = await tx.queues.get(queueId);
  if (by.holder !== undefined) {
    if (knownIds) await releaseUnknown(tx, queueId, by.holder, knownIds, now);
    const mayTake = queue.counts.waiting > 0 || isExclusive(queue.config);
    if (mayTake && !(await tx.isLive(by.holder))) return { ...nothing(), queue: queueSnapshot(queue) };
  }
  return { ...(await claimInTurn(tx, queue, claim)), queue: queueSnapshot(queue) };
}

/** Leases the next messages. It checks the pause, the queue's order, each deadline and the output's health itself. */
export function claim(database: CoreDatabase, request: Claim): Promise<Claimed> {
  return database.write((tx) => claimEntries(tx, request), "last", request.queueId);
}
