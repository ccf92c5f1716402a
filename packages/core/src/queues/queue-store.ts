import type { Job, Refusal } from "@respool/contracts";
import type { Progress } from "@respool/store";
import type { Act } from "../act.ts";
import type { Entry } from "../delivery/entry.ts";
import type { MessageHead } from "../spool/message.ts";
import type { QueueDefinition, QueueRecord } from "./queue-record.ts";

export interface QueueDetail extends QueueRecord {
  subscriptions: string[];
  /** Of the messages in the queue: the first publish, and the earliest `waitFrom`. */
  oldest: { publishedAt: number; waitFrom: number } | null;
  logReplayJob: Job | null;
}

export interface QueueStore {
  /** Deleted queues are not found, here or in a list. */
  find(workspaceId: number, name: string): Promise<QueueRecord | null>;
  detail(id: number): Promise<QueueDetail>;
  details(ids: readonly number[]): Promise<QueueDetail[]>;
  all(workspaceId: number): Promise<QueueRecord[]>;
  /** The queues of all workspaces that have an output. */
  withOutput(): Promise<QueueRecord[]>;
  /** Creates or changes one. `change` may be called more than once, and may throw a refusal. */
  save(
    workspaceId: number,
    name: string,
    change: (current: QueueDefinition | null) => QueueDefinition,
    act: Act,
  ): Promise<{ id: number; created: boolean }>;
  /** Stops its replay, and starts a job that removes its messages. */
  delete(id: number, act: Act): Promise<void>;
  /** Removes the entries whose mark is at most `through`, and fails its log replay. */
  purge(id: number, through: number, act: Act): Promise<Job>;
  applyExpiry(id: number, act: Act): Promise<Job>;
  /** Has an output that is down probed at once. */
  probe(id: number): Promise<void>;
  /** Puts back some of the messages that a log replay, now ended, had hidden. */
  restoreHidden(): Promise<Progress>;
  /** In delivery order, after a position and id. */
  browse(
    id: number,
    after: number[] | null,
    limit: number,
  ): Promise<{ entry: Entry; message: MessageHead }[]>;
  /** Fails the waiting copies of these messages as `moved`, and returns the ids of those it found. */
  move(id: number, messageIds: number[], act: Act): Promise<number[]>;
  /** Fails the first message as `skipped`; with `messageId`, only if it is that one, or any in a partitioned queue. */
  skip(id: number, messageId: number | null, act: Act): Promise<MessageHead | Refusal>;
}
