import { closeSync, fsyncSync, openSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import Sqlite from "better-sqlite3";
import { checkSnapshot } from "../check/check-folder.ts";
import type { CheckReport } from "../check/report.ts";
import { DamagedFile, ForeignFile, StoreError } from "../errors.ts";
import { MIGRATIONS } from "../migrations/list.ts";
import { bytesAt, explained, openSnapshot } from "../sqlite/snapshot.ts";

export interface CopyReport extends Omit<CheckReport, "database"> {
  bytes: number;
}

export function flush(path: string): void {
  const descriptor = openSync(path, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** A copy of a database. It gets its real name only when it is whole, verified and flushed. */
export class Draft {
  readonly path: string;
  readonly #original: string;

  constructor(path: string, original: string) {
    this.path = path;
    this.#original = original;
    this.remove();
    closeSync(openSync(path, "wx", 0o600));
  }

  change(statements: string): void {
    const database = new Sqlite(this.path);
    try {
      // With a WAL it would be three files, and could not be read from a read-only disk.
      database.pragma("journal_mode = DELETE");
      database.exec(statements);
    } catch (error) {
      throw explained(error, this.path);
    } finally {
      database.close();
    }
  }

  /** Throws unless it is Respool's, of a known format, and its pages are sound. Errors name the original. */
  async verify(): Promise<CopyReport> {
    let snapshot: Sqlite.Database | undefined;
    try {
      snapshot = openSnapshot(this.path, MIGRATIONS);
      const found = await checkSnapshot(snapshot);
      const [fault] = found.problems.find(({ kind }) => kind === "file")?.examples ?? [];
      if (fault !== undefined) throw new DamagedFile(this.path, fault);
      return { ...found, bytes: bytesAt(this.path) ?? 0 };
    } catch (error) {
      const fault = explained(error, this.path);
      if (fault instanceof DamagedFile) throw new StoreError(`${this.#original} is damaged: ${fault.why}.`);
      if (fault instanceof ForeignFile) throw new StoreError(`${this.#original} is not Respool's database.`);
      if (!(fault instanceof StoreError)) throw fault;
      throw new StoreError(fault.message.replace(this.path, () => this.#original));
    } finally {
      snapshot?.close();
    }
  }

  /** `makeWay` runs after the flush, which may be long, and just before the name is taken. */
  become<Result>(path: string, makeWay: () => Result): Result {
    flush(this.path);
    const result = makeWay();
    renameSync(this.path, path);
    flush(dirname(path));
    return result;
  }

  remove(): void {
    for (const ending of ["-wal", "-shm", "-journal", ""]) rmSync(this.path + ending, { force: true });
  }
}
