import { DEFAULT_WORKSPACE, POLICY_ACTOR } from "@respool/contracts";
import pg from "pg";
import type { Connection } from "../postgres/connections.ts";
import { refuseIfNodesRun } from "../postgres/running-nodes.ts";
import { StoreError } from "../store-error.ts";
import type { Tables } from "../tables.ts";

/** Which rows are somebody's data, in the tables that a server fills by merely running. In any other, all are. */
const DATA_ROWS = new Map<string, string>(
  Object.entries({
    workspaces: `"name" <> ${pg.escapeLiteral(DEFAULT_WORKSPACE)} or "settingsVersion" > 1 or "published" > 0`,
    audit: `"actor" <> ${pg.escapeLiteral(POLICY_ACTOR)}`,
    // An operator's change to these is in the audit trail, and a flag's is not.
    logSettings: "false",
    consoleAddress: "false",
    nodes: "false",
    sampledTotals: "false",
    samples: "false",
    sequence: "false",
    sessions: "false",
    setupCodes: "false",
    signInAttempts: "false",
  } satisfies Partial<Record<keyof Tables, string>>),
);

/** Empties a schema that nobody uses and that holds nothing of anyone's, and refuses any other. */
export async function clearTarget(
  connection: Connection,
  schema: string,
  tables: readonly string[],
): Promise<void> {
  await refuseIfNodesRun(connection, "Nodes are running on the target");
  const filled: string[] = [];
  for (const table of tables) {
    const { rows } = await connection.query(
      `select from ${pg.escapeIdentifier(table)} where ${DATA_ROWS.get(table) ?? "true"} limit 1`,
    );
    if (rows.length > 0) filled.push(table);
  }
  if (filled.length > 0)
    throw new StoreError(
      `The schema ${schema} already holds data (${filled.join(", ")}), and two installations cannot be merged. Name another database, or another schema with ?schema=NAME.`,
    );
  await connection.query(`truncate ${tables.map(pg.escapeIdentifier).join()}`);
}
