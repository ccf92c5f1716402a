import type { Database } from "better-sqlite3";
import { ForeignFile, StoreError } from "../errors.ts";
import type { Migration } from "../migrations/migrations.ts";

/** "Rspl", in the file's header. */
const APPLICATION_ID = 0x5273706c;

/** Reads only, so that a file which is refused is left untouched. */
export function formatVersion(database: Database, migrations: readonly Migration[]): number {
  const version = database.pragma("user_version", { simple: true }) as number;
  const isEmpty = database.prepare("SELECT 1 FROM sqlite_schema").get() === undefined;
  if (!isEmpty && database.pragma("application_id", { simple: true }) !== APPLICATION_ID) {
    throw new ForeignFile(database.name);
  }
  if (version > migrations.length) {
    throw new StoreError(
      `${database.name} has format ${version}, and this Respool reads up to ${migrations.length}. Run a newer Respool.`,
    );
  }
  return version;
}

/** Each migration commits with its version, so a crash leaves the file before it or after it. */
export function migrate(database: Database, migrations: readonly Migration[]): void {
  const from = formatVersion(database, migrations);
  for (const [index, statements] of migrations.entries()) {
    if (index < from) continue;
    database.transaction(() => {
      for (const statement of statements) {
        if (typeof statement === "string")
          database.exec(statement.replaceAll("NUMBER", "INTEGER").replaceAll("BYTES", "BLOB"));
        else if (statement.sqlite) database.exec(statement.sqlite);
      }
      database.pragma(`application_id = ${APPLICATION_ID}`);
      database.pragma(`user_version = ${index + 1}`);
    })();
  }
}
