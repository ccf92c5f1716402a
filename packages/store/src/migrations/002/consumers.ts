import type { Migration } from "../migrations.ts";

export const consumers: Migration = [];
