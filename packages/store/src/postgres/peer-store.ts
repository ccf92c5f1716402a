import pg from "pg";
import type { PeerStore, SeenNode } from "../peers.ts";
import type { Connections, PostgresConnection } from "./connections.ts";
import { writing } from "./transactions.ts";

const NOW_MS = "(extract(epoch from clock_timestamp()) * 1000)::int8";
/** Well within the time after which a node is given up. */
const BEAT_WITHIN_MS = 3_000;

/** True behind a pooler, which makes up the process id that it tells its client. */
async function isPooled(connection: PostgresConnection): Promise<boolean> {
  const { rows } = await connection.query<{ pid: number }>("select pg_backend_pid() as pid");
  return rows[0]?.pid !== (connection.client as { processID?: number }).processID;
}

/** None of this but `giveUp` takes the write lock, so a node is heard while another holds that. */
export function peerStore(connections: Connections, schema: string): PeerStore {
  const nodes = `"${schema}"."nodes"`;
  const mail = `"${schema}"."mail"`;
  return {
    beat: (id) =>
      connections.use("peers", async (connection) => {
        // One message, so that a node which freezes holds no row. It need not wait for a disk or a standby.
        const { rows } = await connection.query<Omit<SeenNode, "isGone"> & { gone: number }>(
          `set local synchronous_commit = off;
          update ${nodes} set "seenAt" = ${NOW_MS} where "id" = ${pg.escapeLiteral(id)} and "gone" = 0;
          select "id", "name", "pid", "version", "startedAt", "gone", ${NOW_MS} - "seenAt" as "silentMs" from ${nodes}`,
          undefined,
          BEAT_WITHIN_MS,
        );
        return rows.map(({ gone, ...node }) => ({ ...node, isGone: gone === 1 }));
      }),

    giveUp: (silentMs) =>
      connections.use("write", (connection) =>
        writing(connection, schema, async () => {
          await connection.query(`update "nodes" set "gone" = 1 where "seenAt" <= ${NOW_MS} - $1`, [
            silentMs,
          ]);
          await connection.query(
            'delete from "mail" where "to" not in (select "id" from "nodes" where "gone" = 0)',
          );
        }),
      ),

    send: (envelopes) =>
      connections.use("peers", async (connection) => {
        await connection.query(
          `with sent as (insert into ${mail} ("to", "text") select * from unnest($1::text[], $2::text[]) returning "to")
          select pg_notify("to", '') from sent`,
          [envelopes.map(({ to }) => to), envelopes.map(({ text }) => text)],
        );
      }),

    receive: (id) =>
      connections.use("peers", async (connection) => {
        const { rows } = await connection.query<{ text: string }>(
          `with taken as (delete from ${mail} where "to" = $1 and "id" in (select "id" from ${mail} where "to" = $1 order by "id" limit 50) returning *)
          select "text" from taken order by "id"`,
          [id],
        );
        return rows.map(({ text }) => text);
      }),

    listen: (id, onHint, until) =>
      connections.use("upkeep", async (connection) => {
        if (await isPooled(connection)) return "cannot";
        const { client } = connection;
        // It stays subscribed, and so must not be used again.
        connection.isBroken = true;
        await connection.query(`listen ${pg.escapeIdentifier(id)}`);
        client.on("notification", onHint);
        onHint();
        await new Promise<void>((resolve) => {
          const end = (): void => {
            until.removeEventListener("abort", end);
            resolve();
          };
          client.once("error", end).once("end", end);
          until.addEventListener("abort", end);
          if (until.aborted) end();
        });
        return "ended";
      }),
  };
}
