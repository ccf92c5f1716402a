import type { SubscriptionSyntax, WorkspaceSettings } from "@respool/contracts";
import type { QueueCounts } from "@respool/store";
import type { Act } from "../act.ts";
import type { WorkspaceRecord } from "./workspace-record.ts";

export interface Routes {
  settingsVersion: number;
  queues: { id: number; name: string; subscriptions: string[]; syntax: SubscriptionSyntax }[];
  /** The queues that hold a client's subscription while it is away: an MQTT session's or group's, or a durable one. */
  subscriberQueueIds: number[];
  logSubscriptions: string[];
}

export interface WorkspaceSummaryRecord extends WorkspaceRecord {
  queues: number;
  /** Summed over its queues, deleted ones too. */
  queueCounts: QueueCounts;
}

export interface WorkspaceStore {
  /** In the order of their names; with `names`, only those. */
  list(query: { names: string[] | null; after: string; limit: number }): Promise<WorkspaceRecord[]>;
  summary(id: number): Promise<WorkspaceSummaryRecord>;
  /** Creates or changes one. `change` may be called more than once, and may throw a refusal. */
  save(
    name: string,
    change: (current: WorkspaceSettings | null) => WorkspaceSettings,
    act: Act,
  ): Promise<{ created: boolean }>;
  routes(id: number): Promise<Routes>;
  settingsVersion(id: number): Promise<number>;
}
