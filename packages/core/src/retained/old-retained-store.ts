import { crc32 } from "node:zlib";
import { type Progress, progressOver, STEP_ROWS } from "@respool/store";
import { groupBy } from "../group-by.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { replaceRetained } from "./retain.ts";
import type { RetainedStore } from "./retained-store.ts";

async function forgetExpired(tx: Tx, now: number): Promise<Progress> {
  const rows = await tx.db
    .selectFrom("retained")
    .select(["workspaceId", "topic"])
    .where("expiresAt", "<=", now)
    .limit(STEP_ROWS)
    .execute();
  for (const [workspaceId, own] of groupBy(rows, (row) => row.workspaceId)) {
    const topics = own.map(({ topic }) => topic);
    await replaceRetained(tx, workspaceId, topics, []);
  }
  return progressOver(rows);
}

export function retainedStore(database: CoreDatabase): RetainedStore {
  return {
    topics: (workspaceId, { prefix, after, limit }) =>
      database.read(async (tx) => {
        const rows = await tx.db
          .selectFrom("retained")
          .select(["topic", "bytes"])
          .where("workspaceId", "=", workspaceId)
          .where("topic", after === "" ? ">=" : ">", after || prefix)
          .orderBy("topic")
          .limit(limit)
          .execute();
        return rows.filter(({ topic }) => topic.startsWith(prefix));
      }),
    read: (workspaceId, topics, now) =>
      database.read(async (tx) => {
        const rows = await tx.db
          .selectFrom("retained")
          .selectAll()
          .where("workspaceId", "=", workspaceId)
          .where("topic", "in", tx.sql.oneOf(topics))
          .orderBy("topic")
          .execute();
        return rows
          .filter(({ expiresAt }) => expiresAt === null || expiresAt > now)
          .filter(({ body, checksum }) => crc32(body) === checksum)
          .map(({ topic, envelope, body, expiresAt }) => ({
            message: { ...JSON.parse(envelope), topic, body, size: body.length },
            expiresAt,
          }));
      }),
    forgetExpired: (now) => database.write((tx) => forgetExpired(tx, now)),
  };
}
