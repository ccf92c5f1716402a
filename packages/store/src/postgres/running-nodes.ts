import { GIVEN_UP_AFTER_MS } from "../peers.ts";
import { StoreError } from "../store-error.ts";
import type { Connection } from "./connections.ts";

/** `why` is a sentence without its full stop, which the nodes' names follow. */
export async function refuseIfNodesRun(connection: Connection, why: string): Promise<void> {
  const { rows } = await connection.query<{ name: string }>(
    `select "name" from "nodes" where "gone" = 0 and abs("seenAt" - extract(epoch from clock_timestamp()) * 1000) < ${GIVEN_UP_AFTER_MS}`,
  );
  if (rows.length > 0)
    throw new StoreError(
      `${why}: ${rows.map(({ name }) => name).join(", ")}. Stop them first. One that was killed counts for ${GIVEN_UP_AFTER_MS / 1_000} seconds more.`,
    );
}
