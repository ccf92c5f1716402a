import { firstSchema } from "./001-first-schema.ts";
import { safeDefaults } from "./002-safe-defaults.ts";

/** Statements for every database, and some for one kind alone. */
export type Migration = readonly (string | { sqlite?: string; postgres?: string })[];

/** A database's format version is how many of these it has had. A released one is never edited. */
export const MIGRATIONS: readonly Migration[] = [firstSchema, safeDefaults];
