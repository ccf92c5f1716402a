export { backUp } from "./backup/back-up.ts";
export type { CopyReport } from "./backup/draft.ts";
export { restore } from "./backup/restore.ts";
export { checkPostgres } from "./check/check-postgres.ts";
export { inconsistenciesIn } from "./check/inconsistencies.ts";
export type { CheckReport, Problem } from "./check/report.ts";
export { type CommitNotice, commitWindow, Database } from "./database.ts";
export type { Engine, Sql } from "./engine.ts";
export { AFTER_DAMAGE, IN_DOUBT, NOTHING_CHANGED, StoreError, TransferInDoubt } from "./errors.ts";
export { bodyBytes, bodyColumns, hasItsChecksum, parseEnvelope } from "./message-columns.ts";
export { MIGRATIONS } from "./migrations/list.ts";
export { checkStore, openPostgresStore, openSqliteStore, transferToPostgres } from "./open.ts";
export { GIVEN_UP_AFTER_MS, type NodeRecord, type PeerStore, type SeenNode } from "./peers.ts";
export { PostgresEngine } from "./postgres/postgres-engine.ts";
export { prepared } from "./prepared.ts";
export { RecentRows } from "./recent-rows.ts";
export { RowCache, type RowMapping } from "./row-cache.ts";
export { lockFolder, PAGE_BYTES } from "./sqlite/open-database.ts";
export { SqliteEngine } from "./sqlite/sqlite-engine.ts";
export { IDLE, type Progress, progressOver, STEP_ROWS, withinBytes } from "./steps.ts";
export type { SetupCodeRow, SignInRow, TokenRow, UserRow } from "./tables/access-rows.ts";
export {
  type CauseRow,
  type FailureRow,
  type JobRow,
  type OverflowRow,
  type SentRow,
  type SourceRow,
  UNCOUNTED_TEXT_BYTES,
} from "./tables/failure-rows.ts";
export {
  type CopyRow,
  ENTRY_STATE,
  type EntryRow,
  type EntryState,
  type LogRow,
  type MessageRow,
} from "./tables/message-rows.ts";
export {
  FAILED_OF_KIND,
  QUEUE_COUNTS,
  type QueueCounts,
  type QueueRow,
  WORKSPACE_COUNTS,
  type WorkspaceCounts,
  type WorkspaceRow,
} from "./tables/queue-rows.ts";
export type { MqttSessionRow, RetainedRow, Tables, WebhookRow } from "./tables.ts";
export type { TransferReport } from "./transfer/transfer.ts";
