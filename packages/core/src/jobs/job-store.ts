import type { Refusal } from "@respool/contracts";
import type { Progress } from "@respool/store";
import type { Act } from "../act.ts";
import type { JobDetail } from "./job-record.ts";

export interface JobStore {
  /** Newest first. */
  list(workspaceId: number, beforeId: number | null, limit: number): Promise<JobDetail[]>;
  find(workspaceId: number, id: number): Promise<JobDetail | null>;
  runningIds(): Promise<number[]>;
  /**
   * Does one bounded step, and records it in the same transaction: so any process may run any job, and a
   * crash repeats nothing. `waitMs` is the time until the next is due, or null if that takes a change.
   */
  step(id: number, now: number): Promise<{ moved: number; waitMs: number | null }>;
  cancel(id: number, act: Act): Promise<JobDetail | Refusal>;
  forgetEnded(before: number): Promise<Progress>;
}
