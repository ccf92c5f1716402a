import type { Migration } from "../migrations.ts";

export const consumers: Migration = [
  `ALTER TABLE "entries" ADD COLUMN "suspicion" TEXT`,
  `ALTER TABLE "queues" ADD COLUMN "losses" TEXT`,
  `ALTER TABLE "queues" ADD COLUMN "stuck" TEXT`,
  // Their consumers may rely on holding a message for as long as they like.
  `UPDATE "queues" SET "config" = '{"consumerTimeoutMs":0,' || substr("config", 2)`,
  `UPDATE "webhooks" SET "told" = '{"consumers":{},' || substr("told", 2)`,
];
