import type { Migration } from "../migrations.ts";

export const privacy: Migration = [
  // Whoever set up these webhooks reads the errors' wording in their alerts.
  `UPDATE "webhooks" SET "settings" = '{"wording":true,' || substr("settings", 2)`,
];
