import type { Migration } from "../migrations.ts";

export const sources: Migration = [];
