import { POLICY_ACTOR } from "@respool/contracts";
import { IDLE, type Progress, STEP_ROWS } from "@respool/store";
import { recordPolicy } from "../audit/record-action.ts";
import { endEntries } from "../delivery/leave-queue.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { deleteQueue, markDeleted } from "../queues/save-queue.ts";
import type { Tx } from "../tx.ts";

const QUEUES_PER_STEP = 100;

/** How long the row of a session's deleted queue stays for the work that may still name it. */
export const DELETED_SESSION_QUEUE_KEPT_MS = 600_000;

/** Sessions end all the time, so only a queue that needs a job gets one, and an audit entry of its own. */
export async function deleteSessionQueue(tx: Tx, id: number, now: number): Promise<void> {
  const queue = await tx.queues.get(id);
  const { counts, replayJobId, purgeJobId, logReplay, workspace } = queue;
  await tx.deleteRows("mqttDeletedQueues", [queue]);
  await tx.sql.insertMany("mqttDeletedQueues", [{ id, at: now }]);
  if (counts.waiting + counts.inFlight + counts.hidden > STEP_ROWS || replayJobId || purgeJobId || logReplay)
    return deleteQueue(tx, id, { actor: POLICY_ACTOR, now });

  await markDeleted(tx, queue);
  queue.served = null;
  const entries = await tx.db.selectFrom("entries").selectAll().where("queueId", "=", id).execute();
  await endEntries(tx, queue, entries, { how: "removed", error: "Its MQTT session ended." }, now);
  await recordPolicy(tx, workspace.id, now, {
    action: "messages.drop",
    target: "Ended MQTT sessions",
    count: entries.length,
  });
}

async function isReferredTo(
  tx: Tx,
  { id, counts }: QueueRecord,
  withJobs: ReadonlySet<unknown>,
): Promise<boolean> {
  if (counts.waiting + counts.inFlight + counts.hidden + counts.failed + counts.overflow > 0) return true;
  const cause = tx.db.selectFrom("causes").select("id").where("queueId", "=", id).limit(1);
  return withJobs.has(id) || (await cause.executeTakeFirst()) !== undefined;
}

/** Removes the rows of the sessions' queues that were deleted long enough ago, and that nothing refers to. */
export async function forgetSessionQueues(tx: Tx, now: number): Promise<Progress> {
  const due = await tx.db
    .selectFrom("mqttDeletedQueues")
    .select("id")
    .where("at", "<=", now - DELETED_SESSION_QUEUE_KEPT_MS)
    .limit(QUEUES_PER_STEP)
    .execute();
  if (due.length === 0) return IDLE;
  const ids = tx.sql.oneOf(due.map(({ id }) => id));
  const jobs = await tx.db
    .selectFrom("jobs")
    .select("queueId")
    .distinct()
    .where("queueId", "in", ids)
    .execute();
  const withJobs = new Set(jobs.map(({ queueId }) => queueId));
  await tx.deleteRows("mqttDeletedQueues", due);
  for (const { id } of due) {
    const queue = await tx.queues.get(id);
    // The replay log's total of replayed messages is a sum over the queues' rows.
    if (!queue.deleted || queue.counts.fromLog > 0) continue;
    if (await isReferredTo(tx, queue, withJobs)) {
      await tx.sql.insertMany("mqttDeletedQueues", [{ id, at: now }]);
      continue;
    }
    await tx.deleteRows("sampledTotals", [queue]);
    await tx.deleteRows("queues", [queue]);
  }
  return { done: due.length, more: due.length === QUEUES_PER_STEP };
}
