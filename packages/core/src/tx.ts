import type { ChangeKind } from "@respool/contracts";
import {
  type CauseRow,
  Database,
  type Engine,
  type JobRow,
  prepared,
  type QueueRow,
  type RecentRows,
  RowCache,
  type Sql,
  type Tables,
  type WorkspaceRow,
} from "@respool/store";
import type { CompiledQuery, Kysely } from "kysely";
import type { CauseRecord } from "./failures/failure-record.ts";
import type { JobRecord } from "./jobs/job-record.ts";
import {
  type BrokerEvent,
  type EventDetail,
  type EventScope,
  eventIn,
  type MessageRef,
} from "./logs/events.ts";
import { causeMapping, jobMapping, queueMapping, workspaceMapping } from "./mappings.ts";
import type { QueueRecord } from "./queues/queue-record.ts";
import { RecentMessages } from "./spool/recent-messages.ts";
import type { WorkspaceRecord } from "./workspaces/workspace-record.ts";

const readSequence = prepared(({ db }) => db.selectFrom("sequence").select("next"));
const writeSequence = prepared(({ db }, { next }: { next: number }) =>
  db.updateTable("sequence").set({ next }),
);
const readNode = prepared(({ db }, { id }: { id: string }) =>
  db.selectFrom("nodes").select("gone").where("id", "=", id),
);

/**
 * What the operations of one commit, or of one read, share. Counters are changed on the cached records
 * and written by `flush`, so a query that filters on one of their columns must flush first.
 */
export class Tx {
  readonly sql: Sql;
  readonly db: Kysely<Tables>;
  /** Both are null in a read. */
  readonly recent: RecentRows | null;
  readonly recentMessages: RecentMessages | null;
  readonly workspaces: RowCache<WorkspaceRecord, WorkspaceRow> = new RowCache(workspaceMapping(this));
  readonly queues: RowCache<QueueRecord, QueueRow> = new RowCache(queueMapping(this));
  readonly causes: RowCache<CauseRecord, CauseRow> = new RowCache(causeMapping(this));
  readonly jobs: RowCache<JobRecord, JobRow> = new RowCache(jobMapping(this));
  readonly changes = {
    workspaces: new Map<number, { kinds: Set<ChangeKind>; queues: Set<string> }>(),
    queueIds: new Set<number>(),
    settingsOf: new Set<number>(),
    jobs: false,
    events: [] as BrokerEvent[],
  };
  #nextId: number | null = null;
  readonly #live = new Map<string, boolean>();

  constructor(sql: Sql, recent: RecentRows | null, recentMessages: RecentMessages | null) {
    this.recentMessages = recentMessages;
    this.recent = recent;
    this.sql = sql;
    this.db = sql.db;
  }

  async first<Row>(query: CompiledQuery<Row>): Promise<Row | undefined> {
    return (await this.sql.run(query)).rows[0];
  }

  /** Reads them in one query, where each would else cost a round trip. */
  async preloadQueues(ids: readonly number[]): Promise<void> {
    const missing = [...new Set(ids)].filter((id) => !this.queues.has(id));
    if (missing.length < 2) return;
    const rows = this.db.selectFrom("queues").selectAll().where("id", "in", this.sql.oneOf(missing));
    await this.queues.adoptAll(await rows.execute());
  }

  /** A source of ids and marks. Each is greater than any committed before, which `through` relies on. */
  async sequence(): Promise<() => number> {
    this.#nextId ??= (await this.first(readSequence(this.sql, {})))?.next ?? null;
    return () => {
      const id = this.#nextId;
      if (id === null) throw new Error("The sequence is missing, or its transaction was flushed.");
      this.#nextId = id + 1;
      return id;
    };
  }

  async newId(): Promise<number> {
    return (await this.sequence())();
  }

  /** A node that is gone may have been frozen, and must not take hold of anything when it wakes. */
  async isLive(nodeId: string): Promise<boolean> {
    const isLive =
      this.#live.get(nodeId) ?? (await this.first(readNode(this.sql, { id: nodeId })))?.gone === 0;
    this.#live.set(nodeId, isLive);
    return isLive;
  }

  /** Wakes whoever waits on the queue, once this has committed. */
  touch(queue: Pick<QueueRecord, "id" | "name" | "workspace">): void {
    this.changes.queueIds.add(queue.id);
    this.changed(queue.workspace.id, "queues", queue.name);
  }

  /** For `GET /changes`, once this has committed. Saving a cached record reports itself. */
  changed(workspaceId: number, kind: ChangeKind, queueName?: string): void {
    const touched = this.changes.workspaces.get(workspaceId) ?? { kinds: new Set(), queues: new Set() };
    this.changes.workspaces.set(workspaceId, touched);
    touched.kinds.add(kind);
    if (queueName !== undefined) touched.queues.add(queueName);
  }

  /** For the logs, once this has committed. */
  emit(scope: EventScope, about: MessageRef | null, detail: EventDetail, now: number): void {
    this.changes.events.push(eventIn(scope, about, detail, now));
  }

  emitEach(scope: EventScope, messages: readonly MessageRef[], detail: EventDetail, now: number): void {
    for (const message of messages) this.emit(scope, message, detail, now);
  }

  update<Table extends keyof Tables>(
    table: Table,
    id: number,
    changed: Partial<Tables[Table]>,
  ): Promise<void> {
    const columns = Object.keys(changed) as (keyof Tables[Table] & string)[];
    return this.sql.updateMany(table, columns, [{ ...changed, id }]);
  }

  async deleteRows(
    table:
      | "failures"
      | "overflow"
      | "causes"
      | "jobs"
      | "sampledTotals"
      | "queues"
      | "sources"
      | "sent"
      | "mqttDeletedQueues",
    rows: readonly { id: number }[],
  ): Promise<void> {
    if (rows.length === 0) return;
    const ids = this.sql.oneOf(rows.map(({ id }) => id));
    await this.sql.change(this.db.deleteFrom(table).where("id", "in", ids).compile());
  }

  async flush(): Promise<void> {
    for (const cache of [this.workspaces, this.queues, this.causes, this.jobs]) await cache.flush();
    if (this.#nextId === null) return;
    await this.sql.change(writeSequence(this.sql, { next: this.#nextId }));
    this.#nextId = null;
  }
}

export type CoreDatabase = Database<Tx>;

export function openDatabase(engine: Engine, now: () => number = Date.now): CoreDatabase {
  const messages = new RecentMessages();
  engine.recent.onRollback(() => messages.clear());
  return new Database(engine, (sql, recent) => new Tx(sql, recent, recent && messages), now);
}
