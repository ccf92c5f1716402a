import { DatabaseDamaged, StoreError } from "../errors.ts";
import { MIGRATIONS } from "../migrations/list.ts";
import { parseAddress } from "../postgres/address.ts";
import { Connections } from "../postgres/connections.ts";
import { explained } from "../postgres/postgres-engine.ts";
import { checkRows } from "./check-rows.ts";
import { type CheckReport, fileProblem, type Query } from "./report.ts";

async function requireCurrentFormat(query: Query, database: string): Promise<void> {
  const [table] = await query<{ isThere: boolean }>(
    `select to_regclass('"respoolFormat"') is not null as "isThere"`,
  );
  if (!table?.isThere)
    throw new StoreError(`No Respool server has used ${database}. Give the server's address.`);
  const [{ version = 0 } = {}] = await query<{ version?: number }>('select "version" from "respoolFormat"');
  if (version !== MIGRATIONS.length)
    throw new StoreError(
      `The database has format ${version}, and this Respool checks ${MIGRATIONS.length}. Use the server's version.`,
    );
}

/** Takes no lock that a node's commit waits for, and creates no schema. */
export async function checkPostgres(url: string): Promise<CheckReport> {
  const address = parseAddress(url);
  const database = `PostgreSQL at ${address.servers.map(({ name }) => name).join(", ")}, schema ${address.schema}`;
  const connections = new Connections(address);
  try {
    return await connections.use("upkeep", async (connection) => {
      // With no time limit, as some of these read whole tables.
      const query: Query = async <Row extends object>(text: string, values?: readonly unknown[]) =>
        (await connection.query<Row>(text, values, 0)).rows;
      await query(`begin isolation level repeatable read read only; set local search_path = "${address.schema}";
        set local statement_timeout = 0; set local jit = off`);
      await requireCurrentFormat(query, database);
      const found = await checkRows(query);
      await query("commit");
      return { database, ...found };
    });
  } catch (error) {
    if (error instanceof DatabaseDamaged)
      return { database, bodies: null, problems: [fileProblem([error.why])] };
    throw explained(error, address);
  } finally {
    await connections.close();
  }
}
