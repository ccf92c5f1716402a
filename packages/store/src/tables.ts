import type { AuditEntry, LogSettings, OverflowWhy } from "@respool/contracts";
import type { NodeRecord } from "./peers.ts";
import type { SetupCodeRow, SignInRow, TokenRow, UserRow } from "./tables/access-rows.ts";
import type { Flag, Json } from "./tables/columns.ts";
import type { CauseRow, FailureRow, JobRow, OverflowRow, SentRow, SourceRow } from "./tables/failure-rows.ts";
import type { EntryRow, LogRow, MessageRow } from "./tables/message-rows.ts";
import type { QueueRow, WorkspaceRow } from "./tables/queue-rows.ts";

export interface MqttSessionRow {
  id: number;
  workspaceId: number;
  clientId: string;
  persistent: Flag;
  /** The process that has its connection. */
  holder: string | null;
  expiryMs: number | null;
  leftAt: number | null;
  /** When its will or its end is due. */
  dueAt: number | null;
  will: Json;
  subscriptions: Json;
  packets: Json;
}

export interface RetainedRow {
  workspaceId: number;
  topic: string;
  /** What it counts for towards the limit. */
  bytes: number;
  expiresAt: number | null;
  checksum: number;
  envelope: Json;
  body: Buffer;
}

export interface WebhookRow {
  id: number;
  workspaceId: number;
  name: string;
  settings: Json;
  snoozedUntil: number | null;
  /** Its rows in `alerts`. */
  waiting: number;
  givenUp: number;
  last: Json | null;
  told: Json;
}

export interface Tables {
  /** One row: the next id or mark. No id is ever used twice. */
  sequence: { next: number };
  workspaces: WorkspaceRow;
  queues: QueueRow;
  /** A queue owns its own, and a workspace those of its replay log. */
  subscriptions: { ownerId: number; place: number; pattern: string };
  messages: MessageRow;
  entries: EntryRow;
  idempotencyKeys: {
    /** A digest of the workspace, the topic or queue, and the key. */
    digest: string;
    messageId: number;
    publishedAt: number;
    queues: number;
  };
  log: LogRow & { workspaceId: number; messagesBefore: number; bytesBefore: number };
  samples: { scopeId: number; stepMs: number; at: number; sample: Json };
  /** A scope's totals when it was last sampled. */
  sampledTotals: { id: number; totals: Json };
  failures: FailureRow;
  causes: CauseRow;
  jobs: JobRow;
  /** An upload, and from its commit an import. */
  imports: {
    id: number;
    workspaceId: number;
    at: number;
    /** Null while its job runs. */
    sweepAt: number | null;
    jobId: number | null;
    digest: string | null;
    /** Of the messages that its job has yet to put into the spool. */
    bytes: number;
  };
  importRows: {
    id: number;
    importId: number;
    queueId: number;
    publishedAt: number;
    formerId: number;
    /** About how many bytes the row has. */
    weight: number;
    envelope: Json;
    body: Buffer;
  };
  overflow: OverflowRow;
  /** Counters for each queue and reason that has rows in Overflow. */
  overflowGroups: {
    why: OverflowWhy;
    count: number;
    bytes: number;
    lastMark: number;
    workspaceId: number;
    queueId: number;
  };
  audit: Omit<AuditEntry, "id" | "at"> & {
    id: number;
    at: number;
    workspaceId: number;
    bucket: string | null;
  };
  /** `gone` once it has stopped or been given up, until what it held is put back. */
  nodes: NodeRecord & { gone: Flag };
  logSettings: { name: keyof LogSettings; value: Json; at: number };
  clientProfiles: { workspaceId: number; name: string; profile: Json };
  webhooks: WebhookRow;
  /** The alerts that wait to be sent to a webhook. */
  alerts: {
    id: number;
    webhookId: number;
    attempts: number;
    dueAt: number;
    leasedUntil: number;
    alert: Json;
  };
  causeSnoozes: { causeId: number; until: number };
  sources: SourceRow;
  sent: SentRow;
  mqttSessions: MqttSessionRow;
  /** The queues that were made for sessions. That of a shared subscription has a row for each member. */
  mqttSessionQueues: { sessionId: number; workspaceId: number; key: string; queueId: number };
  /** The queues of sessions whose rows are yet to be removed. */
  mqttDeletedQueues: { id: number; at: number };
  retained: RetainedRow;
  /** By workspace. */
  retainedTotals: { id: number; messages: number; bytes: number };
  /** Every name that a user or a token has ever had. */
  actorNames: { key: string; kind: "user" | "token" };
  users: UserRow;
  tokens: TokenRow;
  sessions: SignInRow & { hash: string };
  signInAttempts: { key: string; attempts: number; until: number };
  setupCodes: SetupCodeRow;
  /** At most one row. */
  consoleAddress: { url: string };
}
