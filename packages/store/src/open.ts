import { checkFolder } from "./check/check-folder.ts";
import type { CheckReport } from "./check/report.ts";
import type { Engine } from "./engine.ts";
import { SqliteEngine, type SqliteOptions } from "./sqlite/sqlite-engine.ts";
import type { TransferOptions, TransferReport } from "./transfer/transfer.ts";

/** Opens the store in a data folder, creating or migrating it. Throws a `StoreError` if it cannot. */
export function openSqliteStore(options: SqliteOptions): Engine {
  return new SqliteEngine(options);
}

/** The same, in a PostgreSQL database that several nodes may share. */
export async function openPostgresStore(url: string): Promise<Engine> {
  // A server on SQLite need not load the driver.
  const { PostgresEngine } = await import("./postgres/postgres-engine.ts");
  return PostgresEngine.open(url);
}

/** Copies a data folder's database to PostgreSQL, and verifies it. Throws a `StoreError` if it cannot. */
export async function transferToPostgres(options: TransferOptions): Promise<TransferReport> {
  const { transfer } = await import("./transfer/transfer.ts");
  return transfer(options);
}

/** Verifies one committed state, and changes nothing. Throws a `StoreError` if it cannot look. */
export async function checkStore(place: { folder: string } | { url: string }): Promise<CheckReport> {
  if ("folder" in place) return checkFolder(place.folder);
  const { checkPostgres } = await import("./check/check-postgres.ts");
  return checkPostgres(place.url);
}
