import { isDeepStrictEqual } from "node:util";
import {
  type AuditEntry,
  applyMergePatch,
  DEFAULT_WORKSPACE,
  EVERY_WORKSPACE,
  type Grants,
  grantsOn,
  type Page,
  type PageQuery,
  POLICY_ACTOR,
  type Queue,
  Refusal,
  type Workspace,
  type WorkspaceInput,
  type WorkspaceSettings,
  type WorkspaceSummary,
  workspaceInput,
  workspaceName,
  workspaceSettings,
} from "@respool/contracts";
import { QUEUE_COUNTS, type QueueCounts, WORKSPACE_COUNTS } from "@respool/store";
import { type AuditStamp, recordAction } from "../audit/record-action.ts";
import { nameCursor, readNameCursor, toPage } from "../ids.ts";
import { pickCounts, workspaceColumns } from "../mappings.ts";
import { type At, command, type PutOptions, query } from "../operation.ts";
import { parseInput } from "../parse-input.ts";
import { subscriptionsOf } from "../queues/subscriptions.ts";
import { alreadyExists, notFound, orRefusal } from "../refusal.ts";
import { keepWithinQuota } from "../replay-log/trim.ts";
import { isoTime } from "../time.ts";
import type { Tx } from "../tx.ts";
import { pauseClock, type Routes, type WorkspaceRecord } from "./workspace-record.ts";

/** An omitted `paused` is kept, so that a set-up script cannot end an emergency pause unawares. */
export type WorkspacePut = Omit<WorkspaceInput, "paused"> & { paused?: boolean };

function settingsFrom({ paused, maxSpoolMb, expiry, overflow }: WorkspaceInput): WorkspaceSettings {
  return { paused, maxSpoolMb, expiry, overflow };
}

/** What the audit trail says of a save. Nothing, when it changed nothing. */
function workspaceActions(
  before: WorkspaceSettings | null,
  after: WorkspaceSettings,
): AuditEntry["action"][] {
  if (!before) return ["workspace.create"];
  const actions: AuditEntry["action"][] = [];
  if (!isDeepStrictEqual({ ...before, paused: after.paused }, after)) actions.push("workspace.change");
  if (before.paused !== after.paused) actions.push(after.paused ? "workspace.pause" : "workspace.resume");
  return actions;
}

async function workspaceByName(tx: Tx, name: string): Promise<WorkspaceRecord | null> {
  const row = await tx.db.selectFrom("workspaces").selectAll().where("name", "=", name).executeTakeFirst();
  return row ? tx.workspaces.adopt(row) : null;
}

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
  current: WorkspaceRecord | null,
  name: string,
  settings: WorkspaceSettings,
  stamp: AuditStamp,
): Promise<void> {
  const actions = workspaceActions(current?.settings ?? null, settings);
  if (actions.length === 0) return;

  const workspace = current ?? (await create(tx, name, settings));
  Object.assign(workspace, pauseClock(workspace, settings.paused, stamp.now), { settings });
  workspace.settingsVersion += 1;
  for (const action of actions)
    await recordAction(tx, workspace.id, stamp, { action, target: name, count: null });
  const queues = await tx.db
    .selectFrom("queues")
    .select(["id", "name"])
    .where("workspaceId", "=", workspace.id)
    .execute();
  for (const queue of queues) tx.touch({ ...queue, workspace });
  await keepWithinQuota(tx, workspace, stamp.now);
}

/** Summed over a workspace's queues, deleted ones too. `queues` counts those that are not deleted. */
export async function sumOfQueues(tx: Tx, workspaceId: number): Promise<QueueCounts & { queues: number }> {
  const sums: Record<string, number | null> = await tx.db
    .selectFrom("queues")
    .select(({ fn }) => [...QUEUE_COUNTS, "deleted" as const].map((name) => fn.sum<number>(name).as(name)))
    .select(({ fn }) => fn.countAll<number>().as("rows"))
    .where("workspaceId", "=", workspaceId)
    .executeTakeFirstOrThrow();
  const sum = (name: string): number => sums[name] ?? 0;
  return { ...pickCounts(QUEUE_COUNTS, sum), queues: sum("rows") - sum("deleted") };
}

async function describe(tx: Tx, { workspaceId }: At): Promise<Omit<Workspace, "grants">> {
  const sums = await sumOfQueues(tx, workspaceId);
  const { name, settings, pausedAt, replayLog, counts } = await tx.workspaces.get(workspaceId);
  const { queues, waiting, inFlight, failed, failedInOverflow, failedBytes, bytes: queuedBytes } = sums;
  const { overflow, bytes, overflowBytes, logBytes, logOnlyBytes, published, unrouted } = counts;
  return {
    name,
    ...settings,
    pausedAt: isoTime(pausedAt),
    hasReplayLog: replayLog !== null,
    stats: {
      queues,
      waiting,
      inFlight,
      failed,
      failedInOverflow,
      overflow,
      bytes,
      queuedBytes,
      failedBytes,
      overflowBytes,
      logBytes,
      logOnlyBytes,
      published,
      unrouted,
    },
  };
}

/** As `durableSubscriptionQueue` names it. */
function isDurableSubscription(queue: string, { type }: Pick<Queue, "type">): boolean {
  return type === "topic-endpoint" && /^stomp:[^:]*:/.test(queue);
}

async function routes(tx: Tx, { workspaceId: id }: At): Promise<Routes> {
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

/** The workspace that a call is made in. */
export const workspace = {
  describe: query(describe),
  routes: query(routes),
  settingsVersion: query(
    async (tx, { workspaceId }: At): Promise<number> =>
      (await tx.workspaces.get(workspaceId)).settingsVersion,
  ),
  patch: command(
    async (tx, { workspaceId, now }: At, patch: unknown, actor: string): Promise<Refusal | undefined> => {
      const current = await tx.workspaces.get(workspaceId);
      const input = orRefusal(() => parseInput(workspaceInput, applyMergePatch(current.settings, patch)));
      if (input instanceof Refusal) return input;
      await save(tx, current, current.name, settingsFrom(input), { actor, now });
      return undefined;
    },
  ),
};

/** All the workspaces of the broker. */
export const workspaces = {
  idOf: query(async (tx, name: string): Promise<number> => {
    const found = await workspaceByName(tx, name);
    if (!found) throw notFound("workspace", name, "An administrator can create it.");
    return found.id;
  }),

  list: query(async (tx, grants: Grants, { limit, cursor }: PageQuery): Promise<Page<WorkspaceSummary>> => {
    const all = tx.db
      .selectFrom("workspaces")
      .select("name")
      .where("name", ">", readNameCursor(cursor))
      .orderBy("name")
      .limit(limit + 1);
    const granted =
      EVERY_WORKSPACE in grants ? all : all.where("name", "in", tx.sql.oneOf(Object.keys(grants)));
    return toPage(await granted.execute(), limit, nameCursor, ({ name }) => ({
      name,
      grants: grantsOn(grants, name),
    }));
  }),

  put: command(
    async (
      tx,
      now: number,
      name: string,
      input: WorkspacePut,
      actor: string,
      { onlyIfNew }: PutOptions = {},
    ): Promise<{ created: boolean } | Refusal> => {
      const valid = orRefusal(() => parseInput(workspaceName, name, "workspace"));
      if (valid instanceof Refusal) return valid;
      const current = await workspaceByName(tx, name);
      if (current && onlyIfNew) return alreadyExists("workspace", name);
      const paused = input.paused ?? current?.settings.paused ?? false;
      await save(tx, current, name, settingsFrom({ ...input, paused }), { actor, now });
      return { created: current === null };
    },
  ),

  createDefault: command(async (tx, now: number): Promise<void> => {
    if (await workspaceByName(tx, DEFAULT_WORKSPACE)) return;
    await save(tx, null, DEFAULT_WORKSPACE, workspaceSettings.parse({}), { actor: POLICY_ACTOR, now });
  }),
};
