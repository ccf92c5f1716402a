import type { Migration } from "../migrations.ts";

const OF_FAILURES = `WHERE "failureMark" IS NOT NULL`;

/** Format 1 kept these for Overflow's days. Where those end after the queue's own, the upgrade must not cut them short. */
function keepAsPromised(greatest: string, daysIn: (json: string, setting: string) => string): string {
  const ofOverflow = `(SELECT ${daysIn('w."settings"', "overflow")} FROM "workspaces" w WHERE w."id" = "overflow"."workspaceId")`;
  const ofQueue = `(SELECT ${daysIn('q."config"', "failureRetention")} FROM "queues" q WHERE q."id" = "overflow"."queueId")`;
  return `UPDATE "overflow" SET "keptFrom" = ${greatest}("keptFrom",
    "at" + CAST(coalesce(${ofOverflow} - ${ofQueue}, 0) * 86400000 AS bigint)) ${OF_FAILURES}`;
}

export const retention: Migration = [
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
