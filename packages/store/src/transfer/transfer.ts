import { createHash } from "node:crypto";
import Sqlite from "better-sqlite3";
import { StoreError, TransferInDoubt } from "../errors.ts";
import { bodyBytes, hasItsChecksum } from "../message-columns.ts";
import { MIGRATIONS } from "../migrations/list.ts";
import { type Address, parseAddress } from "../postgres/address.ts";
import { Connections, type PostgresConnection } from "../postgres/connections.ts";
import { DatabaseAway } from "../postgres/faults.ts";
import { explained } from "../postgres/postgres-engine.ts";
import { prepare } from "../postgres/prepare.ts";
import type { MessageRow } from "../tables/message-rows.ts";
import type { Row } from "./source.ts";
import { Source, type SourceTable } from "./source.ts";
import { clearTarget, insertRows, readRows } from "./target.ts";

/** Of every value in a table, with its type and column. It is a sum of hashes, so the rows' order does not matter. */
class Digest {
  rows = 0;
  #sum = 0n;
  readonly #columns: readonly string[];

  constructor(columns: readonly string[]) {
    this.#columns = columns;
  }

  add(rows: readonly Row[]): void {
    for (const row of rows) {
      const cells = this.#columns.map((column) => row[column]);
      const hash = createHash("sha256");
      hash.update(JSON.stringify(cells.map((cell) => (Buffer.isBuffer(cell) ? [cell.length] : cell))));
      for (const cell of cells) if (Buffer.isBuffer(cell)) hash.update(cell);
      this.#sum += BigInt(`0x${hash.digest("hex")}`);
    }
    this.rows += rows.length;
  }

  equals(other: Digest): boolean {
    return this.rows === other.rows && this.#sum === other.#sum;
  }
}

interface TransferProgress {
  phase: "copying" | "verifying";
  table: string;
  /** Rows of all tables, in this phase. */
  done: number;
  total: number;
}

export interface TransferOptions {
  folder: string;
  url: string;
  onProgress(progress: TransferProgress): void;
}

export interface TransferReport {
  /** The servers and the schema, with no password. */
  target: string;
  tables: { name: string; rows: number }[];
  /** The `damaged` ones failed their checksums in the source too. */
  bodies: { count: number; bytes: number; damaged: number };
}

type Advance = (table: SourceTable, rows: number) => void;

function tallyBodies(bodies: TransferReport["bodies"], messages: readonly Row[]): void {
  for (const message of messages) {
    const row = message as Row & MessageRow;
    bodies.count += 1;
    bodies.bytes += bodyBytes(row);
    if (!hasItsChecksum(row)) bodies.damaged += 1;
  }
}

async function verify(
  source: Source,
  connection: PostgresConnection,
  tables: readonly SourceTable[],
  advance: Advance,
): Promise<TransferReport["bodies"]> {
  const bodies = { count: 0, bytes: 0, damaged: 0 };
  for (const table of tables) {
    const [original, copy] = [new Digest(table.columns), new Digest(table.columns)];
    for (const rows of source.read(table)) {
      original.add(rows);
      advance(table, rows.length / 2);
      // A transaction that says nothing for a minute is ended.
      await connection.query("select");
    }
    for await (const rows of readRows(connection, table)) {
      copy.add(rows);
      if (table.name === "messages") tallyBodies(bodies, rows);
      advance(table, rows.length / 2);
    }
    if (!copy.equals(original))
      throw new StoreError(
        `The table ${table.name} read back differently: ${copy.rows === original.rows ? "a value is not the same" : `${copy.rows} rows of ${original.rows}`}. Check the target for triggers, rules or row security.`,
      );
  }
  return bodies;
}

async function fill(
  source: Source,
  connection: PostgresConnection,
  { servers, schema }: Address,
  onProgress: TransferOptions["onProgress"],
): Promise<TransferReport> {
  const tables = source.tables();
  const total = tables.reduce((sum, { rows }) => sum + rows, 0);
  const meter = (phase: TransferProgress["phase"]): Advance => {
    let done = 0;
    return ({ name }, rows) => {
      done += rows;
      onProgress({ phase, table: name, done: Math.floor(done), total });
    };
  };
  await clearTarget(
    connection,
    schema,
    tables.map(({ name }) => name),
  );
  const advance = meter("copying");
  for (const table of tables) {
    for (const rows of source.read(table)) {
      await insertRows(connection, table, rows);
      advance(table, rows.length);
    }
  }
  const bodies = await verify(source, connection, tables, meter("verifying"));
  // So that the first node puts back what the last process held at once, and does not wait for its heartbeat.
  await connection.query('update "nodes" set "gone" = 1');
  const target = `${servers.map(({ name }) => name).join(", ")}, schema ${schema}`;
  return { target, tables: tables.map(({ name, rows }) => ({ name, rows })), bodies };
}

/** Creates the schema, copies and verifies in one transaction, so the target gets all or stays as it was. */
export async function transfer({ folder, url, onProgress }: TransferOptions): Promise<TransferReport> {
  const address = parseAddress(url);
  const connections = new Connections(address);
  let source: Source | undefined;
  let isCommitting = false;
  try {
    const opened = new Source(folder);
    source = opened;
    return await connections.use("write", (connection) =>
      prepare(connection, address.schema, MIGRATIONS, async () => {
        const report = await fill(opened, connection, address, onProgress);
        isCommitting = true;
        return report;
      }),
    );
  } catch (error) {
    if (isCommitting && error instanceof DatabaseAway)
      throw new TransferInDoubt(
        `PostgreSQL did not confirm the commit (${error.why}), so it has either everything or nothing. Run this again: if it finds data there, the move is complete.`,
      );
    if (error instanceof Sqlite.SqliteError)
      throw new StoreError(`The database in ${folder} cannot be read: ${error.message}.`);
    throw explained(error, address);
  } finally {
    source?.close();
    await connections.close();
  }
}
