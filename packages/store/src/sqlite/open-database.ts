import { closeSync, mkdirSync, openSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { MB } from "@respool/contracts";
import Sqlite, { type Database } from "better-sqlite3";
import { DamagedFile, StoreError } from "../errors.ts";
import type { Migration } from "../migrations/migrations.ts";
import { migrate } from "./migrate.ts";
import {
  bytesAt,
  explained,
  hasDatabase,
  openCurrentSnapshot,
  openSnapshot,
  pageFaults,
} from "./snapshot.ts";

export const PAGE_BYTES = 16_384;
const SYNCHRONOUS_FULL = 2;
/** Reading every page of a larger file would hold up the start. Its damage shows when it is met. */
const CHECKED_AT_START_BYTES = 32 * MB;

function openPrivately(path: string, timeout: number): Database {
  // SQLite gives its WAL the permissions of this file.
  try {
    closeSync(openSync(path, "wx", 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
  return new Sqlite(path, { timeout });
}

/** Null if another process has it. The system lets go of the lock when the process dies, so none is ever stale. */
export function lockFolder(folder: string): { close(): void } | null {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const lock = openPrivately(join(folder, "respool.lock"), 0);
  try {
    lock.pragma("journal_mode = MEMORY");
    lock.exec("BEGIN EXCLUSIVE");
    return lock;
  } catch (error) {
    lock.close();
    if (!(error instanceof Sqlite.SqliteError) || error.code !== "SQLITE_BUSY") throw error;
    return null;
  }
}

function configure(database: Database, isNew: boolean): void {
  if (isNew) {
    // These two take effect only before the first table.
    database.pragma(`page_size = ${PAGE_BYTES}`);
    database.pragma("auto_vacuum = INCREMENTAL");
  }
  database.pragma("journal_mode = WAL");
  // Anything less loses confirmed commits at a power failure (G1).
  database.pragma("synchronous = FULL");
  database.pragma("fullfsync = ON");
  database.pragma(`wal_autocheckpoint = ${(32 * MB) / PAGE_BYTES}`);
  database.pragma(`journal_size_limit = ${40 * MB}`);
  // Enough for the pages of a commit. More only repeats the system's own cache, in our memory.
  database.pragma("cache_size = -12000");
  database.pragma("temp_store = MEMORY");
  if (database.pragma("synchronous", { simple: true }) !== SYNCHRONOUS_FULL) {
    throw new StoreError(
      `SQLite will not flush ${database.name} at each commit, so no confirm could be trusted.`,
    );
  }
}

function openMigrated(path: string, migrations: readonly Migration[], isNew: boolean): Database {
  const database = openPrivately(path, 5_000);
  try {
    configure(database, isNew);
    migrate(database, migrations);
    return database;
  } catch (error) {
    database.close();
    throw explained(error, path);
  }
}

/**
 * The file gets its name only when it is whole, so an empty one is damage and never a first start that was
 * killed. SQLite flushes the folder, and so the name, with the first commit to a new WAL.
 */
function create(path: string, migrations: readonly Migration[]): void {
  const draft = `${path}.new`;
  for (const ending of ["-wal", "-shm", "-journal", ""]) rmSync(draft + ending, { force: true });
  const database = openMigrated(draft, migrations, true);
  try {
    // Closing does this too, but says nothing if the disk is full.
    database.pragma("wal_checkpoint(TRUNCATE)");
  } catch (error) {
    throw explained(error, draft);
  } finally {
    database.close();
  }
  renameSync(draft, path);
}

function refuseIfDamaged(path: string, migrations: readonly Migration[]): void {
  const snapshot = openSnapshot(path, migrations);
  try {
    const [fault] = (bytesAt(path) ?? 0) <= CHECKED_AT_START_BYTES ? pageFaults(snapshot, "quick_check") : [];
    if (fault !== undefined) throw new DamagedFile(path, fault);
  } finally {
    snapshot.close();
  }
}

export function databaseIn(folder: string): string {
  const path = join(folder, "respool.db");
  if (!hasDatabase(path)) throw new StoreError(`${path} is not there. Give the server's folder as --data.`);
  return path;
}

export function openDatabase(
  folder: string,
  migrations: readonly Migration[],
  { asGuest = false } = {},
): Database {
  const path = join(folder, "respool.db");
  if (asGuest) openCurrentSnapshot(databaseIn(folder), migrations).close();
  else if (hasDatabase(path)) refuseIfDamaged(path, migrations);
  else create(path, migrations);
  return openMigrated(path, migrations, false);
}
