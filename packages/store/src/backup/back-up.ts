import { randomBytes } from "node:crypto";
import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import Sqlite from "better-sqlite3";
import { StoreError } from "../errors.ts";
import { MIGRATIONS } from "../migrations/list.ts";
import { databaseIn } from "../sqlite/open-database.ts";
import { openSnapshot } from "../sqlite/snapshot.ts";
import { type CopyReport, Draft } from "./draft.ts";

const PAGES_PER_STEP = 4_096;

export interface BackupOptions {
  folder: string;
  file: string;
  replace?: boolean;
}

function refuseBadTarget({ folder, file, replace }: BackupOptions): void {
  if (!existsSync(dirname(file))) throw new StoreError(`The folder ${dirname(file)} is not there.`);
  if (realpathSync(dirname(file)) === realpathSync(folder) && /^respool\.(db|lock)/i.test(basename(file)))
    throw new StoreError(`${file} is a name of the server's own files. Choose another.`);
  const existing = statSync(file, { throwIfNoEntry: false });
  if (!existing) return;
  if (!existing.isFile()) throw new StoreError(`${file} is not a file. Give the name of the backup itself.`);
  if (existsSync(`${file}-wal`))
    throw new StoreError(`${file} is a database in use, as ${file}-wal shows. Choose another name.`);
  if (!replace) throw new StoreError(`${file} is there already. Choose another name, or add --replace.`);
}

async function copyPages(database: string, to: string): Promise<void> {
  // Outside a read transaction, SQLite would begin the copy again at each commit of the server.
  const snapshot = openSnapshot(database, MIGRATIONS);
  try {
    await snapshot.backup(to, { progress: () => PAGES_PER_STEP });
  } catch (error) {
    if (!(error instanceof Sqlite.SqliteError)) throw error;
    throw new StoreError(`${database} cannot be copied to ${dirname(to)}: ${error.message}.`);
  } finally {
    snapshot.close();
  }
}

/** Copies one committed state to a file, and verifies that. A server may be running on the folder. */
export async function backUp(options: BackupOptions): Promise<CopyReport> {
  const { folder, file } = options;
  const database = databaseIn(folder);
  refuseBadTarget(options);
  const draft = new Draft(`${file}.${randomBytes(4).toString("hex")}.partial`, database);
  try {
    await copyPages(database, draft.path);
    draft.change("");
    const report = await draft.verify();
    draft.become(file, () => refuseBadTarget(options));
    return report;
  } finally {
    draft.remove();
  }
}
