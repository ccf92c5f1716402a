import type { CompiledQuery, Kysely, QueryResult, RawBuilder } from "kysely";
import type { PeerStore } from "./peers.ts";
import type { RecentRows } from "./recent-rows.ts";
import type { Progress } from "./steps.ts";
import type { Tables } from "./tables.ts";

type RowWithId<Table extends keyof Tables> = Partial<Tables[Table]> & { id: number };

/** A connection. Beside the query builder it has the batched forms, which each database spells its own way. */
export interface Sql {
  dialect: "sqlite" | "postgres";
  db: Kysely<Tables>;
  /** A query with the one column `value`, as for the right side of `in`. The statement is the same for any number of values. */
  oneOf<Value extends number | string>(values: readonly Value[]): RawBuilder<Value>;
  run<Row>(query: CompiledQuery<Row>): Promise<QueryResult<Row>>;
  /** For a statement whose result is not needed. Like the next two, it may resolve before it has run, but runs before whatever follows. */
  change(query: CompiledQuery): Promise<void>;
  /** As `change`, for a statement that touches only these entries. After any other, all recent entries are forgotten. */
  changeEntries(query: CompiledQuery, entries: readonly { id: number }[]): Promise<void>;
  /** Every row must have the same columns as the first. */
  insertMany<Table extends keyof Tables>(table: Table, rows: readonly Tables[Table][]): Promise<void>;
  updateMany<Table extends keyof Tables>(
    table: Table,
    columns: readonly (keyof Tables[Table] & string)[],
    rows: readonly RowWithId<Table>[],
  ): Promise<void>;
}

/** What differs between databases. The work given to it may await nothing but its `Sql`. */
export interface Engine {
  /** Null if one process has the database to itself. */
  readonly peers: PeerStore | null;
  readonly recent: RecentRows;
  /** Sees one committed state. */
  read<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result>;
  /** Resolves once the commit is flushed to disk. Never called while another is under way. */
  transaction<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result>;
  /** Whether new messages would still leave the room that consuming and discarding need. */
  hasRoomFor(bytes: number): boolean;
  /** Call it after each step of a long run, for upkeep that would otherwise pile up and stall every caller. */
  afterFullStep?(): Promise<void>;
  reclaimSpace(): Promise<Progress>;
  close(): Promise<void>;
}
