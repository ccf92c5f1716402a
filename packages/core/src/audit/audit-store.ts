import type { AuditEntry } from "@respool/contracts";
import type { Act } from "../store.ts";

export interface AuditRecord extends Omit<AuditEntry, "id" | "at"> {
  id: number;
  at: number;
}

/** The entries from the time `from` up to, but without, the place `before`. */
export interface AuditSpan {
  from: number;
  before: Pick<AuditRecord, "at" | "id">;
}

export interface AuditStore {
  /** For a deed that changes nothing in the store. Any other is recorded by the transaction that does it. */
  add(workspaceId: number, deed: Pick<AuditRecord, "action" | "target">, act: Act): Promise<void>;
  /** Newest first. */
  list(workspaceId: number, span: AuditSpan, limit: number): Promise<AuditRecord[]>;
}
