import type { Migration } from "../migrations.ts";

export const consumers: Migration = [
  `ALTER TABLE "entries" ADD COLUMN "suspicion" TEXT`,
  `ALTER TABLE "queues" ADD COLUMN "losses" TEXT`,
];
