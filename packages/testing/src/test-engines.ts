import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Engine } from "@respool/store";
import { PostgresEngine, SqliteEngine } from "@respool/store";
import { newSchema, type TestSchema } from "./shared-postgres.ts";
import { STORES } from "./stores.ts";

/** An empty database of its own for one test, which can be opened again after a restart. */
export interface TestDatabase {
  open(): Promise<Engine>;
  place: { folder: string } | { url: string };
  /** What the engine is told about its disk. */
  freeBytes: number;
  bytesOnDisk(): Promise<number>;
  remove(): Promise<void>;
}

export async function sqlite(): Promise<TestDatabase & { place: { folder: string } }> {
  const folder = mkdtempSync(join(tmpdir(), "respool-store-"));
  const database: TestDatabase & { place: { folder: string } } = {
    open: async () => new SqliteEngine({ folder, freeBytes: () => database.freeBytes }),
    place: { folder },
    freeBytes: Infinity,
    bytesOnDisk: async () =>
      readdirSync(folder).reduce((sum, file) => sum + statSync(join(folder, file)).size, 0),
    remove: async () => rmSync(folder, { recursive: true }),
  };
  return database;
}

export async function postgres(): Promise<TestDatabase & Pick<TestSchema, "query">> {
  const { url, name, query, remove } = await newSchema();
  const database = {
    // It knows nothing of its disk, but what the store does with the answer is the same.
    open: async (): Promise<Engine> =>
      Object.assign(await PostgresEngine.open(url), { hasRoomFor: () => database.freeBytes === Infinity }),
    place: { url },
    freeBytes: Infinity,
    // Of tables. An index keeps its size, and uses the room again.
    async bytesOnDisk(): Promise<number> {
      const [row] = await query<{ sum: string }>(
        `select sum(pg_table_size(oid)) from pg_class where relnamespace = '${name}'::regnamespace and relkind = 'r'`,
      );
      return Number(row?.sum);
    },
    query,
    remove,
  };
  return database;
}

/** The contract suite runs against each of these. */
export const TEST_ENGINES: Record<string, () => Promise<TestDatabase>> = {
  ...(STORES.includes("SQLite") && { sqlite }),
  ...(STORES.includes("PostgreSQL") && { postgres }),
};
