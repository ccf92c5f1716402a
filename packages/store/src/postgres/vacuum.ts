import { MB } from "@respool/contracts";
import { DatabaseDamaged } from "../faults.ts";
import { IDLE, type Progress } from "../steps.ts";
import type { Connection, Connections } from "./connections.ts";

/** Beside a tenth of the table, whose indexes each vacuum reads whole. */
const DEAD_ROWS_WHILE_BUSY = 100_000;
const DEAD_ROWS_AT_REST = 100;

/** A rewrite holds up every node while it reads the table and copies what is left, so both must be small. */
const REWRITE = { mostTableBytes: 512 * MB, mostRows: 2_000, mostBodyBytes: 16 * MB, leastGainBytes: 4 * MB };

/** The steps between them double, so the last comes after about an hour. */
const MOST_REWRITE_ATTEMPTS = 12;

/**
 * A plain vacuum cuts off only a file's empty end, and shrinks no index. False if it must be tried again: the
 * table was in use, or an older transaction still sees its dead rows.
 */
async function rewriteIfNearlyEmpty(connection: Connection, table: string, name: string): Promise<boolean> {
  const [file] = (
    await connection.query<{ own: number; whole: number }>(
      "select pg_relation_size($1) as own, pg_total_relation_size($1) as whole",
      [name],
    )
  ).rows;
  if (!file || file.own > REWRITE.mostTableBytes || file.whole < REWRITE.leastGainBytes) return true;
  const size = table === "messages" ? '"size"' : "1024";
  const [left] = (
    await connection.query<{ count: number; bytes: number }>(
      `select count(*), coalesce(sum(size), 0) as bytes from (select ${size} as size from ${name} limit ${REWRITE.mostRows}) as first`,
    )
  ).rows;
  if (!left || left.count === REWRITE.mostRows || left.bytes > REWRITE.mostBodyBytes) return true;
  if (file.whole - 4 * left.bytes < REWRITE.leastGainBytes) return true;
  try {
    // Waiting for its lock would hold up all who come after it.
    await connection.query(`vacuum (full, skip_locked) ${name}`, undefined, 0);
  } catch (error) {
    // PostgreSQL's bug 18351: a transaction in another database makes it copy dead rows whose bodies are gone,
    // and report them as damage. Real damage shows when the row is read.
    if (error instanceof DatabaseDamaged) return false;
    throw error;
  }
  const after = await connection.query<{ whole: number }>("select pg_total_relation_size($1) as whole", [
    name,
  ]);
  return (after.rows[0]?.whole ?? 0) - 4 * left.bytes < REWRITE.leastGainBytes;
}

/**
 * Autovacuum looks once a minute, by when a busy queue's head lies behind a million dead rows. So each node
 * vacuums what it has itself left dead, and shrinks a table's file once that has come to rest.
 */
export class Vacuum {
  readonly #connections: Connections;
  readonly #schema: string;
  /** `unswept` since the last vacuum; `unshrunk` since the last at rest; `fresh` since the last step. */
  readonly #dead = new Map<string, { unswept: number; unshrunk: number; fresh: number }>();
  readonly #retries = new Map<string, { attempts: number; stepsLeft: number }>();

  constructor(connections: Connections, schema: string) {
    this.#connections = connections;
    this.#schema = schema;
  }

  note(table: string, count: number): void {
    const { unswept = 0, unshrunk = 0, fresh = 0 } = this.#dead.get(table) ?? {};
    this.#dead.set(table, { unswept: unswept + count, unshrunk: unshrunk + count, fresh: fresh + count });
  }

  async step(): Promise<Progress> {
    let done = 0;
    for (const [table, dead] of [...this.#dead]) {
      const atRest = dead.fresh === 0;
      dead.fresh = 0;
      const retry = this.#retries.get(table);
      if (atRest && retry && --retry.stepsLeft > 0) continue;
      const excess = atRest ? dead.unshrunk - DEAD_ROWS_AT_REST : dead.unswept - DEAD_ROWS_WHILE_BUSY;
      if (excess >= 0) done += await this.#vacuum(table, excess, atRest);
    }
    return { ...IDLE, done };
  }

  /** Says how many pages the table had, or 0 if it is too large for so few dead rows. */
  #vacuum(table: string, excess: number, atRest: boolean): Promise<number> {
    const name = `"${this.#schema}"."${table}"`;
    return this.#connections.use("upkeep", async (connection) => {
      const { rows } = await connection.query<{ reltuples: number; relpages: number }>(
        "select reltuples, relpages from pg_class where oid = $1::regclass",
        [name],
      );
      const { reltuples = 0, relpages = 0 } = rows[0] ?? {};
      if (excess < reltuples / 10) return 0;
      const unshrunk = atRest ? 0 : (this.#dead.get(table)?.unshrunk ?? 0);
      this.#dead.set(table, { unswept: 0, unshrunk, fresh: 0 });
      await connection.query(`vacuum (index_cleanup on, truncate ${atRest}) ${name}`, undefined, 0);
      if (!atRest) return relpages;
      const attempts = (this.#retries.get(table)?.attempts ?? 0) + 1;
      this.#retries.delete(table);
      if (!(await rewriteIfNearlyEmpty(connection, table, name)) && attempts < MOST_REWRITE_ATTEMPTS) {
        this.#retries.set(table, { attempts, stepsLeft: 2 ** (attempts - 1) });
        this.note(table, excess + DEAD_ROWS_AT_REST);
      }
      return relpages;
    });
  }
}
