import { StoreError } from "../errors.ts";
import type { Migration } from "../migrations/migrations.ts";
import { GIVEN_UP_AFTER_MS } from "../peers.ts";
import type { PostgresConnection } from "./connections.ts";
import { writing } from "./transactions.ts";

/** `why` is a sentence without its full stop, which the nodes' names follow. */
export async function refuseIfNodesRun(connection: PostgresConnection, why: string): Promise<void> {
  const { rows } = await connection.query<{ name: string }>(
    `select "name" from "nodes" where "gone" = 0 and abs("seenAt" - extract(epoch from clock_timestamp()) * 1000) < ${GIVEN_UP_AFTER_MS}`,
  );
  if (rows.length > 0)
    throw new StoreError(
      `${why}: ${rows.map(({ name }) => name).join(", ")}. Stop them first. One that was killed counts for ${GIVEN_UP_AFTER_MS / 1_000} seconds more.`,
    );
}

const OLDEST_VERSION = 14;

async function checkServer(connection: PostgresConnection): Promise<void> {
  const { rows } = await connection.query<{ version: string; encoding: string; fsync: string }>(
    `select current_setting('server_version') as version, current_setting('server_encoding') as encoding, current_setting('fsync') as fsync`,
  );
  const { version = "", encoding, fsync } = rows[0] ?? {};
  if (Number.parseInt(version, 10) < OLDEST_VERSION)
    throw new StoreError(`Respool needs PostgreSQL ${OLDEST_VERSION} or later, and this is ${version}.`);
  if (encoding !== "UTF8")
    throw new StoreError(`The database's encoding is ${encoding}. Create one with ENCODING 'UTF8'.`);
  if (fsync !== "on")
    throw new StoreError("PostgreSQL runs with fsync off, so no confirm could be trusted. Turn it on.");
}

/** Creates the schema if there is none. */
async function formatVersion(connection: PostgresConnection, schema: string): Promise<number> {
  const { rows } = await connection.query<{ tables: string[] }>(
    "select array(select relname::text from pg_class where relnamespace = n.oid and relkind = 'r') as tables from pg_namespace n where nspname = $1",
    [schema],
  );
  const tables = rows[0]?.tables;
  if (tables?.includes("respoolFormat"))
    return (
      (await connection.query<{ version: number }>('select "version" from "respoolFormat"')).rows[0]
        ?.version ?? 0
    );
  if (tables?.length)
    throw new StoreError(
      `The schema ${schema} has another program's tables. Name another with ?schema=NAME.`,
    );
  if (!tables) await connection.query(`create schema "${schema}"`);
  await connection.query(
    'create table "respoolFormat" ("version" integer not null); insert into "respoolFormat" values (0)',
  );
  return 0;
}

function inDialect(statement: Migration[number]): string | [] {
  if (typeof statement !== "string") return statement.postgres ?? [];
  // "C" orders text by its bytes, as SQLite does.
  return statement
    .replaceAll("NUMBER", "bigint")
    .replaceAll("BYTES", "bytea")
    .replaceAll("TEXT", 'text COLLATE "C"');
}

async function migrate(
  connection: PostgresConnection,
  schema: string,
  migrations: readonly Migration[],
): Promise<void> {
  const version = await formatVersion(connection, schema);
  if (version > migrations.length)
    throw new StoreError(
      `The database has format ${version}, and this Respool reads up to ${migrations.length}. Run a newer Respool.`,
    );
  if (version === migrations.length) return;
  // A node reads the format only at its start, and would go on writing the old one.
  if (version > 0)
    await refuseIfNodesRun(connection, "The database needs an upgrade, and older nodes are running on it");
  const statements = migrations.slice(version).flat().flatMap(inDialect);
  await connection.query(
    [...statements, `update "respoolFormat" set "version" = ${migrations.length}`].join(";\n"),
    undefined,
    0,
  );
}

/**
 * Checks the server, and migrates. That is done under the write lock, so nodes that start together do it once.
 * `andThen` runs in the same transaction.
 */
export async function prepare<Result = void>(
  connection: PostgresConnection,
  schema: string,
  migrations: readonly Migration[],
  andThen?: () => Promise<Result>,
): Promise<Result> {
  await checkServer(connection);
  return writing(connection, schema, async () => {
    await migrate(connection, schema, migrations);
    return (await andThen?.()) as Result;
  });
}
