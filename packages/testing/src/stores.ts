import { type TestAPI, test } from "vitest";

export type StoreName = "SQLite" | "PostgreSQL";

const chosen = process.env.RESPOOL_TEST_STORES ?? "SQLite";

/** A test file that imports this runs on SQLite in `npm test`, and again on PostgreSQL in the full run. */
export const STORES: StoreName[] = (["SQLite", "PostgreSQL"] as const).filter((name) =>
  chosen.includes(name),
);

type Test = ((title: string, run: () => Promise<void>, timeoutMs?: number) => void) & Pick<TestAPI, "each">;

/** In such a file, for a test that belongs to only one of the two runs. */
export function testOn(store: StoreName): Test {
  return STORES.includes(store) ? test : Object.assign(() => {}, { each: () => () => {} });
}
