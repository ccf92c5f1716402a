import { sql } from "kysely";
import type { Rig } from "./rig.ts";

/** Changes the database behind the broker's back. */
export async function runStatement(rig: Rig, text: string): Promise<void> {
  await rig.database.write(({ db }) => sql.raw(text).execute(db));
}
