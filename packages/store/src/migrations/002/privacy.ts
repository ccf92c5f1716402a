import type { Migration } from "../migrations.ts";

export const privacy: Migration = [];
