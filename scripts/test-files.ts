import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./steps/run.js";

/** Which runner takes a file, by its path from the root. `npm test` runs the first two, and the journeys of the last. */
export const KINDS = {
  plain: /^(apps|packages|scripts|torture)\/[^.]+\.test\.ts$/,
  components: /^apps\/console\/src\/[^.]+\.test\.tsx$/,
  full: /^(apps|packages|scripts|torture)\/[^.]+\.(postgres|brokers|full)\.test\.ts$/,
  browser: /^e2e\/[^.]+\.spec\.ts$/,
};

const NOT_SOURCE = /^(\.|node_modules$|dist$|test-results$)/;

/** All that is named like a test, wherever it lies. */
export function testFiles(folder = ""): string[] {
  return readdirSync(join(ROOT, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return NOT_SOURCE.test(entry.name) ? [] : testFiles(path);
    return /\.(test|spec)\.\w+$/.test(path) ? [path] : [];
  });
}

export function sourceOf(path: string): string {
  return readFileSync(join(ROOT, path), "utf8");
}

/** Such a file runs on SQLite in `npm test`, and again on PostgreSQL in the full run. */
export function isForEachStore(path: string): boolean {
  return (
    KINDS.plain.test(path) && /^import \{[^}]*\b(contract|STORES|TEST_ENGINES|testOn)\b/m.test(sourceOf(path))
  );
}
