import type { Migration } from "./migrations.ts";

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
const spool: Migration = [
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

const consumers: Migration = [
  `ALTER TABLE "entries" ADD COLUMN "suspicion" TEXT`,
  `ALTER TABLE "queues" ADD COLUMN "losses" TEXT`,
  `ALTER TABLE "queues" ADD COLUMN "stuck" TEXT`,
  // Their consumers may rely on holding a message for as long as they like.
  `UPDATE "queues" SET "config" = '{"consumerTimeoutMs":0,' || substr("config", 2)`,
  `UPDATE "webhooks" SET "told" = '{"consumers":{},' || substr("told", 2)`,
];

export const outputs: Migration = [
  // Edited as text, which keeps the order of an output's headers. The second spelling is PostgreSQL's `jsonb`.
  `UPDATE "queues" SET "config" = replace(replace("config", '"output":{', '"output":{"perSecond":null,'),
    '"output": {', '"output": {"perSecond":null,') WHERE "hasOutput" = 1`,
];

const replays: Migration = [`ALTER TABLE "entries" ADD COLUMN "wasFailure" TEXT`];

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

const sources: Migration = [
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

const OF_FAILURES = `WHERE "failureMark" IS NOT NULL`;

/** Format 1 kept these for Overflow's days. Where those end after the queue's own, the upgrade must not cut them short. */
function keepAsPromised(greatest: string, daysIn: (json: string, setting: string) => string): string {
  const ofOverflow = `(SELECT ${daysIn('w."settings"', "overflow")} FROM "workspaces" w WHERE w."id" = "overflow"."workspaceId")`;
  const ofQueue = `(SELECT ${daysIn('q."config"', "failureRetention")} FROM "queues" q WHERE q."id" = "overflow"."queueId")`;
  return `UPDATE "overflow" SET "keptFrom" = ${greatest}("keptFrom",
    "at" + CAST(coalesce(${ofOverflow} - ${ofQueue}, 0) * 86400000 AS bigint)) ${OF_FAILURES}`;
}

const retention: Migration = [
  `ALTER TABLE "overflow" ADD "failureMark" NUMBER`,
  `ALTER TABLE "overflow" ADD "keptFrom" NUMBER`,
  // A copy's id is unique, and below any mark that it has had. One that was brought back had its days started
  // anew, at the latest when it was set aside again.
  `UPDATE "overflow" SET "failureMark" = "id",
    "keptFrom" = CASE WHEN "history" LIKE '%brought-back%' THEN "at" ELSE coalesce("failedAt", "at") END
    WHERE "why" = 'failure-retention'`,
  {
    sqlite: keepAsPromised("max", (json, setting) => `${json} ->> '$.${setting}.days'`),
    // A password may hold a NUL, which PostgreSQL does not read as JSON.
    postgres: keepAsPromised(
      "greatest",
      (json, setting) => `substring(${json} from '"${setting}": ?\\{[^}]*"days": ?([0-9.e+-]+)')::numeric`,
    ),
  },
  `CREATE INDEX "overflowOfMessage" ON "overflow" ("messageId")`,
  `CREATE INDEX "overflowedFailuresOfCause" ON "overflow" ("causeId", "messageId") ${OF_FAILURES}`,
  `CREATE INDEX "overflowedFailuresOfQueueByAge" ON "overflow" ("queueId", "messageId") ${OF_FAILURES}`,
  `CREATE INDEX "overflowedFailuresOfQueue" ON "overflow" ("queueId", "failureMark") ${OF_FAILURES}`,
  `CREATE INDEX "overflowedFailuresOfWorkspace" ON "overflow" ("workspaceId", "failureMark") ${OF_FAILURES}`,
  `CREATE INDEX "overflowedFailuresKept" ON "overflow" ("queueId", "keptFrom", "causeId")
    WHERE "keptFrom" IS NOT NULL`,
  `CREATE INDEX "failuresKept" ON "failures" ("queueId", "keptFrom", "causeId")`,
  `CREATE INDEX "causesByWholeSize" ON "causes" ("workspaceId", ("count" + "overflow") DESC)`,

  `ALTER TABLE "queues" ADD "failedInOverflow" NUMBER NOT NULL DEFAULT 0`,
  `UPDATE "queues" SET "failedInOverflow" = (
    SELECT count(*) FROM "overflow" o WHERE o."queueId" = "queues"."id" AND o."why" = 'failure-retention')`,
  `ALTER TABLE "workspaces" ADD "crowdedOut" NUMBER NOT NULL DEFAULT 0`,
  `UPDATE "workspaces" SET "overflowBytes" = (
    SELECT coalesce(sum(m."size"), 0) FROM "messages" m
    WHERE m."id" IN (SELECT o."messageId" FROM "overflow" o WHERE o."workspaceId" = "workspaces"."id"))`,
  `UPDATE "webhooks"
    SET "told" = '{"drops":{"count":0,"at":null},"deletions":{"until":{},"sentAt":[]},' || substr("told", 2)`,
];

const privacy: Migration = [
  // Whoever set up these webhooks reads the errors' wording in their alerts.
  `UPDATE "webhooks" SET "settings" = '{"wording":true,' || substr("settings", 2)`,
];

const OVER = `coalesce(octet_length(r."error"), 0) + octet_length(r."history") - 1024`;

const add = (table: string, owner: string, counter: string, rows: string): string =>
  `UPDATE "${table}" SET "${counter}" = "${counter}" + s."more"
    FROM (SELECT r."${owner}" AS "owner", sum(${OVER}) AS "more" FROM "${rows}" r WHERE ${OVER} > 0 GROUP BY r."${owner}") s
    WHERE s."owner" = "${table}"."id"`;

/** Long errors and histories count towards the quotas. This must follow every statement that recounts bytes. */
export const failureTexts: Migration = [
  add("queues", "queueId", "failedBytes", "failures"),
  add("queues", "queueId", "overflowBytes", "overflow"),
  add("workspaces", "workspaceId", "bytes", "failures"),
  add("workspaces", "workspaceId", "bytes", "overflow"),
  add("workspaces", "workspaceId", "overflowBytes", "overflow"),
];

/**
 * The tables whose rows come and go with the traffic. Each one's TOAST table follows the `autovacuum_` settings
 * for as long as it has none of its own.
 *
 * - By default a vacuum waits until a fifth of a table is dead, and pauses so often that it falls behind a busy queue.
 * - By default it may skip the indexes of a large table, and every claim would then step over their dead entries.
 */
const autovacuum: Migration = [
  "entries",
  "messages",
  "log",
  "failures",
  "overflow",
  "sent",
  "importRows",
  "idempotencyKeys",
  "retained",
  "mqttSessions",
  "samples",
  "mail",
].map((table) => ({
  postgres: `ALTER TABLE "${table}" SET (autovacuum_vacuum_scale_factor = 0.05, autovacuum_vacuum_cost_delay = 0, vacuum_index_cleanup = on)`,
}));

export const safeDefaults: Migration = [
  spool,
  consumers,
  outputs,
  replays,
  sources,
  retention,
  privacy,
  failureTexts,
  autovacuum,
].flat();
