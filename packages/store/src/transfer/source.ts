import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Database } from "better-sqlite3";
import pg from "pg";
import { StoreError } from "../errors.ts";
import { MIGRATIONS } from "../migrations/list.ts";
import { lockFolder } from "../sqlite/open-database.ts";
import { openCurrentSnapshot } from "../sqlite/snapshot.ts";
import { inBatches } from "./batches.ts";

export type Row = Record<string, number | string | Buffer | null>;

export interface SourceTable {
  name: string;
  columns: string[];
  rows: number;
}

function bytesOf(row: Row): number {
  let bytes = 0;
  for (const cell of Object.values(row)) bytes += typeof cell === "number" ? 8 : (cell?.length ?? 0);
  return bytes;
}

/** A data folder's database, which is only read. No server can start on the folder until it is closed. */
export class Source {
  readonly #lock: { close(): void };
  readonly #database: Database;

  constructor(folder: string) {
    const path = join(folder, "respool.db");
    if (!existsSync(path)) throw new StoreError(`${path} is not there. Give the server's folder as --from.`);
    const lock = lockFolder(folder);
    if (!lock) throw new StoreError(`A Respool process is using the data folder ${folder}. Stop it first.`);
    this.#lock = lock;
    try {
      this.#database = openCurrentSnapshot(path, MIGRATIONS);
    } catch (error) {
      lock.close();
      throw error;
    }
  }

  /** From the file's own catalogue, so that none can be forgotten. */
  tables(): SourceTable[] {
    const values = <Value>(text: string, ...parameters: string[]): Value[] =>
      this.#database
        .prepare<string[], Value>(text)
        .pluck()
        .all(...parameters);
    return values<string>(
      "select name from sqlite_schema where type = 'table' and name not glob 'sqlite_*' order by name",
    ).map((name) => ({
      name,
      columns: values<string>("select name from pragma_table_info(?)", name),
      rows: values<number>(`select count(*) from ${pg.escapeIdentifier(name)}`)[0] ?? 0,
    }));
  }

  read({ name }: SourceTable): Iterable<Row[]> {
    return inBatches(
      this.#database.prepare<[], Row>(`select * from ${pg.escapeIdentifier(name)}`).iterate(),
      bytesOf,
    );
  }

  close(): void {
    this.#database.close();
    this.#lock.close();
  }
}
