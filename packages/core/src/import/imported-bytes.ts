import { failureTextBytes } from "../failures/failure-record.ts";
import { storedBytes } from "../spool/message.ts";
import type { ImportedMessage } from "./import-store.ts";

/** The room that it needs as a failure. */
export function importedBytes({ publication, error }: ImportedMessage): number {
  return storedBytes(publication) + failureTextBytes({ error, history: "" });
}
