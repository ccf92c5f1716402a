import { createReadStream, createWriteStream, existsSync, mkdtempSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { MB } from "@respool/contracts";
import { StoreError } from "../errors.ts";
import { lockFolder } from "../sqlite/open-database.ts";
import { bytesAt, hasDatabase } from "../sqlite/snapshot.ts";
import { type CopyReport, Draft, flush } from "./draft.ts";

/** More than a server uses on average, and so few that ids stay below `REPLAY_OFFSET` for centuries. */
const IDS_PER_MS = 256;

export interface RestoreOptions {
  folder: string;
  file: string;
  now: number;
  replace?: boolean;
  /** Takes a file with sound pages in which a body, reference or counter is wrong. */
  acceptProblems?: boolean;
}

export interface RestoreReport extends CopyReport {
  /** The folder that now has the database that was there. */
  keptIn: string | null;
}

function refuseBadFile(file: string): void {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new StoreError(`${file} is not there.`);
  if (!stats.isFile()) throw new StoreError(`${file} is not a file. Give one that \`respool backup\` wrote.`);
  if (bytesAt(`${file}-wal`))
    throw new StoreError(
      `${file} lacks the commits in ${file}-wal. Run \`respool backup\` on that folder first.`,
    );
}

/** SQLite would apply a WAL or journal that stayed behind to the restored file. */
function setAside(folder: string, now: number): string | null {
  // The WAL last: if this is cut off, a server refuses a WAL alone, but would take a database without it.
  const names = ["", "-shm", "-journal", "-wal"]
    .map((ending) => `respool.db${ending}`)
    .filter((name) => existsSync(join(folder, name)));
  if (names.length === 0) return null;
  const aside = mkdtempSync(join(folder, `replaced-${new Date(now).toISOString().slice(0, 10)}-`));
  for (const name of names) renameSync(join(folder, name), join(aside, name));
  flush(aside);
  flush(folder);
  return aside;
}

async function restoreLocked(options: RestoreOptions): Promise<RestoreReport> {
  const { folder, file, now, replace, acceptProblems } = options;
  const database = join(folder, "respool.db");
  if (hasDatabase(database) && !replace)
    throw new StoreError(
      `${folder} has a database. Add --replace, which keeps it aside, or choose another folder.`,
    );
  const draft = new Draft(`${database}.new`, file);
  try {
    await pipeline(createReadStream(file, { highWaterMark: MB }), createWriteStream(draft.path));
    const report = await draft.verify();
    if (report.problems.length > 0 && !acceptProblems) {
      const problems = report.problems.map(({ what, count }) => `${what} (${count})`).join("; ");
      throw new StoreError(
        `${file} has problems: ${problems}. Use another backup, or add --accept-problems.`,
      );
    }
    // An id that was given out after the backup must not come again: a consumer's old receipt would settle
    // another message, and an open page would discard another cause.
    draft.change(`UPDATE "sequence" SET "next" = max("next", ${Math.floor(now) * IDS_PER_MS})`);
    return { ...report, keptIn: draft.become(database, () => setAside(folder, now)) };
  } finally {
    draft.remove();
  }
}

/** Makes a backup a data folder's database. The folder's own is touched only once the copy is verified. */
export async function restore(options: RestoreOptions): Promise<RestoreReport> {
  refuseBadFile(options.file);
  const lock = lockFolder(options.folder);
  if (!lock)
    throw new StoreError(`A Respool process is using the data folder ${options.folder}. Stop it first.`);
  return restoreLocked(options).finally(() => lock.close());
}
