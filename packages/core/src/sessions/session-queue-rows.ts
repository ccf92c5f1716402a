import { POLICY_ACTOR } from "@respool/contracts";
import { queueByName } from "../queues/find-queue.ts";
import { saveQueue } from "../queues/save-queue.ts";
import type { Tx } from "../tx.ts";
import { deleteSessionQueue } from "./deleted-queues.ts";
import { OWN_QUEUE, type QueueNeed, SESSION_QUEUE_CONFIG } from "./session-queues.ts";

/** A client chooses its id, so a queue that has the name already is never taken over. */
async function freeName(tx: Tx, workspaceId: number, wanted: string): Promise<string> {
  for (let name = wanted; ; name = `${wanted}~${await tx.newId()}`) {
    const queue = await queueByName(tx, workspaceId, name);
    // A deleted queue would hand its failures, and the right to replay them, to its namesake.
    if (!queue || (queue.deleted && queue.config.subscriptionSyntax === "mqtt")) return name;
  }
}

async function groupQueueId(tx: Tx, workspaceId: number, key: string): Promise<number | undefined> {
  if (key === OWN_QUEUE) return undefined;
  const member = await tx.db
    .selectFrom("mqttSessionQueues")
    .select("queueId")
    .where("workspaceId", "=", workspaceId)
    .where("key", "=", key)
    .limit(1)
    .executeTakeFirst();
  return member?.queueId;
}

async function letGo(tx: Tx, sessionId: number, queueId: number, now: number): Promise<void> {
  await tx.db
    .deleteFrom("mqttSessionQueues")
    .where("sessionId", "=", sessionId)
    .where("queueId", "=", queueId)
    .execute();
  const other = await tx.db
    .selectFrom("mqttSessionQueues")
    .select("sessionId")
    .where("queueId", "=", queueId)
    .limit(1)
    .executeTakeFirst();
  if (!other) await deleteSessionQueue(tx, queueId, now);
}

/** By key. */
export async function queueIdsOf(tx: Tx, sessionId: number): Promise<Map<string, number>> {
  const rows = await tx.db
    .selectFrom("mqttSessionQueues")
    .select(["key", "queueId"])
    .where("sessionId", "=", sessionId)
    .execute();
  return new Map(rows.map(({ key, queueId }) => [key, queueId]));
}

/** Gives a session just these queues, and returns their names by key. */
export async function provideQueues(
  tx: Tx,
  { id: sessionId, workspaceId }: { id: number; workspaceId: number },
  needs: readonly QueueNeed[],
  now: number,
): Promise<Map<string, string>> {
  const held = await queueIdsOf(tx, sessionId);
  const names = new Map<string, string>();
  for (const { key, name: wanted, subscriptions } of needs) {
    const knownId = held.get(key) ?? (await groupQueueId(tx, workspaceId, key));
    const name =
      knownId === undefined ? await freeName(tx, workspaceId, wanted) : (await tx.queues.get(knownId)).name;
    names.set(key, name);
    if (held.has(key) && key !== OWN_QUEUE) continue;
    // What an operator has set on the queue stays.
    const { id: queueId } = await saveQueue(
      tx,
      workspaceId,
      name,
      (current) => ({ config: current?.config ?? SESSION_QUEUE_CONFIG, subscriptions }),
      { actor: POLICY_ACTOR, now },
      // Clients come and go without end, and the trail is kept for ever.
      { audited: false },
    );
    if (!held.has(key))
      await tx.sql.insertMany("mqttSessionQueues", [{ sessionId, workspaceId, key, queueId }]);
  }
  for (const [key, queueId] of held) if (!names.has(key)) await letGo(tx, sessionId, queueId, now);
  return names;
}
