import { DEFAULT_WORKSPACE, POLICY_ACTOR } from "@respool/contracts";
import pg from "pg";
import { StoreError } from "../errors.ts";
import type { PostgresConnection } from "../postgres/connections.ts";
import { refuseIfNodesRun } from "../postgres/prepare.ts";
import { binaryArray } from "../postgres/values.ts";
import type { Tables } from "../tables.ts";
import { inBatches, ROWS_PER_BATCH } from "./batches.ts";
import type { Row, SourceTable } from "./source.ts";

const quoted = pg.escapeIdentifier;
/** A batch may hold the largest body, and the link may be slow. */
const BATCH_WITHIN_MS = 300_000;

export async function insertRows(
  connection: PostgresConnection,
  { name, columns }: SourceTable,
  rows: readonly Row[],
): Promise<void> {
  const arrays = columns.map((column) => binaryArray(rows.map((row) => row[column])));
  const given = arrays.filter((array) => array !== null);
  const lists = given.map(({ type }, index) => `$${index + 1}::${type}[]`);
  const values = arrays.map((array) => (array ? `c${given.indexOf(array)}` : "null"));
  await connection.query(
    `insert into ${quoted(name)} (${columns.map(quoted).join()}) select ${values.join()}
    from unnest(${lists.join()}) as given (${given.map((_, index) => `c${index}`).join()})`,
    given.map(({ bytes }) => bytes),
    BATCH_WITHIN_MS,
  );
}

/** Asks for the rows' sizes first, so that a run of large bodies does not come in one answer. */
export async function* readRows(
  connection: PostgresConnection,
  { name, columns }: SourceTable,
): AsyncGenerator<Row[]> {
  const query = async <Found extends object>(text: string, values?: unknown[]): Promise<Found[]> =>
    (await connection.query<Found>(text, values, BATCH_WITHIN_MS)).rows;
  const ofAnyLength = await query<{ attname: string }>(
    "select attname from pg_attribute where attrelid = $1::regclass and attlen = -1 and not attisdropped",
    [quoted(name)],
  );
  const lengths = ofAnyLength.map(({ attname }) => ` + coalesce(octet_length(${quoted(attname)}), 0)`);
  await query(
    `declare places no scroll cursor for select ctid as place, 0::int8${lengths.join("")} as bytes from ${quoted(name)}`,
  );
  for (;;) {
    const places = await query<{ place: string; bytes: number }>(`fetch ${ROWS_PER_BATCH} from places`);
    if (places.length === 0) break;
    for (const batch of inBatches(places, ({ bytes }) => bytes)) {
      yield await query<Row>(
        `select ${columns.map(quoted).join()} from ${quoted(name)} where ctid = any($1::tid[])`,
        [batch.map(({ place }) => place)],
      );
    }
  }
  await query("close places");
}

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
  connection: PostgresConnection,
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
