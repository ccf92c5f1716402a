import type { Migration } from "../migrations.ts";

export const outputs: Migration = [];
