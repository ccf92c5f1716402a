/** What `GET /changes` can report. Apart from the schemas, so that the console can use it without loading them. */
export const CHANGE_KINDS = [
  "settings",
  "queues",
  "failures",
  "jobs",
  "replay-log",
  "sources",
  "clients",
  "alerts",
  "audit",
] as const;

export type ChangeKind = (typeof CHANGE_KINDS)[number];
