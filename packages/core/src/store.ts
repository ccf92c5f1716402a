import type { AccessStore } from "./access/access-store.ts";
import type { AlertStore } from "./alerts/alert-store.ts";
import type { AuditStore } from "./audit/audit-store.ts";
import type { Meter } from "./background/meter.ts";
import type { ClientStore } from "./clients/client-store.ts";
import type { Clock } from "./clock.ts";
import type { Logger } from "./context.ts";
import type { DeliveryStore } from "./delivery/delivery-store.ts";
import type { ExpiryStore } from "./expiry/expiry-store.ts";
import type { FailureStore } from "./failures/failure-store.ts";
import type { ImportStore } from "./import/import-store.ts";
import type { JobStore } from "./jobs/job-store.ts";
import type { BrokerEvent } from "./logs/events.ts";
import type { LogSettingsStore } from "./logs/log-settings-store.ts";
import type { NodeStore } from "./nodes/node-store.ts";
import type { OverflowStore } from "./overflow/overflow-store.ts";
import type { QueueStore } from "./queues/queue-store.ts";
import type { ReplayLogStore } from "./replay-log/replay-log-store.ts";
import type { RetainedStore } from "./retained/retained-store.ts";
import type { SessionStore } from "./sessions/session-store.ts";
import type { SourceStore } from "./sources/source-store.ts";
import type { SpoolStore } from "./spool/spool-store.ts";
import type { StatsStore } from "./stats/stats-store.ts";
import type { WorkspaceStore } from "./workspaces/workspace-store.ts";

/** The most rows that one step of background work touches, so that it never holds up a confirm for long. */
export const STEP_ROWS = 1_000;

/** What a step of background work says. */
export interface Progress {
  /** How many rows it dealt with. */
  done: number;
  /** The next step should follow at once. */
  more: boolean;
}

export const IDLE: Progress = { done: 0, more: false };

/** Of a step that asked for `STEP_ROWS`, and got these. */
export function progressOver(rows: readonly unknown[]): Progress {
  return { done: rows.length, more: rows.length === STEP_ROWS };
}

/** What a commit touched. A hint only: whoever waits for one also polls. */
export interface Changes {
  workspaceIds: ReadonlySet<number>;
  queueIds: ReadonlySet<number>;
  /** The workspaces in which a setting changed, a queue's too. */
  settingsOf: ReadonlySet<number>;
  jobs: boolean;
  /** What it did to messages, in order. */
  events: readonly BrokerEvent[];
}

/** Who does something, and when. */
export interface Act {
  actor: string;
  now: number;
}

/**
 * All that the broker keeps. Each operation is atomic, and resolves only once it is flushed to disk.
 * Where one must decide, it calls the core's rule inside its transaction.
 */
export interface CommitMonitor {
  /** Says when a commit has run long enough. */
  clock: Clock;
  /** Each commit is a run of it, and each operation counts as work done. */
  meter: Meter;
  logger: Logger;
}

export interface Store {
  workspaces: WorkspaceStore;
  queues: QueueStore;
  spool: SpoolStore;
  delivery: DeliveryStore;
  expiry: ExpiryStore;
  failures: FailureStore;
  imports: ImportStore;
  jobs: JobStore;
  overflow: OverflowStore;
  replayLog: ReplayLogStore;
  stats: StatsStore;
  clients: ClientStore;
  sessions: SessionStore;
  retained: RetainedStore;
  alerts: AlertStore;
  sources: SourceStore;
  audit: AuditStore;
  nodes: NodeStore;
  logSettings: LogSettingsStore;
  access: AccessStore;
  onCommit(listener: (changes: Changes) => void): void;
  monitorCommits(monitor: CommitMonitor): void;
  /**
   * For a clock that was set back: a wait that seems to begin after `now` begins now. Any node may repeat it.
   * It goes in steps: pass on what it returns, until that is null.
   */
  followClock(now: number, after: readonly number[] | null): Promise<readonly number[] | null>;
  /** Gives some of the space of deleted rows back to the file system. */
  reclaimSpace(): Promise<Progress>;
  /** Resolves if the database can take messages now, and has met no damage. Otherwise it throws the reason. */
  ping(): Promise<void>;
  close(): Promise<void>;
}
