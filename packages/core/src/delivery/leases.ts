import { ENTRY_STATE, type Progress, progressOver, STEP_ROWS, type Tables } from "@respool/store";
import type { ExpressionOrFactory, SqlBool } from "kysely";
import { groupBy } from "../group-by.ts";
import type { Tx } from "../tx.ts";
import type { Entry } from "./entry.ts";
import type { Outcome } from "./outcome.ts";
import { cutShort } from "./send-notes.ts";
import { endAttempts } from "./settle.ts";
import { applyLapses } from "./suspects.ts";

// Leases that end without a settlement: they run out, their node is gone, or it never heard of them.

const RELEASE: Outcome = { kind: "release" };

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

/** Ends the attempts whose lease has run out. One that ran out before `startedAt` had no server to settle with. */
export function lapse(tx: Tx, now: number, startedAt: number): Promise<Progress> {
  return endLapsed(tx, (eb) => eb("dueAt", "<=", now), now, startedAt);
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
