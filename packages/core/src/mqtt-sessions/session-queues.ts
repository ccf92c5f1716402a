import { POLICY_ACTOR, queueSettings } from "@respool/contracts";
import { queueByName } from "../queues/find-queue.ts";
import type { QueueConfig } from "../queues/queue-record.ts";
import { saveQueue } from "../queues/save-queue.ts";
import { accepted } from "../refusal.ts";
import type { Tx } from "../tx.ts";
import { deleteSessionQueue } from "./deleted-queues.ts";
import { parseFilter } from "./filter.ts";
import { type MqttSessionRecord, OWN_QUEUE } from "./session-record.ts";

/** Leaves room, within a queue name's limit, for the number that tells two alike apart. */
const NAME_BYTES = 180;

interface QueueNeed {
  key: string;
  /** The name that it gets, unless a queue has that already. */
  name: string;
  subscriptions: string[];
}

const SESSION_QUEUE_CONFIG: QueueConfig = {
  ...queueSettings.parse({
    subscriptionSyntax: "mqtt",
    // An absent subscriber must not stop a publisher.
    whenFull: "overflow",
    maxAttempts: Number.MAX_SAFE_INTEGER,
    retryDelayMs: 0,
    // MQTT 5, 3.3.2.3.3: the copy of a message that has expired is deleted.
    onExpiry: "drop",
  }),
  output: null,
};

function queueName(wanted: string): string {
  const printable = wanted.replace(/\p{Cc}/gu, "_");
  const { read } = new TextEncoder().encodeInto(printable, new Uint8Array(NAME_BYTES));
  return printable.slice(0, read);
}

/** A session keeps its own queue once it has one, as messages may wait there after the last unsubscribe. */
function queueNeeds(
  { clientId, persistent }: MqttSessionRecord,
  filters: Iterable<string>,
  hasOwnQueue: boolean,
): QueueNeed[] {
  const own: QueueNeed = { key: OWN_QUEUE, name: queueName(`mqtt/${clientId}`), subscriptions: [] };
  const shared: QueueNeed[] = [];
  for (const filter of filters) {
    const target = parseFilter(filter);
    if (target.kind === "topics") own.subscriptions.push(filter);
    if (target.kind !== "share") continue;
    const name = queueName(`mqtt-share/${target.group}/${target.pattern}`);
    shared.push({ key: filter, name, subscriptions: [target.pattern] });
  }
  return persistent && (hasOwnQueue || own.subscriptions.length > 0) ? [own, ...shared] : shared;
}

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

async function releaseQueue(tx: Tx, sessionId: number, queueId: number, now: number): Promise<void> {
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

/** A session whose queue a person has deleted has lost messages. */
export function hasAllQueues(session: MqttSessionRecord, queueIds: ReadonlyMap<string, number>): boolean {
  const filters = session.subscriptions.map(({ filter }) => filter);
  return queueNeeds(session, filters, false).every(({ key }) => queueIds.has(key));
}

/**
 * Gives a session just the queues that these filters need, and returns their names by key. A queue is created under
 * a name that no other has, and deleted when no session needs it.
 */
export async function provideQueues(
  tx: Tx,
  session: MqttSessionRecord,
  filters: Iterable<string>,
  now: number,
  { needsOwnQueue = false } = {},
): Promise<Map<string, string>> {
  const { id: sessionId, workspaceId } = session;
  const held = await queueIdsOf(tx, sessionId);
  const needs = queueNeeds(session, new Set(filters), needsOwnQueue || held.has(OWN_QUEUE));
  const names = new Map<string, string>();
  for (const { key, name: wanted, subscriptions } of needs) {
    const knownId = held.get(key) ?? (await groupQueueId(tx, workspaceId, key));
    const name =
      knownId === undefined ? await freeName(tx, workspaceId, wanted) : (await tx.queues.get(knownId)).name;
    names.set(key, name);
    if (held.has(key) && key !== OWN_QUEUE) continue;
    // What an operator has set on the queue stays.
    const { id: queueId } = accepted(
      await saveQueue(
        tx,
        workspaceId,
        name,
        (current) => ({ config: current?.config ?? SESSION_QUEUE_CONFIG, subscriptions }),
        { actor: POLICY_ACTOR, now },
        // Clients come and go without end, and the trail is kept for ever.
        { audited: false },
      ),
    );
    if (!held.has(key))
      await tx.sql.insertMany("mqttSessionQueues", [{ sessionId, workspaceId, key, queueId }]);
  }
  for (const [key, queueId] of held) if (!names.has(key)) await releaseQueue(tx, sessionId, queueId, now);
  return names;
}

export async function releaseQueues(tx: Tx, sessionId: number, now: number): Promise<void> {
  for (const queueId of (await queueIdsOf(tx, sessionId)).values())
    await releaseQueue(tx, sessionId, queueId, now);
}
