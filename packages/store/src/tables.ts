import type {
  AuditRecord,
  CauseRecord,
  Entry,
  FailureRecord,
  JobRecord,
  Logged,
  LogPlace,
  LogSettingChange,
  NodeRecord,
  OverflowGroup,
  OverflowRecord,
  QueueCounts,
  SessionRecord,
  SetupCode,
  SourceRecord,
  TokenRecord,
  UserRecord,
  WorkspaceCounts,
} from "@respool/core";
import type { SentRow } from "./sources/sent-row.ts";

type Json = string;
type Flag = 0 | 1;

export interface WorkspaceRow extends WorkspaceCounts {
  id: number;
  name: string;
  settings: Json;
  settingsVersion: number;
  pausedAt: number | null;
  pausedMs: number;
  replayLog: Json | null;
  lastLoggedAt: number;
}

export interface QueueRow extends QueueCounts {
  id: number;
  workspaceId: number;
  name: string;
  deleted: Flag;
  hasOutput: Flag;
  config: Json;
  health: Json;
  replayJobId: number | null;
  purgeJobId: number | null;
  logReplay: Json | null;
  served: Json | null;
  losses: Json | null;
  stuck: Json | null;
  lastMark: number;
}

export interface MessageRow {
  id: number;
  /** How many entries, failures, Overflow rows and edits of it need it. */
  refs: number;
  /** The replay log needs it. */
  logged: Flag;
  /** The sender's. */
  ttlMs: number;
  /** What it counts for in quotas, as does each copy of it. Format 1 counted only the body. */
  size: number;
  publishedAt: number;
  checksum: number;
  sentToQueueId: number | null;
  /** Set on an edit: the message as it was published, to which this row holds a reference. */
  originalId: number | null;
  topic: string;
  contentType: string | null;
  headers: Json | null;
  properties: Json | null;
  /** The body is split, as a column is read whole: a preview must not cost ten megabytes. */
  bodyStart: Buffer;
  bodyRest: Buffer | null;
}

export interface CauseRow extends Omit<CauseRecord, "queue" | "mixed" | "test" | "handover"> {
  workspaceId: number;
  queueId: number;
  mixed: Flag;
  test: Json | null;
  handover: Json | null;
}

export interface JobRow extends Omit<JobRecord, "plan" | "progress"> {
  plan: Json;
  progress: Json;
}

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

export interface UserRow extends Omit<UserRecord, "grants" | "addresses"> {
  key: string;
  grants: Json;
  administrator: Flag;
  addresses: Json;
}

export interface Tables {
  /** One row: the next id or mark. No id is ever used twice. */
  sequence: { next: number };
  workspaces: WorkspaceRow;
  queues: QueueRow;
  /** A queue owns its own, and a workspace those of its replay log. */
  subscriptions: { ownerId: number; place: number; pattern: string };
  messages: MessageRow;
  entries: Entry;
  idempotencyKeys: {
    /** A digest of the workspace, the topic or queue, and the key. */
    digest: string;
    messageId: number;
    publishedAt: number;
    queues: number;
  };
  log: Logged & Omit<LogPlace, "afterId"> & { workspaceId: number };
  samples: { scopeId: number; stepMs: number; at: number; sample: Json };
  /** A scope's totals when it was last sampled. */
  sampledTotals: { id: number; totals: Json };
  failures: Omit<FailureRecord, "inOverflow">;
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
  overflow: OverflowRecord;
  /** Counters for each queue and reason that has rows in Overflow. */
  overflowGroups: Pick<OverflowGroup, "why" | "count" | "bytes" | "lastMark"> & {
    workspaceId: number;
    queueId: number;
  };
  audit: AuditRecord & { workspaceId: number; bucket: string | null };
  /** `gone` once it has stopped or been given up, until what it held is put back. */
  nodes: NodeRecord & { gone: Flag };
  logSettings: Omit<LogSettingChange, "value"> & { value: Json };
  clientProfiles: { workspaceId: number; name: string; profile: Json };
  webhooks: WebhookRow;
  /** The outbox of the webhooks. */
  alerts: {
    id: number;
    webhookId: number;
    attempts: number;
    dueAt: number;
    leasedUntil: number;
    alert: Json;
  };
  causeSnoozes: { causeId: number; until: number };
  sources: Omit<SourceRecord, "settings" | "status"> & { settings: Json; status: Json };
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
  tokens: Omit<TokenRecord, "grants"> & { hash: string; grants: Json };
  sessions: SessionRecord & { hash: string };
  signInAttempts: { key: string; attempts: number; until: number };
  setupCodes: SetupCode;
  /** At most one row. */
  consoleAddress: { url: string };
}
