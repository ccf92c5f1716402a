import type { SentRow } from "@respool/store";
/** What an entry must remember, so that its job can make it the sent copy that it was. */
export function sentNote(row: SentRow): string {
  return JSON.stringify({ sent: row });
}

export function sentRowIn(note: string): SentRow | undefined {
  return JSON.parse(note).sent;
}
