import { Refusal } from "@respool/contracts";
import { QUEUE_COUNTS } from "@respool/store";
import { type AuditStamp, recordAction } from "../audit/record-action.ts";
import { HEALTHY } from "../delivery/delivery-state.ts";
import { withoutSecrets } from "../delivery/output.ts";
import { healthAfterChange } from "../delivery/output-health.ts";
import { endJobIfDue } from "../jobs/job-life.ts";
import { startPurge } from "../jobs/purge.ts";
import { pickCounts, queueColumns } from "../mappings.ts";
import { orRefusal } from "../refusal.ts";
import type { Tx } from "../tx.ts";
import { queueByName } from "./find-queue.ts";
import { queueActions } from "./queue-definition.ts";
import type { QueueConfig, QueueDefinition, QueueRecord } from "./queue-record.ts";
import { validateDefinition } from "./queue-rules.ts";
import { replaceSubscriptions, subscriptionsOfOne } from "./subscriptions.ts";

async function create(tx: Tx, workspaceId: number, name: string, config: QueueConfig): Promise<QueueRecord> {
  const row = queueColumns({
    id: await tx.newId(),
    name,
    workspace: await tx.workspaces.get(workspaceId),
    deleted: false,
    config,
    health: HEALTHY,
    replayJobId: null,
    purgeJobId: null,
    logReplay: null,
    served: null,
    losses: null,
    stuck: [],
    lastMark: 0,
    counts: pickCounts(QUEUE_COUNTS, () => 0),
  });
  await tx.sql.insertMany("queues", [row]);
  return tx.queues.adopt(row);
}

/** `change` may throw a refusal, which is returned. With `audited` off, the audit trail is not told. */
export async function saveQueue(
  tx: Tx,
  workspaceId: number,
  name: string,
  change: (current: QueueDefinition | null) => QueueDefinition,
  stamp: AuditStamp,
  { audited } = { audited: true },
): Promise<{ id: number; created: boolean } | Refusal> {
  const known = await queueByName(tx, workspaceId, name);
  const current =
    known && !known.deleted
      ? { config: known.config, subscriptions: await subscriptionsOfOne(tx, known.id) }
      : null;
  const next = orRefusal(() => change(current));
  if (next instanceof Refusal) return next;
  const refusal = validateDefinition(known, next);
  if (refusal) return refusal;
  const queue = known ?? (await create(tx, workspaceId, name, next.config));
  const actions = queueActions(current, next);
  if (actions.length > 0) {
    Object.assign(queue, {
      deleted: false,
      health: healthAfterChange(queue, next.config, stamp.now),
      config: next.config,
    });
    queue.workspace.settingsVersion += 1;
    await replaceSubscriptions(tx, queue.id, next.subscriptions);
  }
  for (const action of audited ? actions : [])
    await recordAction(tx, workspaceId, stamp, { action, target: name, count: null });
  return { id: queue.id, created: current === null };
}

/** The caller removes its messages. */
export async function markDeleted(tx: Tx, queue: QueueRecord): Promise<void> {
  const { id } = queue;
  const { output } = queue.config;
  // The output's name stays for the causes that show it. Its secrets go.
  const config = { ...queue.config, output: output && withoutSecrets(output) };
  Object.assign(queue, { deleted: true, health: HEALTHY, config });
  queue.workspace.settingsVersion += 1;
  await replaceSubscriptions(tx, id, []);
  // A queue that is created again under this name is no session's.
  await tx.db.deleteFrom("mqttSessionQueues").where("queueId", "=", id).execute();
}

export async function deleteQueue(tx: Tx, id: number, stamp: AuditStamp): Promise<void> {
  const queue = await tx.queues.get(id);
  if (queue.deleted) return;
  await markDeleted(tx, queue);
  if (queue.replayJobId !== null) await endJobIfDue(tx, await tx.jobs.get(queue.replayJobId), stamp.now);
  await startPurge(tx, queue, { through: queue.lastMark, action: "queue.delete" }, stamp);
  Object.assign(queue, { logReplay: null, served: null, losses: null });
}
