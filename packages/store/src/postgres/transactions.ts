import { crc32 } from "node:zlib";
import { Refusal } from "@respool/contracts";
import { IN_DOUBT } from "../errors.ts";
import type { PostgresConnection } from "./connections.ts";
import { DatabaseAway } from "./faults.ts";

/** "Rspl". With a number for the schema it names the lock that every write takes. */
const LOCK_CLASS = 0x5273706c;
const LOCK_WAIT_MS = 1_000;
const LOCK_WAITS = 15;
/** A node that holds the lock and says nothing for this long is frozen or cut off. */
const MOST_SILENCE_MS = 3_000;

/**
 * Each is local to its transaction, so none depends on the session, which a pooler does not keep. Every query
 * is written for an index, and the statistics of a table that fills and empties within seconds would mislead.
 */
function settings(schema: string): string {
  const planner = ["jit", "enable_seqscan", "enable_bitmapscan", "enable_sort"].map(
    (name) => `set local ${name} = off;`,
  );
  return `set local search_path = "${schema}"; set local idle_in_transaction_session_timeout = '60s'; ${planner.join(" ")}`;
}

async function finish<Result>(connection: PostgresConnection, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!connection.isBroken) await connection.query("rollback").catch(() => undefined);
    throw error;
  }
}

export function reading<Result>(
  connection: PostgresConnection,
  schema: string,
  work: () => Promise<Result>,
): Promise<Result> {
  return finish(connection, async () => {
    // Sent together. If the first fails, so does every query after it.
    const begun = connection.query(`begin isolation level repeatable read read only; ${settings(schema)}`);
    const worked = work();
    await Promise.allSettled([begun, worked]);
    await begun;
    const result = await worked;
    await connection.query("commit");
    return result;
  });
}

/** Ends the session of a silent holder. One that waits for a disk or a standby is left alone. */
async function breakSilence(connection: PostgresConnection, lock: number): Promise<void> {
  await connection.query(`
    select pg_terminate_backend(pid) from pg_locks join pg_stat_activity using (pid)
    where locktype = 'advisory' and granted and classid = ${LOCK_CLASS} and objid = ${lock} and datname = current_database()
      and wait_event_type = 'Client' and state_change < clock_timestamp() - interval '${MOST_SILENCE_MS} ms'`);
}

async function beginWriting(connection: PostgresConnection, schema: string): Promise<void> {
  const lock = crc32(schema) >>> 1;
  for (let waits = 1; ; waits += 1) {
    try {
      // Read committed: what follows sees all that the lock's last holder did. A stricter synchronous_commit is kept.
      await connection.query(`begin isolation level read committed; ${settings(schema)}
        set local lock_timeout = ${LOCK_WAIT_MS};
        select set_config('synchronous_commit', 'on', true) where current_setting('synchronous_commit') in ('off', 'local');
        select pg_advisory_xact_lock(${LOCK_CLASS}, ${lock}); set local lock_timeout = 0`);
      return;
    } catch (error) {
      if (connection.isBroken || !(error instanceof DatabaseAway)) throw error;
      if (waits === LOCK_WAITS) throw new DatabaseAway("another node's commit does not end");
      await connection.query("rollback");
      await breakSilence(connection, lock);
    }
  }
}

/**
 * The nodes write one at a time, each a whole group of operations. So ids and marks are in the order of commits,
 * no two transactions deadlock, and an operation sees the store just as it does on SQLite.
 */
export function writing<Result>(
  connection: PostgresConnection,
  schema: string,
  work: () => Promise<Result>,
): Promise<Result> {
  return finish(connection, async () => {
    await beginWriting(connection, schema);
    const result = await work();
    const { command } = await connection.query("commit").catch((error) => {
      // With no room for its WAL the server stops, and may find the commit there when it starts again.
      if (error instanceof Refusal && error.code === "disk-full")
        throw new DatabaseAway("its disk is full", IN_DOUBT);
      throw error instanceof DatabaseAway ? new DatabaseAway(error.why, IN_DOUBT) : error;
    });
    if (command !== "COMMIT") throw new Error("PostgreSQL rolled the transaction back.");
    return result;
  });
}
