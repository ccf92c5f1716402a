import type { WorkspaceSettings } from "@respool/contracts";
import { QUEUE_COUNTS, WORKSPACE_COUNTS } from "@respool/store";
import type { Act } from "../act.ts";
import { record } from "../audit/record.ts";
import { isDurableSubscription } from "../clients/client-store.ts";
import { pickCounts, workspaceColumns } from "../mappings.ts";
import { subscriptionsOf } from "../queues/subscriptions.ts";
import { keepWithinQuota } from "../replay-log/trim.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { pauseClock, type WorkspaceRecord } from "./workspace-record.ts";
import { workspaceActions } from "./workspace-settings.ts";
import type { Routes, WorkspaceStore, WorkspaceSummaryRecord } from "./workspace-store.ts";

async function create(tx: Tx, name: string, settings: WorkspaceSettings): Promise<WorkspaceRecord> {
  const counts = pickCounts(WORKSPACE_COUNTS, () => 0);
  const id = await tx.newId();
  const row = workspaceColumns({
    id,
    name,
    settings,
    settingsVersion: 0,
    pausedAt: null,
    pausedMs: 0,
    replayLog: null,
    lastLoggedAt: 0,
    counts,
  });
  await tx.sql.insertMany("workspaces", [row]);
  return tx.workspaces.adopt(row);
}

async function save(
  tx: Tx,
  name: string,
  change: (current: WorkspaceSettings | null) => WorkspaceSettings,
  act: Act,
): Promise<{ created: boolean }> {
  const row = await tx.db.selectFrom("workspaces").selectAll().where("name", "=", name).executeTakeFirst();
  const current = row ? await tx.workspaces.adopt(row) : null;
  const settings = change(current?.settings ?? null);
  const actions = workspaceActions(current?.settings ?? null, settings);
  if (actions.length === 0) return { created: false };

  const workspace = current ?? (await create(tx, name, settings));
  Object.assign(workspace, pauseClock(workspace, settings.paused, act.now), { settings });
  workspace.settingsVersion += 1;
  for (const action of actions) await record(tx, workspace.id, act, { action, target: name, count: null });
  const queues = await tx.db
    .selectFrom("queues")
    .select(["id", "name"])
    .where("workspaceId", "=", workspace.id)
    .execute();
  for (const queue of queues) tx.touch({ ...queue, workspace });
  await keepWithinQuota(tx, workspace, act.now);
  return { created: current === null };
}

export async function workspaceSummary(tx: Tx, id: number): Promise<WorkspaceSummaryRecord> {
  const sums: Record<string, number | null> = await tx.db
    .selectFrom("queues")
    .select(({ fn }) => [...QUEUE_COUNTS, "deleted" as const].map((name) => fn.sum<number>(name).as(name)))
    .select(({ fn }) => fn.countAll<number>().as("rows"))
    .where("workspaceId", "=", id)
    .executeTakeFirstOrThrow();
  const sum = (name: string): number => sums[name] ?? 0;
  const queues = sum("rows") - sum("deleted");
  return { ...(await tx.workspaces.get(id)), queues, queueCounts: pickCounts(QUEUE_COUNTS, sum) };
}

async function routes(tx: Tx, id: number): Promise<Routes> {
  const { settingsVersion } = await tx.workspaces.get(id);
  const queues = await tx.db
    .selectFrom("queues")
    .select(["id", "name", "config"])
    .where("workspaceId", "=", id)
    .where("deleted", "=", 0)
    .execute();
  const subscriptions = await subscriptionsOf(tx, [...queues, { id }]);
  const ofSessions = await tx.db
    .selectFrom("mqttSessionQueues")
    .select("queueId")
    .distinct()
    .where("workspaceId", "=", id)
    .execute();
  const durable = queues.filter(({ name, config }) => isDurableSubscription(name, JSON.parse(config)));
  return {
    settingsVersion,
    subscriberQueueIds: [...ofSessions.map(({ queueId }) => queueId), ...durable.map((queue) => queue.id)],
    logSubscriptions: subscriptions(id),
    queues: queues.map(({ config, ...queue }) => ({
      ...queue,
      subscriptions: subscriptions(queue.id),
      syntax: JSON.parse(config).subscriptionSyntax,
    })),
  };
}

export function workspaceStore(database: CoreDatabase): WorkspaceStore {
  return {
    list: ({ names, after, limit }) =>
      database.read(async (tx) => {
        const all = tx.db
          .selectFrom("workspaces")
          .selectAll()
          .where("name", ">", after)
          .orderBy("name")
          .limit(limit);
        return tx.workspaces.adoptAll(
          await (names ? all.where("name", "in", tx.sql.oneOf(names)) : all).execute(),
        );
      }),
    summary: (id) => database.read((tx) => workspaceSummary(tx, id)),
    save: (name, change, act) => database.write((tx) => save(tx, name, change, act)),
    routes: (id) => database.read((tx) => routes(tx, id)),
    settingsVersion: (id) => database.read(async (tx) => (await tx.workspaces.get(id)).settingsVersion),
  };
}
