import { EVERY_STATE, firstEntries, oldestIn } from "../delivery/first-entries.ts";
import { probedAtOnce } from "../delivery/output-health.ts";
import { startApplyExpiry } from "../jobs/apply-expiry.ts";
import { startPurge } from "../jobs/purge.ts";
import { jobView } from "../jobs/read-jobs.ts";
import { restoreHidden } from "../replay-log/hidden-entries.ts";
import { readHeads } from "../spool/read-messages.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { moveToFailures, skipFirst } from "./fail-by-hand.ts";
import { queueByName } from "./find-queue.ts";
import type { QueueDetail, QueueStore } from "./queue-store.ts";
import { deleteQueue, saveQueue } from "./save-queue.ts";
import { subscriptionsOf } from "./subscriptions.ts";

async function detailOf(tx: Tx, id: number, subscriptions: (id: number) => string[]): Promise<QueueDetail> {
  const queue = await tx.queues.get(id);
  const job = queue.logReplay && (await tx.jobs.find(queue.logReplay.jobId));
  return {
    ...queue,
    subscriptions: subscriptions(id),
    oldest: await oldestIn(tx, queue),
    logReplayJob: job && (await jobView(tx, job)),
  };
}

async function details(tx: Tx, ids: readonly number[]): Promise<QueueDetail[]> {
  const rows = await tx.db.selectFrom("queues").selectAll().where("id", "in", tx.sql.oneOf(ids)).execute();
  const subscriptions = await subscriptionsOf(tx, await tx.queues.adoptAll(rows));
  const found: QueueDetail[] = [];
  for (const id of ids) found.push(await detailOf(tx, id, subscriptions));
  return found;
}

export function queueStore(database: CoreDatabase): QueueStore {
  return {
    find: (workspaceId, name) =>
      database.read(async (tx) => {
        const queue = await queueByName(tx, workspaceId, name);
        return queue?.deleted ? null : queue;
      }),
    detail: (id) => database.read(async (tx) => detailOf(tx, id, await subscriptionsOf(tx, [{ id }]))),
    details: (ids) => database.read((tx) => details(tx, ids)),
    all: (workspaceId) =>
      database.read(async (tx) =>
        tx.queues.adoptAll(
          await tx.db
            .selectFrom("queues")
            .selectAll()
            .where("workspaceId", "=", workspaceId)
            .where("deleted", "=", 0)
            .execute(),
        ),
      ),
    withOutput: () =>
      database.read(async (tx) =>
        tx.queues.adoptAll(
          await tx.db
            .selectFrom("queues")
            .selectAll()
            .where("hasOutput", "=", 1)
            .where("deleted", "=", 0)
            .execute(),
        ),
      ),
    save: (workspaceId, name, change, act) =>
      database.write((tx) => saveQueue(tx, workspaceId, name, change, act)),
    delete: (id, act) => database.write((tx) => deleteQueue(tx, id, act)),
    purge: (id, through, act) =>
      database.write(async (tx) =>
        jobView(tx, await startPurge(tx, await tx.queues.get(id), { through, action: "queue.purge" }, act)),
      ),
    applyExpiry: (id, act) => database.write((tx) => startApplyExpiry(tx, id, act)),
    probe: (id) =>
      database.write(async (tx) => {
        const queue = await tx.queues.get(id);
        queue.health = probedAtOnce(queue.health);
      }),
    restoreHidden: () => database.write(restoreHidden),
    browse: (id, after, limit) =>
      database.read(async (tx) => {
        const entries = await firstEntries(tx, id, EVERY_STATE, limit, after);
        const messageOf = await readHeads(tx, entries);
        return entries.map((entry) => ({ entry, message: messageOf(entry) }));
      }),
    move: (id, messageIds, act) => database.write((tx) => moveToFailures(tx, id, messageIds, act)),
    skip: (id, messageId, act) => database.write((tx) => skipFirst(tx, id, messageId, act)),
  };
}
