import type { Progress } from "@respool/store";
import type { QueueRecord } from "../queues/queue-record.ts";
import type { Sample } from "./sample.ts";

/** A scope is a workspace or a queue, by its id. */
export interface StatsStore {
  /**
   * Adds what some queues have done since their last sample to every tier, and gives the id to go on
   * after. Past the last queue it samples the workspaces, and gives null.
   */
  sample(now: number, afterQueueId: number): Promise<number | null>;
  /** Oldest first. A step in which a queue was empty and idle has no row. */
  read(scopeId: number, stepMs: number, from: number): Promise<{ at: number; sample: Sample }[]>;
  forgetOld(now: number): Promise<Progress>;
  /** Oldest first, with the deleted ones that still have failures or messages in Overflow. */
  queues(workspaceId: number): Promise<QueueRecord[]>;
}
