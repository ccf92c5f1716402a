import type { Migration } from "../migrations.ts";

export const replays: Migration = [];
