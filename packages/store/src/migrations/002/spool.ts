import type { Migration } from "../migrations.ts";

const COPIES = `(
  SELECT e."messageId", q."workspaceId", 1 - e."borrowed" AS "refs" FROM "entries" e JOIN "queues" q ON q."id" = e."queueId"
  UNION ALL SELECT "messageId", "workspaceId", 1 FROM "failures"
  UNION ALL SELECT "messageId", "workspaceId", 1 FROM "overflow")`;
const HAS_LEAKED = `EXISTS (SELECT 1 FROM "leak")`;
const bytesOf = (condition: string): string => `(SELECT coalesce(sum(m."size"), 0)
  FROM "needed" n JOIN "messages" m ON m."id" = n."id" WHERE n."workspaceId" = "workspaces"."id" AND ${condition})`;

/**
 * Format 1 could keep a reference to a replayed message that was trimmed while in flight. Where the references
 * outnumber the copies, this counts them anew, and frees the messages that nothing needs.
 */
export const spool: Migration = [
  `CREATE TABLE "leak" ("found" NUMBER)`,
  `INSERT INTO "leak" SELECT 1 WHERE EXISTS (SELECT 1 FROM "workspaces" WHERE "trimmed" > 0)
    AND (SELECT coalesce(sum("refs"), 0) - count("originalId") FROM "messages") > (SELECT coalesce(sum("refs"), 0) FROM ${COPIES} c)`,
  `CREATE TABLE "needed" ("id" NUMBER PRIMARY KEY, "workspaceId" NUMBER NOT NULL, "refs" NUMBER NOT NULL)`,
  `INSERT INTO "needed" SELECT "messageId", max("workspaceId"), sum("refs") FROM (
    SELECT * FROM ${COPIES} c WHERE ${HAS_LEAKED}
    UNION ALL SELECT "id", "workspaceId", 0 FROM "log" WHERE ${HAS_LEAKED}
    UNION ALL SELECT m."originalId", c."workspaceId", 1 FROM ${COPIES} c JOIN "messages" m ON m."id" = c."messageId"
      WHERE m."originalId" IS NOT NULL AND ${HAS_LEAKED}) r GROUP BY "messageId"`,
  `DELETE FROM "messages" WHERE ${HAS_LEAKED} AND NOT EXISTS (SELECT 1 FROM "needed" n WHERE n."id" = "messages"."id")`,
  `UPDATE "messages" SET "refs" = n."refs" FROM "needed" n WHERE n."id" = "messages"."id" AND n."refs" != "messages"."refs"`,
  `UPDATE "workspaces" SET "bytes" = ${bytesOf("true")}, "logOnlyBytes" = ${bytesOf(`n."refs" = 0`)} WHERE ${HAS_LEAKED}`,
  `DROP TABLE "needed"`,
  `DROP TABLE "leak"`,
];
