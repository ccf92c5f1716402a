import { statSync } from "node:fs";
import { Refusal } from "@respool/contracts";
import Sqlite, { type Database } from "better-sqlite3";
import { DamagedFile, DatabaseDamaged, StoreError } from "../errors.ts";
import type { Migration } from "../migrations/migrations.ts";
import { asFault } from "./faults.ts";
import { formatVersion } from "./migrate.ts";

export function bytesAt(path: string): number | null {
  return statSync(path, { throwIfNoEntry: false })?.size ?? null;
}

/** Whether a database was ever made at this path. */
export function hasDatabase(path: string): boolean {
  return bytesAt(path) !== null || bytesAt(`${path}-wal`) !== null;
}

/** Puts what SQLite has thrown at the opening of a file into an operator's words. */
export function explained(error: unknown, path: string): unknown {
  if (!(error instanceof Sqlite.SqliteError)) return error;
  const fault = asFault(error);
  if (fault instanceof DatabaseDamaged) return new DamagedFile(path, error.message);
  if (fault instanceof Refusal && fault.code === "disk-full")
    return new StoreError(`${path} cannot be opened. ${fault.message}`, { cause: error });
  return new StoreError(`${path} cannot be opened: ${error.message}. It was left as it is.`, {
    cause: error,
  });
}

/** SQLite reads what a file lacks as zeros. It objects only if whole pages are gone and there is no WAL. */
function isCutShort(database: Database): boolean {
  const setting = (name: string): number => database.pragma(name, { simple: true }) as number;
  // The WAL first: a running server's checkpoint moves pages from there to the file.
  const walBytes = bytesAt(`${database.name}-wal`) ?? 0;
  return setting("page_count") * setting("page_size") > walBytes + (bytesAt(database.name) ?? 0);
}

/** One committed state of a database, which is only read. A server may be running on it. */
export function openSnapshot(path: string, migrations: readonly Migration[]): Database {
  const bytes = bytesAt(path);
  // SQLite would take either for a new database, and delete the WAL.
  if (bytes === null) throw new DamagedFile(path, "it is missing, although its WAL is there");
  if (bytes <= 1) throw new DamagedFile(path, "it is empty");
  let database: Database | undefined;
  try {
    // At its close a writer would fold a killed server's WAL into the file, and a reader would leave a new WAL behind.
    database = new Sqlite(path, { readonly: bytesAt(`${path}-wal`) !== null, fileMustExist: true });
    database.pragma("query_only = ON");
    database.exec("BEGIN");
    if (formatVersion(database, migrations) === 0) throw new DamagedFile(path, "it has no tables");
    if (isCutShort(database)) throw new DamagedFile(path, "it is cut short");
    return database;
  } catch (error) {
    database?.close();
    throw explained(error, path);
  }
}

/** As `openSnapshot`, for one that cannot migrate: an older server may be running on the file. */
export function openCurrentSnapshot(path: string, migrations: readonly Migration[]): Database {
  const database = openSnapshot(path, migrations);
  if (formatVersion(database, migrations) === migrations.length) return database;
  database.close();
  throw new StoreError(`${path} has an older format. Start this version's server on it first.`);
}

/** What SQLite finds wrong with its own pages. `integrity_check` also compares each index with its table. */
export function pageFaults(database: Database, pragma: "quick_check" | "integrity_check"): string[] {
  const faults: string[] = [];
  try {
    for (const text of database.prepare<[], string>(`PRAGMA ${pragma}`).pluck().iterate())
      faults.push(...text.split("\n").filter((line) => line !== "ok" && !line.startsWith("***")));
  } catch (error) {
    const fault = asFault(error);
    if (!(fault instanceof DatabaseDamaged)) throw explained(error, database.name);
    faults.push(fault.why);
  }
  return faults;
}
