import { firstSchema } from "./001-first-schema.ts";
import { safeDefaults } from "./002-safe-defaults.ts";
import type { Migration } from "./migrations.ts";

/** A database's format version is how many of these it has had. A released one is never edited. */
export const MIGRATIONS: readonly Migration[] = [firstSchema, safeDefaults];
