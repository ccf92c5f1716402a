import { ENTRY_STATE, STEP_ROWS } from "@respool/store";
import { sql } from "kysely";
import { ALERT_LEASE_MS, LONGEST_ALERT_RETRY_MS } from "../alerts/alert-rules.ts";
import { withRetryFrom } from "../failures/timeline.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import type { Tx } from "../tx.ts";
import { leaseMs } from "./claim.ts";
import { healthByClock } from "./output-health.ts";

async function followLeases(tx: Tx, queue: QueueRecord, now: number): Promise<void> {
  const latest = now + leaseMs(queue);
  await tx.db
    .updateTable("entries")
    .set({ dueAt: latest })
    .where("queueId", "=", queue.id)
    .where("state", "=", ENTRY_STATE.inFlight)
    .where("dueAt", ">", latest)
    .execute();
}

async function followAlerts(tx: Tx, now: number): Promise<void> {
  for (const [column, latest] of [
    ["dueAt", now + LONGEST_ALERT_RETRY_MS],
    ["leasedUntil", now + ALERT_LEASE_MS],
  ] as const)
    await tx.db.updateTable("alerts").set(column, latest).where(column, ">", latest).execute();
}

// As a parameter, it would not pick the partial index.
const RETRYING = sql.lit(ENTRY_STATE.retrying);

/** Gives the last retry that it has looked at, if there may be more. */
async function followRetries(
  tx: Tx,
  queue: QueueRecord,
  now: number,
  [dueAt = now, id = 0]: readonly number[],
): Promise<number[] | null> {
  const retries = await tx.db
    .selectFrom("entries")
    .select(["id", "dueAt", "history"])
    .where("queueId", "=", queue.id)
    .where("state", "=", RETRYING)
    .where("dueAt", ">=", dueAt)
    .where((eb) => eb("dueAt", ">", dueAt).or("id", ">", id))
    .orderBy("dueAt")
    .orderBy("id")
    .limit(STEP_ROWS)
    .$narrowType<{ dueAt: number }>()
    .execute();
  const moved = retries.flatMap((retry) => withRetryFrom(now, retry) ?? []);
  await tx.sql.updateMany("entries", ["dueAt", "history"], moved);
  const last = retries[STEP_ROWS - 1];
  return last ? [last.dueAt, last.id] : null;
}

/**
 * For a clock that was set back: a wait that seems to begin after `now` begins now. Any node may repeat it.
 * A step takes one queue: pass on what it returns, until that is null. `after` is a queue's id, and then the
 * last retry if that queue has more.
 */
export async function followClock(
  tx: Tx,
  now: number,
  after: readonly number[] | null,
): Promise<number[] | null> {
  if (after === null) await followAlerts(tx, now);
  const [queueId = 0, ...lastRetry] = after ?? [];
  await tx.flush();
  const retries = tx.db.selectFrom("entries").select("id").where("state", "=", RETRYING);
  const next = await tx.db
    .selectFrom("queues")
    .select("id")
    .where("id", lastRetry.length > 0 ? ">=" : ">", queueId)
    .where((eb) =>
      eb.or([
        eb("inFlight", ">", 0),
        eb("hasOutput", "=", 1),
        eb.exists(retries.where("queueId", "=", sql.ref<number>("queues.id"))),
      ]),
    )
    .orderBy("id")
    .limit(1)
    .executeTakeFirst();
  if (!next) return null;
  const queue = await tx.queues.get(next.id);
  await followLeases(tx, queue, now);
  queue.health = healthByClock(queue, now);
  tx.touch(queue);
  return [queue.id, ...((await followRetries(tx, queue, now, queue.id === queueId ? lastRetry : [])) ?? [])];
}
