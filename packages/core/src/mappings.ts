import type { ChangeKind } from "@respool/contracts";
import type {
  CauseRow,
  JobRow,
  QueueRow,
  RowCache,
  RowMapping,
  Sql,
  Tables,
  WorkspaceRow,
} from "@respool/store";
import { prepared, QUEUE_COUNTS, WORKSPACE_COUNTS } from "@respool/store";
import type { CauseRecord } from "./failures/failure-record.ts";
import type { JobRecord } from "./jobs/job-record.ts";
import { jobColumns, jobRecord, waitsForSettling } from "./jobs/job-record.ts";
import type { QueueRecord } from "./queues/queue-record.ts";
import type { WorkspaceRecord } from "./workspaces/workspace-record.ts";

/** What the mappings need of their transaction. */
interface Records {
  readonly sql: Sql;
  readonly workspaces: RowCache<WorkspaceRecord, WorkspaceRow>;
  readonly queues: RowCache<QueueRecord, QueueRow>;
  readonly changes: { settingsOf: Set<number>; jobs: boolean };
  touch(queue: QueueRecord): void;
  changed(workspaceId: number, kind: ChangeKind): void;
  update<Table extends keyof Tables>(
    table: Table,
    id: number,
    changed: Partial<Tables[Table]>,
  ): Promise<void>;
}

const readWorkspace = prepared(({ db }, { id }: { id: number }) =>
  db.selectFrom("workspaces").selectAll().where("id", "=", id),
);
const readQueue = prepared(({ db }, { id }: { id: number }) =>
  db.selectFrom("queues").selectAll().where("id", "=", id),
);

/** What a change to a column of a workspace or a queue is reported as, if not as "queues". */
const KIND_OF_COLUMN: Record<string, ChangeKind | undefined> = {
  settingsVersion: "settings",
  failed: "failures",
  failures: "failures",
  failedBytes: "failures",
  causes: "failures",
  overflow: "failures",
  overflowed: "failures",
  spilled: "failures",
  crowdedOut: "failures",
  logMessages: "replay-log",
  logBytes: "replay-log",
  logOnlyBytes: "replay-log",
  logged: "replay-log",
  filteredOut: "replay-log",
  logReplays: "replay-log",
} satisfies Partial<Record<keyof WorkspaceRow | keyof QueueRow, ChangeKind>>;

function reportColumns(tx: Records, workspaceId: number, changed: object): void {
  for (const column in changed) tx.changed(workspaceId, KIND_OF_COLUMN[column] ?? "queues");
}

export function pickCounts<Name extends string>(
  names: readonly Name[],
  valueOfName: (name: Name) => number,
): Record<Name, number> {
  const counts = {} as Record<Name, number>;
  for (const name of names) counts[name] = valueOfName(name);
  return counts;
}

function toJson(value: object | null): string | null {
  return value && JSON.stringify(value);
}

export function workspaceColumns(workspace: WorkspaceRecord): WorkspaceRow {
  const { id, name, settings, settingsVersion, pausedAt, pausedMs, replayLog, lastLoggedAt } = workspace;
  return {
    id,
    name,
    settings: JSON.stringify(settings),
    settingsVersion,
    pausedAt,
    pausedMs,
    replayLog: toJson(replayLog),
    lastLoggedAt,
    ...workspace.counts,
  };
}

export function workspaceMapping(tx: Records): RowMapping<WorkspaceRecord, WorkspaceRow> {
  return {
    load: async (id) => (await tx.sql.run(readWorkspace(tx.sql, { id }))).rows[0],
    toRecord: (row) => ({
      id: row.id,
      name: row.name,
      settings: JSON.parse(row.settings),
      settingsVersion: row.settingsVersion,
      pausedAt: row.pausedAt,
      pausedMs: row.pausedMs,
      replayLog: JSON.parse(row.replayLog ?? "null"),
      lastLoggedAt: row.lastLoggedAt,
      counts: pickCounts(WORKSPACE_COUNTS, (name) => row[name]),
    }),
    toRow: workspaceColumns,
    async save({ id }, changed) {
      await tx.update("workspaces", id, changed);
      reportColumns(tx, id, changed);
      if (changed.settingsVersion !== undefined) tx.changes.settingsOf.add(id);
    },
  };
}

export function queueColumns(queue: QueueRecord): QueueRow {
  const { workspace, counts, deleted, config, health, logReplay, served } = queue;
  return {
    id: queue.id,
    name: queue.name,
    replayJobId: queue.replayJobId,
    purgeJobId: queue.purgeJobId,
    lastMark: queue.lastMark,
    workspaceId: workspace.id,
    deleted: deleted ? 1 : 0,
    hasOutput: config.output ? 1 : 0,
    config: JSON.stringify(config),
    health: JSON.stringify(health),
    logReplay: toJson(logReplay),
    served: toJson(served),
    losses: toJson(queue.losses),
    stuck: queue.stuck.length === 0 ? null : JSON.stringify(queue.stuck),
    ...counts,
  };
}

export function queueMapping(tx: Records): RowMapping<QueueRecord, QueueRow> {
  return {
    load: async (id) => (await tx.sql.run(readQueue(tx.sql, { id }))).rows[0],
    toRecord: async (row) => ({
      id: row.id,
      name: row.name,
      workspace: await tx.workspaces.get(row.workspaceId),
      deleted: row.deleted === 1,
      config: JSON.parse(row.config),
      health: JSON.parse(row.health),
      replayJobId: row.replayJobId,
      purgeJobId: row.purgeJobId,
      logReplay: JSON.parse(row.logReplay ?? "null"),
      served: JSON.parse(row.served ?? "null"),
      losses: JSON.parse(row.losses ?? "null"),
      stuck: row.stuck === null ? [] : JSON.parse(row.stuck),
      lastMark: row.lastMark,
      counts: pickCounts(QUEUE_COUNTS, (name) => row[name]),
    }),
    toRow: queueColumns,
    async save(queue, changed) {
      await tx.update("queues", queue.id, changed);
      tx.touch(queue);
      reportColumns(tx, queue.workspace.id, changed);
    },
  };
}

export function causeColumns({ queue, mixed, test, handover, ...plain }: CauseRecord): CauseRow {
  const place = { workspaceId: queue.workspace.id, queueId: queue.id };
  return { ...plain, ...place, mixed: mixed ? 1 : 0, test: toJson(test), handover: toJson(handover) };
}

export function causeMapping(tx: Records): RowMapping<CauseRecord, CauseRow> {
  return {
    load: (id) => tx.sql.db.selectFrom("causes").selectAll().where("id", "=", id).executeTakeFirst(),
    toRecord: async ({ workspaceId: _, queueId, mixed, test, handover, ...plain }) => ({
      ...plain,
      queue: await tx.queues.get(queueId),
      mixed: mixed === 1,
      test: JSON.parse(test ?? "null"),
      handover: JSON.parse(handover ?? "null"),
    }),
    toRow: causeColumns,
    async save(cause, changed) {
      await tx.update("causes", cause.id, changed);
      tx.changed(cause.queue.workspace.id, "failures");
    },
  };
}

export function jobMapping(tx: Records): RowMapping<JobRecord, JobRow> {
  return {
    load: (id) => tx.sql.db.selectFrom("jobs").selectAll().where("id", "=", id).executeTakeFirst(),
    toRecord: jobRecord,
    toRow: jobColumns,
    async save(job, changed) {
      await tx.update("jobs", job.id, changed);
      tx.changed(job.workspaceId, "jobs");
      // A resubmit records its place while it waits for room, which must not wake it again at once.
      tx.changes.jobs ||= job.type !== "resubmit" && !waitsForSettling(job);
    },
  };
}
