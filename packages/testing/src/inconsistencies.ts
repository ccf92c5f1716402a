import type { CoreDatabase } from "@respool/core";
import type { Problem } from "@respool/store";
import { checkPostgres, inconsistenciesIn } from "@respool/store";
import { sql } from "kysely";

/** What `respool check` would say of references and counters. Some tests damage a body on purpose. */
export function inconsistencies(database: CoreDatabase): Promise<Problem[]> {
  return database.read(({ db }) =>
    inconsistenciesIn(async <Row>(text: string) => (await sql.raw<Row>(text).execute(db)).rows),
  );
}

/** All that it would say of a PostgreSQL database that other processes use. */
export async function inconsistenciesAt(url: string): Promise<Problem[]> {
  return (await checkPostgres(url)).problems;
}
