import { copyOf, type Entry, newEntry } from "../delivery/entry.ts";
import { takeEntries } from "../delivery/leave-queue.ts";
import { insertEntries } from "../delivery/queue-entries.ts";
import { failEntries } from "../failures/fail-entries.ts";
import { groupBy } from "../group-by.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import type { Tx } from "../tx.ts";
import { provideQueues, queueIdsOf } from "./session-queues.ts";
import { type MqttSessionRecord, OWN_QUEUE } from "./session-record.ts";

const IN_DOUBT = "A member of the group left before its PUBREC, and may have got this message";

async function ownQueue(
  tx: Tx,
  session: MqttSessionRecord,
  groups: Iterable<string>,
  now: number,
): Promise<QueueRecord> {
  const filters = [...session.subscriptions.map(({ filter }) => filter), ...groups];
  await provideQueues(tx, session, filters, now, { needsOwnQueue: true });
  const id = (await queueIdsOf(tx, session.id)).get(OWN_QUEUE);
  if (id === undefined) throw new Error(`The session ${session.id} was given no queue.`);
  return tx.queues.get(id);
}

async function move(
  tx: Tx,
  entries: readonly Entry[],
  from: QueueRecord,
  to: QueueRecord,
  now: number,
): Promise<void> {
  await takeEntries(
    tx,
    from,
    entries.map((entry) => ({ entry, how: "removed", error: IN_DOUBT })),
    now,
  );
  const mark = await tx.newId();
  await insertEntries(
    tx,
    entries.map((entry) => newEntry({ ...copyOf(entry), queueId: to.id, mark }, to)),
  );
  tx.touch(to);
}

/**
 * MQTT 5, 4.8.2: no other member of a `$share/` group may get what this one may have at QoS 2. Those of the
 * entries that are a group's move to the session's own queue, or fail if the session ends with its connection.
 */
export async function withhold(
  tx: Tx,
  session: MqttSessionRecord,
  entryIds: readonly number[],
  now: number,
): Promise<void> {
  if (entryIds.length === 0) return;
  const groups = await queueIdsOf(tx, session.id);
  groups.delete(OWN_QUEUE);
  const groupIds = new Set(groups.values());
  const entries = await tx.db
    .selectFrom("entries")
    .selectAll()
    .where("id", "in", tx.sql.oneOf(entryIds))
    .execute();
  for (const [queueId, own] of groupBy(entries, (entry) => entry.queueId)) {
    if (!groupIds.has(queueId)) continue;
    const group = await tx.queues.get(queueId);
    if (session.expiryMs !== 0)
      await move(tx, own, group, await ownQueue(tx, session, groups.keys(), now), now);
    else
      await failEntries(
        tx,
        group,
        own.map((entry) => ({ entry, reason: "retries-exhausted", error: IN_DOUBT })),
        { now },
      );
    tx.touch(group);
  }
}
