import type { BrokerEvent } from "./logs/events.ts";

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
