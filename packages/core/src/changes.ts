import type { ChangeKind } from "@respool/contracts";
import type { BrokerEvent } from "./logs/events.ts";

/** What changed in one workspace, as `GET /changes` reports it. */
export interface Touched {
  kinds: ReadonlySet<ChangeKind>;
  /** By name. */
  queues: ReadonlySet<string>;
}

/** What a commit touched. A hint only: whoever waits for one also polls. */
export interface Changes {
  workspaces: ReadonlyMap<number, Touched>;
  queueIds: ReadonlySet<number>;
  /** The workspaces in which a setting changed, a queue's too. */
  settingsOf: ReadonlySet<number>;
  jobs: boolean;
  /** What it did to messages, in order. */
  events: readonly BrokerEvent[];
}
