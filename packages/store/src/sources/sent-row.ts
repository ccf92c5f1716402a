/** A message that went to a source's broker, and may come back. */
export interface SentRow {
  id: number;
  workspaceId: number;
  queueId: number;
  source: string;
  origin: string | null;
  /** Its copy, to which the row holds a reference. Null where there is none, and the row only knows a return. */
  messageId: number | null;
  size: number;
  mark: number;
  sentAt: number;
  jobId: number | null;
  causeId: number | null;
  /** 1 until its test or job has heard what became of it. */
  watched: 0 | 1;
  /** Since when a consumer had it, once its watch has ended. */
  watchedFrom: number | null;
  /** When the row goes. */
  dueAt: number;
  /** The entry as it left, in JSON. */
  entry: string;
}

/** What an entry must remember, so that its job can make it the sent copy that it was. */
export function sentNote(row: SentRow): string {
  return JSON.stringify({ sent: row });
}

export function sentRowIn(note: string): SentRow | undefined {
  return JSON.parse(note).sent;
}
