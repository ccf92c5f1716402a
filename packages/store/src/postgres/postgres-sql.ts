import {
  type BinaryOperationNode,
  type CompiledQuery,
  type DatabaseConnection,
  DummyDriver,
  Kysely,
  type OperationNode,
  OperatorNode,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type QueryResult,
  RawNode,
  sql,
} from "kysely";
import type { Sql } from "../engine.ts";
import type { Tables } from "../tables.ts";
import type { PostgresConnection } from "./connections.ts";
import { binaryArray, type Cell } from "./values.ts";

const ONE_OF = "(select unnest(";
const LEAVES_DEAD_ENTRIES = /^(?:update|delete from) "entries"/;

function listIn(node: OperationNode): OperationNode | undefined {
  return RawNode.is(node) && node.sqlFragments[0] === ONE_OF ? node.parameters[0] : undefined;
}

/** Turns `in` a `oneOf` into `= any`, which is an index scan whatever the planner believes of the table. */
class Compiler extends PostgresQueryCompiler {
  protected override visitBinaryOperation(node: BinaryOperationNode): void {
    const list =
      OperatorNode.is(node.operator) && node.operator.operator === "in" && listIn(node.rightOperand);
    if (!list) {
      super.visitBinaryOperation(node);
      return;
    }
    this.visitNode(node.leftOperand);
    this.append(" = any(");
    this.visitNode(list);
    this.append(")");
  }
}

class OneConnectionDriver extends DummyDriver {
  readonly #connection: DatabaseConnection;

  constructor(execute: (text: string, values: readonly unknown[]) => Promise<QueryResult<unknown>>) {
    super();
    this.#connection = {
      executeQuery: <Row>({ sql: text, parameters }: CompiledQuery) =>
        execute(text, parameters) as Promise<QueryResult<Row>>,
      streamQuery() {
        throw new Error("A long read would hold back vacuum: read in steps.");
      },
    };
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    return this.#connection;
  }
}

/** Rows as a table `given`, and for each column the expression that reads it from there. */
function asTable(
  columns: readonly string[],
  rows: readonly object[],
): { from: string; values: Buffer[]; read: string[] } {
  const values: Buffer[] = [];
  const arrays: string[] = [];
  const read = columns.map((column) => {
    const array = binaryArray(rows.map((row) => (row as Record<string, Cell>)[column]));
    if (!array) return "null";
    values.push(array.bytes);
    arrays.push(`unnest($${values.length}::${array.type}[]) as "${column}"`);
    return `given."${column}"`;
  });
  return { from: `(select ${arrays.join()}) as given`, values, read };
}

/** With `onLateFault`, a change is not waited for: the server works on it while the node goes on. */
export function postgresSql(
  connection: PostgresConnection,
  entries: { deadRows: number },
  onLateFault?: () => void,
): Sql {
  async function execute(text: string, values: readonly unknown[]): Promise<QueryResult<unknown>> {
    const { rows, rowCount } = await connection.query(text, values);
    if (rowCount && LEAVES_DEAD_ENTRIES.test(text)) entries.deadRows += rowCount;
    return { rows, numAffectedRows: BigInt(rowCount ?? 0) };
  }
  async function change(text: string, values: readonly unknown[]): Promise<void> {
    if (onLateFault) execute(text, values).catch(onLateFault);
    else await execute(text, values);
  }
  return {
    dialect: "postgres",
    db: new Kysely<Tables>({
      dialect: {
        createAdapter: () => new PostgresAdapter(),
        createDriver: () => new OneConnectionDriver(execute),
        createIntrospector: (db) => new PostgresIntrospector(db),
        createQueryCompiler: () => new Compiler(),
      },
    }),
    oneOf: (values) =>
      typeof values[0] === "string"
        ? sql`(select unnest(${values}::text[]) as value)`
        : sql`(select unnest(${values}::int8[]) as value)`,
    run: <Row>({ sql: text, parameters }: CompiledQuery<Row>) =>
      execute(text, parameters) as Promise<QueryResult<Row>>,
    change: ({ sql: text, parameters }) => change(text, parameters),
    changeEntries: ({ sql: text, parameters }) => change(text, parameters),
    async insertMany(table, rows) {
      if (!rows[0]) return;
      const columns = Object.keys(rows[0]);
      const { from, values, read } = asTable(columns, rows);
      await change(
        `insert into "${table}" ("${columns.join('","')}") select ${read.join()} from ${from}`,
        values,
      );
    },
    async updateMany(table, columns, rows) {
      const [first] = rows;
      if (!first) return;
      if (rows.length === 1) {
        const settings = columns.map((column, index) => `"${column}" = $${index + 2}`);
        await change(`update "${table}" set ${settings.join()} where "id" = $1`, [
          first.id,
          ...columns.map((column) => first[column] ?? null),
        ]);
        return;
      }
      const { from, values, read } = asTable(["id", ...columns], rows);
      const settings = columns.map((column, index) => `"${column}" = ${read[index + 1]}`);
      // The second condition keeps the work to these rows, however the two are joined.
      await change(
        `update "${table}" as t set ${settings.join()} from ${from} where t."id" = given."id" and t."id" = any($1)`,
        values,
      );
    },
  };
}
