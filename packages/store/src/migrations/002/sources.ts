import type { Migration } from "../migrations.ts";

const lift = (field: string, from: number, to: number): Migration[number] => ({
  sqlite: `UPDATE "queues" SET "config" = json_set("config", '$.failureRetention.${field}', ${to})
    WHERE "config" ->> '$.output.type' = 'source' AND "config" ->> '$.failureRetention.${field}' = ${from}`,
  // Another output's password may hold a NUL, which PostgreSQL does not read as JSON.
  postgres: `UPDATE "queues" SET "config" = jsonb_set("config"::jsonb, '{failureRetention,${field}}', '${to}')::text
    WHERE CASE WHEN "config" ~ '"type": ?"source"'
      THEN "config"::jsonb @> '{"output": {"type": "source"}, "failureRetention": {"${field}": ${from}}}' END`,
});

export const sources: Migration = [
  lift("days", 30, 36_500),
  lift("maxMessages", 10_000, Number.MAX_SAFE_INTEGER),
];
