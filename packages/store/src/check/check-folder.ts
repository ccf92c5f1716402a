import type { Database } from "better-sqlite3";
import { DamagedFile } from "../errors.ts";
import { MIGRATIONS } from "../migrations/list.ts";
import { formatVersion } from "../sqlite/migrate.ts";
import { databaseIn } from "../sqlite/open-database.ts";
import { explained, openCurrentSnapshot, pageFaults } from "../sqlite/snapshot.ts";
import { checkRows } from "./check-rows.ts";
import { type CheckReport, fileProblem } from "./report.ts";

/** Of an older format only the pages can be checked. */
export async function checkSnapshot(snapshot: Database): Promise<Omit<CheckReport, "database">> {
  const faults = pageFaults(snapshot, "integrity_check");
  // What a broken page or index says about rows means nothing.
  if (faults.length > 0) return { bodies: null, problems: [fileProblem(faults)] };
  if (formatVersion(snapshot, MIGRATIONS) < MIGRATIONS.length) return { bodies: null, problems: [] };
  return checkRows(
    async <Row>(text: string, values: readonly unknown[] = []): Promise<Row[]> =>
      snapshot.prepare<unknown[], Row>(text.replace(/\$\d/g, "?")).all(...values),
  );
}

export async function checkFolder(folder: string): Promise<CheckReport> {
  const database = databaseIn(folder);
  let snapshot: Database | undefined;
  try {
    snapshot = openCurrentSnapshot(database, MIGRATIONS);
    return { database, ...(await checkSnapshot(snapshot)) };
  } catch (error) {
    const fault = explained(error, database);
    if (fault instanceof DamagedFile) return { database, bodies: null, problems: [fileProblem([fault.why])] };
    throw fault;
  } finally {
    snapshot?.close();
  }
}
