import type { Migration } from "../migrations.ts";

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
