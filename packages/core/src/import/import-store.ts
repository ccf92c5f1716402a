import type { Job, Reason, Refusal } from "@respool/contracts";
import type { Progress } from "@respool/store";
import type { Act } from "../act.ts";
import type { Publication } from "../spool/message.ts";

export interface ImportedMessage {
  publication: Publication;
  reason: Reason;
  error: string | null;
  publishedAt: number;
  enteredAt: number;
  /** Null is never. Undefined leaves it to the sender's TTL and the queue's settings. */
  expiresAt: number | null | undefined;
  stale: boolean;
}

/** One failure to be. */
export interface Staged {
  queueId: number;
  /** The id that its message had, or 0. */
  formerId: number;
  message: ImportedMessage;
}

export interface ImportTotals {
  workspaceId: number;
  /** Of the messages and their queues, whatever form the file has. */
  digest: string;
  bytes: number;
  countByQueueId: ReadonlyMap<number, number>;
}

/** An upload is staged where nothing shows it. Its commit starts the job that makes failures of it. */
export interface ImportStore {
  /** Leaves out those whose original is among their queue's failures. */
  withoutStillFailed(rows: readonly Staged[]): Promise<Staged[]>;
  begin(workspaceId: number, now: number): Promise<number>;
  stage(id: number, rows: readonly Staged[], now: number): Promise<null | Refusal>;
  /** When the same was last imported, or why there is no room. */
  check(totals: ImportTotals): Promise<number | null | Refusal>;
  commit(id: number, totals: ImportTotals, again: boolean, act: Act): Promise<Job | Refusal>;
  abandon(id: number): Promise<void>;
  /** Deletes the rows of uploads that were abandoned or fell silent, and forgets old imports. */
  sweep(now: number): Promise<Progress>;
}
