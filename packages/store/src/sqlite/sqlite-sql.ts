import type { Database } from "better-sqlite3";
import {
  type CompiledQuery,
  type DatabaseConnection,
  DummyDriver,
  Kysely,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  sql,
} from "kysely";
import type { Sql } from "../engine.ts";
import type { RecentRows } from "../recent-rows.ts";
import type { Tables } from "../tables.ts";
import { Statements } from "./statements.ts";

/** Running a statement costs as much as inserting a row does. */
const ROWS_PER_INSERT = 10;

/** Kysely's own driver prepares a statement anew each time, which costs more than running it. */
class CachingDriver extends DummyDriver {
  readonly #connection: DatabaseConnection;

  constructor(run: Sql["run"]) {
    super();
    this.#connection = {
      executeQuery: <Row>(query: CompiledQuery) => run(query as CompiledQuery<Row>),
      streamQuery() {
        throw new Error("A long read would starve checkpoints: read in steps.");
      },
    };
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    return this.#connection;
  }
}

function mayChangeEntries({ query, sql: text }: CompiledQuery): boolean {
  return query.kind !== "SelectQueryNode" && text.includes("entries");
}

/** Every statement passes through here, so none can change an entry and leave `recent` with its old state. */
export function sqliteSql(database: Database, recent: RecentRows): Sql {
  const statements = new Statements(database);
  function execute<Row>({ sql: text, parameters }: CompiledQuery<Row>): QueryResult<Row> {
    const values = parameters.map((one) => (Array.isArray(one) ? JSON.stringify(one) : one));
    return statements.execute(text, values) as QueryResult<Row>;
  }
  async function run<Row>(query: CompiledQuery<Row>): Promise<QueryResult<Row>> {
    if (mayChangeEntries(query)) recent.forgetAllEntries();
    return execute(query);
  }
  return {
    dialect: "sqlite",
    db: new Kysely<Tables>({
      dialect: {
        createAdapter: () => new SqliteAdapter(),
        createDriver: () => new CachingDriver(run),
        createIntrospector: (db) => new SqliteIntrospector(db),
        createQueryCompiler: () => new SqliteQueryCompiler(),
      },
    }),
    oneOf: (values) => sql`(select value from json_each(${values}))`,
    run,
    async change(query) {
      await run(query);
    },
    async changeEntries(query, entries) {
      recent.forgetEntries(entries);
      execute(query);
    },
    async insertMany(table, rows) {
      if (!rows[0]) return;
      const columns = Object.keys(rows[0]);
      const insert = (some: readonly object[], rowsPerRun: number): void => {
        if (some.length === 0) return;
        const places = Array(rowsPerRun)
          .fill(`(${columns.map(() => "?").join()})`)
          .join();
        statements.runForEach(
          `insert into "${table}" ("${columns.join('","')}") values ${places}`,
          columns,
          some,
          rowsPerRun,
        );
      };
      const inFullRuns = rows.length - (rows.length % ROWS_PER_INSERT);
      insert(rows.slice(0, inFullRuns), ROWS_PER_INSERT);
      insert(rows.slice(inFullRuns), 1);
    },
    async updateMany(table, columns, rows) {
      if (rows.length === 0) return;
      if (table === "entries") recent.forgetEntries(rows);
      const settings = columns.map((column) => `"${column}" = ?`).join();
      statements.runForEach(`update "${table}" set ${settings} where "id" = ?`, [...columns, "id"], rows);
    },
  };
}
