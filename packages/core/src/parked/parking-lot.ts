import {
  errorClassOf,
  type Job,
  kindOf,
  type Reason,
  type Refusal,
  type ResubmitSkip,
} from "@respool/contracts";
import { withinBytes } from "@respool/store";
import { type AuditedAction, type AuditStamp, recordPolicy } from "../audit/record-action.ts";
import { type Copy, copyOf, type Entry } from "../delivery/entry.ts";
import { probedAtOnce } from "../delivery/output-health.ts";
import { insertEntries } from "../delivery/queue-entries.ts";
import { deadlineAt, isOverdue } from "../expiry/lifetime.ts";
import { groupBy } from "../group-by.ts";
import { advanceJob } from "../jobs/job-life.ts";
import type { JobRecord, WaitMs } from "../jobs/job-record.ts";
import { queueOrNone } from "../jobs/read-jobs.ts";
import type { Removal } from "../logs/events.ts";
import type { At } from "../operation.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { validateOrigin } from "../sources/origin-queue.ts";
import type { CheckedMessage, MessageHead } from "../spool/message.ts";
import { readMessages, releaseMessages } from "../spool/stored-messages.ts";
import type { Tx } from "../tx.ts";

// A copy that waits for an operator is parked: in Failed messages or in Overflow. Each has a table of its own, and
// says as a `ParkingLot` what is special about it. Reading, replaying and discarding are written once, for both.

/** Without a queue it was a direct subscriber's. Without a reason it has not failed. */
export type Parked = Omit<Copy, "queueId"> & {
  queueId: number | null;
  reason: Reason | null;
  causeId: number | null;
};

export interface WithMessage<Row extends Parked, Content = MessageHead> {
  row: Row;
  queue: Row["queueId"] extends number ? QueueRecord : QueueRecord | null;
  message: Content;
}

/** What may pass with time, so that a job waits for it. */
type Obstacle = "queue-full" | "replay-running";

/** Is asked about the messages for one queue, in order, and says why one may not enter it. */
type Gate<Row, Why = ResubmitSkip | Obstacle> = (row: Row, from: QueueRecord | null) => Why | null;

export interface Replaying extends AuditStamp {
  /** A test of a cause, which the history tells from a replay. */
  isTest?: boolean;
  jobId?: number;
  newKeys?: boolean | undefined;
  /** Tries an output that is down with the first of them, at once. */
  probe?: boolean;
}

export interface ParkingLot<Row extends Parked> {
  name: "failures" | "overflow";
  idKind: "failure" | "overflow";
  replayAction: AuditedAction["action"];
  /** Whether a replayed selection tries an output that is down at once. */
  probes: boolean;
  notFound(id: string): Refusal;
  /** An id of another workspace is not found. */
  byId(tx: Tx, workspaceId: number, ids: readonly number[]): Promise<Row[]>;
  /** Deletes the rows and keeps the counters true (G9). The caller gives each copy a new place. */
  take(tx: Tx, rows: readonly Row[]): Promise<void>;
  gate(target: QueueRecord | null, deliverStale: boolean, now: number): Gate<Row>;
  /** What the rows become in `target`. */
  entries(rows: readonly Row[], target: QueueRecord, mark: number, replay: Replaying): Entry[];
}

export async function withMessages<Row extends Parked, Content>(
  tx: Tx,
  rows: readonly Row[],
  read: (tx: Tx, rows: readonly Row[]) => Promise<(row: Row) => Content>,
): Promise<WithMessage<Row, Content>[]> {
  const messageOf = await read(tx, rows);
  const found: WithMessage<Row, Content>[] = [];
  for (const row of rows) {
    const queue = (await queueOrNone(tx, row.queueId)) as WithMessage<Row>["queue"];
    found.push({ row, queue, message: messageOf(row) });
  }
  return found;
}

/** As many of the rows as fit in `maxBytes`, and at least one, with their whole messages. */
export function withBodies<Row extends Parked>(
  tx: Tx,
  rows: readonly Row[],
  maxBytes: number,
): Promise<WithMessage<Row, CheckedMessage>[]> {
  return withMessages(tx, withinBytes(rows, maxBytes), readMessages);
}

/** G8: such a message goes to `queue` only with `deliverStale`. */
export function isStale(row: Parked, queue: QueueRecord | null, now: number): boolean {
  if (row.reason !== null && kindOf(row.reason) === "needs-acknowledgement") return true;
  return isOverdue(row, queue?.config.freshnessMs ?? 0, now);
}

/** What keeps any parked message out of `target`. */
export function replayGate(
  target: QueueRecord | null,
  deliverStale: boolean,
  now: number,
): Gate<Parked, ResubmitSkip> {
  return (row, from) => {
    if (!target || target.deleted) return "queue-gone";
    if (from && validateOrigin(from, target)) return "origin-unknown";
    return !deliverStale && isStale(row, target, now) ? "stale" : null;
  };
}

/** A receiver would answer an idempotency key that it has refused for good from its cache. */
export function wasRefused({ reason }: Parked): boolean {
  return reason !== null && errorClassOf(reason) === "permanent";
}

/** The copy as it enters `queue` again: with fresh clocks, and its own id. */
export function requeuedCopy(
  row: Parked,
  queue: QueueRecord,
  { mark, now, history, newKey }: { mark: number; now: number; history: string; newKey: boolean },
): Copy {
  const copy = copyOf({ ...row, queueId: queue.id, enteredAt: now, mark, history });
  copy.deadlineAt = deadlineAt(copy, queue.config.freshnessMs);
  if (newKey) copy.generation = mark;
  return copy;
}

export async function replayParked<Row extends Parked>(
  tx: Tx,
  lot: ParkingLot<Row>,
  rows: readonly Row[],
  target: QueueRecord,
  replay: Replaying,
): Promise<void> {
  if (rows.length === 0) return;
  const entries = lot.entries(rows, target, await tx.newId(), replay);
  await lot.take(tx, rows);
  await insertEntries(tx, entries);
  tx.emitEach(target, entries, { event: "replayed", from: lot.name, by: replay.actor }, replay.now);
  if (replay.probe && entries[0]) target.health = probedAtOnce(target.health, entries[0].position);
}

export async function deleteParked<Row extends Parked>(
  tx: Tx,
  lot: ParkingLot<Row>,
  rows: readonly Row[],
  removal: Removal,
  { workspaceId, now }: At,
): Promise<void> {
  const workspace = await tx.workspaces.get(workspaceId);
  for (const [queueId, own] of groupBy(rows, (row) => row.queueId))
    tx.emitEach((await queueOrNone(tx, queueId)) ?? workspace, own, removal, now);
  await lot.take(tx, rows);
  await releaseMessages(tx, workspace, rows);
  for (const causeId of new Set(rows.map((row) => row.causeId))) {
    const cause = causeId === null ? null : await tx.causes.get(causeId);
    // An error may quote its message, and an empty cause can still be read.
    if (cause && cause.count + cause.overflow === 0) cause.sampleError = null;
  }
}

/** Deletes rows that are past their days, and says so in the audit trail. */
export async function deleteOld<Row extends Parked>(
  tx: Tx,
  lot: ParkingLot<Row>,
  rows: readonly Row[],
  target: string,
  at: At,
): Promise<number> {
  await deleteParked(tx, lot, rows, { event: "removed", why: "retention" }, at);
  const count = rows.length;
  await recordPolicy(tx, at.workspaceId, at.now, { action: `${lot.name}.delete-old`, target, count });
  return count;
}

/** The step of every job that discards. */
export async function discardStep<Row extends Parked>(
  tx: Tx,
  lot: ParkingLot<Row>,
  job: JobRecord,
  { rows, reachedEnd }: { rows: readonly Row[]; reachedEnd: boolean },
  now: number,
): Promise<WaitMs> {
  const { workspaceId, actor } = job;
  await deleteParked(tx, lot, rows, { event: "removed", why: "discarded", by: actor }, { workspaceId, now });
  return advanceJob(tx, job, { moved: rows.length, reachedEnd }, now);
}

export function countSkip(progress: Pick<Job, "skippedAs">, why: ResubmitSkip): void {
  progress.skippedAs = { ...progress.skippedAs, [why]: (progress.skippedAs?.[why] ?? 0) + 1 };
}
