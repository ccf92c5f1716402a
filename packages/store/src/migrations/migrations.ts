/** Statements for every database, and some for one kind alone. */
export type Migration = readonly (string | { sqlite?: string; postgres?: string })[];
