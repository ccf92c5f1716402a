import type { Migration } from "../migrations.ts";

export const replays: Migration = [`ALTER TABLE "entries" ADD COLUMN "wasFailure" TEXT`];
