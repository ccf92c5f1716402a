import type { Migration } from "../migrations.ts";

export const outputs: Migration = [
  // Edited as text, which keeps the order of an output's headers. The second spelling is PostgreSQL's `jsonb`.
  `UPDATE "queues" SET "config" = replace(replace("config", '"output":{', '"output":{"perSecond":null,'),
    '"output": {', '"output": {"perSecond":null,') WHERE "hasOutput" = 1`,
];
