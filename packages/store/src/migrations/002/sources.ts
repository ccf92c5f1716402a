import type { Migration } from "../migrations.ts";

const lift = (field: string, from: number, to: number): Migration[number] => ({
  sqlite: `UPDATE "queues" SET "config" = json_set("config", '$.failureRetention.${field}', ${to})
    WHERE "config" ->> '$.output.type' = 'source' AND "config" ->> '$.failureRetention.${field}' = ${from}`,
  // Another output's password may hold a NUL, which PostgreSQL does not read as JSON.
  postgres: `UPDATE "queues" SET "config" = jsonb_set("config"::jsonb, '{failureRetention,${field}}', '${to}')::text
    WHERE CASE WHEN "config" ~ '"type": ?"source"'
      THEN "config"::jsonb @> '{"output": {"type": "source"}, "failureRetention": {"${field}": ${from}}}' END`,
});

const entryField = (name: string): { sqlite: string; postgres: string } => ({
  sqlite: `"entry" ->> '$.${name}'`,
  postgres: `substring("entry" from '"${name}":(\\d+)')::bigint`,
});
const outputField = (name: string): { sqlite: string; postgres: string } => ({
  sqlite: `q."config" ->> '$.output.${name}'`,
  postgres: `CASE WHEN q."config" ~ '"type": ?"source"' THEN q."config"::json #>> '{output,${name}}' END`,
});

/** Format 1 kept no copy of what it sent. Its rows are still watched, and still know a return. */
const fillSent = (engine: "sqlite" | "postgres"): string => `UPDATE "sent" SET
  "workspaceId" = q."workspaceId", "mark" = "sent"."id",
  "source" = coalesce(${outputField("source")[engine]}, ''), "origin" = ${outputField("queue")[engine]},
  "jobId" = ${entryField("jobId")[engine]}, "causeId" = ${entryField("fromCauseId")[engine]}
  FROM "queues" q WHERE q."id" = "sent"."queueId"`;

export const sources: Migration = [
  lift("days", 30, 36_500),
  lift("maxMessages", 10_000, Number.MAX_SAFE_INTEGER),

  `UPDATE "sources" SET "settings" = '{"keepSentDays":7,' || substr("settings", 2)`,
  `UPDATE "webhooks" SET "told" = '{"lateReturns":{},' || substr("told", 2)`,
  ...["cameBackLate", "slowestReturnMs"].map(
    (name) => `ALTER TABLE "sources" ADD "${name}" NUMBER NOT NULL DEFAULT 0`,
  ),

  ...["workspaceId", "size", "mark", "sentAt"].map(
    (name) => `ALTER TABLE "sent" ADD "${name}" NUMBER NOT NULL DEFAULT 0`,
  ),
  ...["messageId", "jobId", "causeId", "watchedFrom"].map(
    (name) => `ALTER TABLE "sent" ADD "${name}" NUMBER`,
  ),
  `ALTER TABLE "sent" ADD "source" TEXT NOT NULL DEFAULT ''`,
  `ALTER TABLE "sent" ADD "origin" TEXT`,
  { sqlite: fillSent("sqlite"), postgres: fillSent("postgres") },
  `UPDATE "sent" SET "watchedFrom" = 0 WHERE "watched" = 0 AND "causeId" IS NOT NULL`,
  `UPDATE "sent" SET "dueAt" = ${Number.MAX_SAFE_INTEGER} WHERE "watched" = 1`,
  `CREATE INDEX "sentWatched" ON "sent" ("queueId", "source", "origin", "workspaceId", "mark", "sentAt") WHERE "watched" = 1`,
  `CREATE INDEX "sentCopies" ON "sent" ("workspaceId", "mark") WHERE "messageId" IS NOT NULL`,
];
