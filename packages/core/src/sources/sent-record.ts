import type { SentRow } from "@respool/store";

export interface SentScope {
  workspaceId: number;
  source?: string;
  queue?: string;
  causeId?: number;
  jobId?: number;
  ids?: number[];
  /** Marks, both inclusive. */
  from?: number;
  through?: number;
}

/** What an entry must remember, so that its job can make it the sent copy that it was. */
export function sentNote(row: SentRow): string {
  return JSON.stringify({ sent: row });
}

export function sentRowIn(note: string): SentRow | undefined {
  return JSON.parse(note).sent;
}
