import { IDLE, type Progress } from "../steps.ts";
import type { Connections } from "./connections.ts";

/** Beside a tenth of the table, whose indexes each vacuum reads whole. */
export const MOST_DEAD_ENTRIES = 100_000;

/**
 * Autovacuum looks once a minute, which no table's setting changes, and until then every claim steps over the
 * entries that were consumed. So a busy node vacuums that one table sooner, in a way that blocks no reader or writer.
 */
export class EntryVacuum {
  /** How many entries this node has updated or deleted since its last vacuum. */
  deadRows = 0;
  readonly #connections: Connections;
  readonly #table: string;

  constructor(connections: Connections, schema: string) {
    this.#connections = connections;
    this.#table = `"${schema}"."entries"`;
  }

  async step(): Promise<Progress> {
    if (this.deadRows < MOST_DEAD_ENTRIES) return IDLE;
    return this.#connections.use("upkeep", async (connection) => {
      const { rows } = await connection.query<{ reltuples: number; relpages: number }>(
        "select reltuples, relpages from pg_class where oid = $1::regclass",
        [this.#table],
      );
      const { reltuples = 0, relpages = 0 } = rows[0] ?? {};
      if (this.deadRows < MOST_DEAD_ENTRIES + reltuples / 10) return IDLE;
      this.deadRows = 0;
      await connection.query(`vacuum (truncate false, skip_locked) ${this.#table}`, undefined, 0);
      return { done: relpages, more: false };
    });
  }
}
