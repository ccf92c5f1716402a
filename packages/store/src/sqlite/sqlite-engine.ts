import { statfsSync } from "node:fs";
import { MB, Refusal } from "@respool/contracts";
import type { Database } from "better-sqlite3";
import type { Engine, Sql } from "../engine.ts";
import { StoreError } from "../errors.ts";
import { MIGRATIONS } from "../migrations/list.ts";
import { RecentRows } from "../recent-rows.ts";
import type { Progress } from "../steps.ts";
import { asFault, throwAsFault } from "./faults.ts";
import { lockFolder, openDatabase } from "./open-database.ts";
import { sqliteSql } from "./sqlite-sql.ts";
import { Vacuum } from "./vacuum.ts";

/** Even deleting needs room, for the WAL. */
const DISK_RESERVE_BYTES = 64 * MB;
/** Each try may copy the whole WAL before it fails. */
const AFTER_FAILED_CHECKPOINT_MS = 5_000;
/** Steps fill the WAL with pages that are all different, and copying a whole WAL of those takes as long as three steps. */
const FULL_STEPS_PER_CHECKPOINT = 5;

export interface SqliteOptions {
  folder: string;
  /** Opens only a database that is there and up to date, and takes no lock, so that a server may be using it. */
  asGuest?: boolean;
  /** How many bytes the folder's disk has free. */
  freeBytes?: (folder: string) => number;
}

function freeBytesOnDisk(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

/**
 * One connection serves reads and writes. Its calls are synchronous, so a transaction runs to its end
 * within one turn of the event loop, and no read can fall inside one.
 */
export class SqliteEngine implements Engine {
  readonly peers = null;
  readonly recent: RecentRows = new RecentRows({ isShared: false });
  readonly #lock: { close(): void } | null;
  readonly #database: Database;
  readonly #sql: Sql;
  readonly #vacuum: Vacuum;
  readonly #freeBytes: () => number;
  #roomInTransaction: number | null = null;
  #fullSteps = 0;
  #noCheckpointBefore = 0;

  constructor({ folder, asGuest = false, freeBytes = freeBytesOnDisk }: SqliteOptions) {
    this.#lock = asGuest ? null : lockFolder(folder);
    if (!asGuest && !this.#lock)
      throw new StoreError(
        `Another Respool server is using the data folder ${folder}. Stop it, or choose another.`,
      );
    try {
      this.#database = openDatabase(folder, MIGRATIONS, { asGuest });
    } catch (error) {
      this.#lock?.close();
      throw error;
    }
    this.#sql = sqliteSql(this.#database, this.recent);
    this.#vacuum = new Vacuum(this.#database);
    this.#freeBytes = () => freeBytes(folder);
  }

  read<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    return work(this.#sql).catch(throwAsFault);
  }

  async transaction<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    this.#roomInTransaction = null;
    let isCommitting = false;
    try {
      this.#database.exec("BEGIN IMMEDIATE");
      const result = await work(this.#sql);
      isCommitting = true;
      this.#database.exec("COMMIT");
      return result;
    } catch (error) {
      if (this.#database.open && this.#database.inTransaction) this.#database.exec("ROLLBACK");
      const fault = asFault(error, { isCommitting });
      if (fault instanceof Refusal && fault.code === "disk-full") this.#checkpoint();
      throw fault;
    }
  }

  hasRoomFor(bytes: number): boolean {
    this.#roomInTransaction ??= this.#freeBytes() - DISK_RESERVE_BYTES;
    if (bytes > this.#roomInTransaction) return false;
    this.#roomInTransaction -= bytes;
    return true;
  }

  async afterFullStep(): Promise<void> {
    this.#fullSteps += 1;
    if (this.#fullSteps % FULL_STEPS_PER_CHECKPOINT !== 0) return;
    await new Promise(setImmediate);
    this.#checkpoint();
  }

  async reclaimSpace(): Promise<Progress> {
    // In a turn of its own, so that it falls inside no transaction and sockets are served between steps.
    await new Promise(setImmediate);
    return this.#vacuum.step();
  }

  async close(): Promise<void> {
    this.#database.close();
    this.#lock?.close();
  }

  /** After it, commits reuse the room that the WAL has. One that cannot grow would never reach a checkpoint by itself. */
  #checkpoint(): void {
    if (performance.now() < this.#noCheckpointBefore) return;
    try {
      this.#database.pragma("wal_checkpoint(PASSIVE)");
    } catch {
      this.#noCheckpointBefore = performance.now() + AFTER_FAILED_CHECKPOINT_MS;
    }
  }
}
