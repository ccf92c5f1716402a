import type { Job, Refusal } from "@respool/contracts";
import type { Progress } from "@respool/store";
import type { Act } from "../act.ts";
import type { MessageHead } from "../spool/message.ts";
import type { LogDefinition, Logged, LogPlace } from "./log-record.ts";

export interface LogDetail extends LogDefinition {
  oldestAt: number | null;
  newestAt: number | null;
}

export interface LogReplayPlan {
  /** Null is the log's beginning as it is when the replay starts. */
  afterId: number | null;
  deliverStale: boolean;
}

/** Some of a queue's waiting messages, each with its place in the log if it has one. */
export interface WaitingInLog {
  waiting: { size: number; logged: Logged | null }[];
  next: number[] | null;
}

export interface ReplayLogStore {
  detail(workspaceId: number): Promise<LogDetail | null>;
  /** Creates or changes it. `change` may be called more than once, and may throw a refusal. */
  save(
    workspaceId: number,
    change: (current: LogDefinition | null) => LogDefinition,
    act: Act,
  ): Promise<{ created: boolean }>;
  /** Fails running replays, and starts a job that removes the messages. */
  delete(workspaceId: number, act: Act): Promise<void>;

  /** For each time, the place before the first message logged then or later. Infinity is the end. */
  placesAt(workspaceId: number, times: readonly number[]): Promise<LogPlace[]>;
  /** In log order. */
  read(workspaceId: number, afterId: number, limit: number): Promise<Logged[]>;
  readWithMessages(
    workspaceId: number,
    afterId: number,
    limit: number,
  ): Promise<{ logged: Logged; message: MessageHead }[]>;
  waitingInLog(queueId: number, after: number[] | null): Promise<WaitingInLog>;

  /** What a trim of the messages up to an id would remove, and whose replays it would overtake. */
  previewTrim(
    workspaceId: number,
    throughId: number,
  ): Promise<{ messages: number; bytes: number; breaks: string[] }>;
  startTrim(workspaceId: number, throughId: number, act: Act): Promise<Job>;
  /** Trims the logs that are over their quota, or hold room that their workspace needs. */
  keepWithinQuota(now: number): Promise<Progress>;

  startReplay(queueId: number, plan: LogReplayPlan, act: Act): Promise<null | Refusal>;
}
