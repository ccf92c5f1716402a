import { resolve } from "node:path";
import { createCore, openDatabase, RESET_CODE_MINUTES } from "@respool/core";
import { systemClock } from "@respool/runtime";
import { openPostgresStore, openSqliteStore } from "@respool/store";

const DEFAULT_ADDRESS = "http://127.0.0.1:8480/";

/** Writes one row and nothing else, so a server that runs on the folder need not stop. */
export async function resetAdmin({ data, database }: { data: string; database?: string }): Promise<void> {
  const engine =
    database === undefined
      ? openSqliteStore({ folder: resolve(data), asGuest: true })
      : await openPostgresStore(database);
  const core = createCore(openDatabase(engine));
  try {
    const address = (await core.setup.consoleAddress()) ?? DEFAULT_ADDRESS;
    const code = await core.setup.newResetCode(systemClock.now());
    console.log(
      `Create or restore an administrator with this one-time link: ${address}setup?reset=true#${code}`,
    );
    console.log(`It works for ${RESET_CODE_MINUTES} minutes. Start the server first, if it is not running.`);
  } finally {
    await core.close();
  }
}
