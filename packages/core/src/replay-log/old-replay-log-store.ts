import { isDeepStrictEqual } from "node:util";
import { IDLE, type Progress, STEP_ROWS } from "@respool/store";
import type { Act } from "../act.ts";
import { record } from "../audit/record.ts";
import { firstEntries, WAITING } from "../delivery/first-entries.ts";
import { jobView } from "../jobs/read-jobs.ts";
import { replaceSubscriptions, subscriptionsOfOne } from "../queues/subscriptions.ts";
import { readHeads } from "../spool/read-messages.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";
import type { LogDefinition, LogPlace } from "./log-record.ts";
import { failLogReplay, hasYetToRead, lastReadId, runningLogReplays, startLogReplay } from "./log-replay.ts";
import { loggedOf, placeIn, readLog } from "./log-rows.ts";
import type { LogDetail, ReplayLogStore } from "./replay-log-store.ts";
import { keepWithinQuota, measureTrim, startTrim } from "./trim.ts";

async function definition(tx: Tx, { id, replayLog }: WorkspaceRecord): Promise<LogDefinition | null> {
  return replayLog && { settings: replayLog, subscriptions: await subscriptionsOfOne(tx, id) };
}

async function detail(tx: Tx, workspace: WorkspaceRecord): Promise<LogDetail | null> {
  const log = await definition(tx, workspace);
  const [oldest] = await readLog(tx, workspace.id, { limit: 1 });
  return (
    log && { ...log, oldestAt: oldest?.loggedAt ?? null, newestAt: oldest ? workspace.lastLoggedAt : null }
  );
}

async function define(
  tx: Tx,
  workspace: WorkspaceRecord,
  next: LogDefinition | null,
  now: number,
): Promise<void> {
  workspace.replayLog = next?.settings ?? null;
  workspace.settingsVersion += 1;
  await replaceSubscriptions(tx, workspace.id, next?.subscriptions ?? []);
  if (next?.settings.outgoing) return;
  const reason = next ? "The replay log's outgoing was turned off." : "The replay log was deleted.";
  for (const { queue } of await runningLogReplays(tx, workspace)) await failLogReplay(tx, queue, reason, now);
}

async function save(
  tx: Tx,
  workspace: WorkspaceRecord,
  change: (current: LogDefinition | null) => LogDefinition,
  act: Act,
): Promise<{ created: boolean }> {
  const current = await definition(tx, workspace);
  const next = change(current);
  if (isDeepStrictEqual(current, next)) return { created: false };
  await define(tx, workspace, next, act.now);
  await keepWithinQuota(tx, workspace, act.now);
  await record(tx, workspace.id, act, {
    action: current ? "replay-log.change" : "replay-log.create",
    target: "Replay log",
    count: null,
  });
  return { created: current === null };
}

async function keepAllWithinQuota(tx: Tx, now: number): Promise<Progress> {
  const rows = await tx.db.selectFrom("workspaces").selectAll().where("logMessages", ">", 0).execute();
  for (const workspace of await tx.workspaces.adoptAll(rows)) {
    const { done } = await keepWithinQuota(tx, workspace, now);
    if (done > 0) return { done, more: true };
  }
  return IDLE;
}

export function replayLogStore(database: CoreDatabase): ReplayLogStore {
  type Work<Result> = (tx: Tx, workspace: WorkspaceRecord) => Promise<Result>;
  const read = <Result>(id: number, work: Work<Result>): Promise<Result> =>
    database.read(async (tx) => work(tx, await tx.workspaces.get(id)));
  const write = <Result>(id: number, work: Work<Result>): Promise<Result> =>
    database.write(async (tx) => work(tx, await tx.workspaces.get(id)));

  return {
    detail: (workspaceId) => read(workspaceId, detail),
    save: (workspaceId, change, act) =>
      write(workspaceId, (tx, workspace) => save(tx, workspace, change, act)),
    delete: (workspaceId, act) =>
      write(workspaceId, async (tx, workspace) => {
        await define(tx, workspace, null, act.now);
        await startTrim(tx, workspace, { through: await tx.newId(), action: "replay-log.delete" }, act);
      }),

    placesAt: (workspaceId, times) =>
      read(workspaceId, async (tx, workspace) => {
        const places: LogPlace[] = [];
        for (const time of times) places.push(await placeIn(tx, workspace, { time }));
        return places;
      }),
    read: (workspaceId, afterId, limit) =>
      database.read((tx) => readLog(tx, workspaceId, { afterId, limit })),
    readWithMessages: (workspaceId, afterId, limit) =>
      database.read(async (tx) => {
        const rows = (await readLog(tx, workspaceId, { afterId, limit })).map((logged) => ({
          logged,
          messageId: logged.id,
        }));
        const messageOf = await readHeads(tx, rows);
        return rows.map((row) => ({ logged: row.logged, message: messageOf(row) }));
      }),
    waitingInLog: (queueId, after) =>
      database.read(async (tx) => {
        const entries = await firstEntries(tx, queueId, WAITING, STEP_ROWS, after);
        const logged = await loggedOf(tx, entries);
        const last = entries[STEP_ROWS - 1];
        return {
          waiting: entries.map((entry) => ({ size: entry.size, logged: logged(entry) })),
          next: last ? [last.position, last.id] : null,
        };
      }),

    previewTrim: (workspaceId, throughId) =>
      read(workspaceId, async (tx, workspace) => {
        const breaks: string[] = [];
        for (const { job, queue } of await runningLogReplays(tx, workspace)) {
          const [next] = await readLog(tx, workspaceId, { afterId: lastReadId(job), throughId, limit: 1 });
          if (next && hasYetToRead(job, next.id)) breaks.push(queue.name);
        }
        return { ...(await measureTrim(tx, workspace, throughId)), breaks };
      }),
    startTrim: (workspaceId, through, act) =>
      write(workspaceId, async (tx, workspace) =>
        jobView(tx, await startTrim(tx, workspace, { through, action: "replay-log.trim" }, act)),
      ),
    keepWithinQuota: (now) => database.write((tx) => keepAllWithinQuota(tx, now)),

    startReplay: (queueId, plan, act) => database.write((tx) => startLogReplay(tx, queueId, plan, act)),
  };
}
