import type { Migration } from "../migrations.ts";

export const spool: Migration = [];
