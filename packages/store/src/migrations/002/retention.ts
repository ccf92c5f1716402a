import type { Migration } from "../migrations.ts";

export const retention: Migration = [];
