import { MB, type Reason } from "@respool/contracts";
import { STEP_ROWS, type Tables } from "@respool/store";
import { type Clocks, deadlineAt, lifetimeIn } from "../expiry/lifetime.ts";
import { failureTextBytes } from "../failures/failure-record.ts";
import { takeInFailures } from "../failures/take-in.ts";
import { withEvent } from "../failures/timeline.ts";
import { groupBy } from "../group-by.ts";
import { advanceJob } from "../jobs/job-life.ts";
import type { JobOf, WaitMs } from "../jobs/job-record.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { type Publication, storedBytes } from "../spool/message.ts";
import { DAY_MS } from "../time.ts";
import type { Tx } from "../tx.ts";

// The rows of an upload, and the job that makes failures of them.

const STEP_BYTES = 4 * MB;
const IMPORT_REMEMBERED_MS: number = 30 * DAY_MS;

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

/** The room that it needs as a failure. */
export function importedBytes({ publication, error }: ImportedMessage): number {
  return storedBytes(publication) + failureTextBytes({ error, history: "" });
}

/** G8: the clocks go on from where they were, and what was stale stays so in a queue that is less strict. */
function importedClocks(
  { enteredAt, expiresAt, stale, publication }: ImportedMessage,
  queue: QueueRecord,
  now: number,
): Clocks & { deadlineAt: number | null } {
  const kept = typeof expiresAt === "number" ? Math.max(expiresAt - enteredAt, 1) : null;
  const clocks = {
    enteredAt,
    lifetimeMs: expiresAt === undefined ? lifetimeIn(queue, publication.ttlMs) : kept,
  };
  const deadline = deadlineAt(clocks, queue.config.freshnessMs);
  return { ...clocks, deadlineAt: stale ? Math.min(deadline ?? now, now) : deadline };
}

export function stagedRow(id: number, importId: number, staged: Staged): Tables["importRows"] {
  const { queueId, formerId, message } = staged;
  const { body, ...publication } = message.publication;
  const envelope = JSON.stringify({ ...message, publication });
  const weight = body.length + envelope.length;
  return { id, importId, queueId, publishedAt: message.publishedAt, formerId, weight, envelope, body };
}

function stagedMessage({ envelope, body }: Tables["importRows"]): ImportedMessage {
  const message: ImportedMessage = JSON.parse(envelope);
  message.publication.body = body;
  return message;
}

/** A step's worth, oldest first whatever the file's order, as a replay goes by the ids that they now get. */
export async function nextStagedIds(tx: Tx, importId: number): Promise<number[]> {
  const rows = await tx.db
    .selectFrom("importRows")
    .select(["id", "weight"])
    .where("importId", "=", importId)
    .orderBy("publishedAt")
    .orderBy("formerId")
    .orderBy("id")
    .limit(STEP_ROWS)
    .execute();
  const ids: number[] = [];
  let bytes = 0;
  for (const { id, weight } of rows) {
    if (bytes >= STEP_BYTES) break;
    ids.push(id);
    bytes += weight;
  }
  return ids;
}

export function deleteStaged(tx: Tx, ids: readonly number[]): Promise<void> {
  return tx.sql.change(tx.db.deleteFrom("importRows").where("id", "in", tx.sql.oneOf(ids)).compile());
}

/** Room was checked at the commit, and is not again: an import must not stop half way. */
export async function stepImport(tx: Tx, job: JobOf<"import">, now: number): Promise<WaitMs> {
  const upload = await tx.db
    .selectFrom("imports")
    .selectAll()
    .where("jobId", "=", job.id)
    .executeTakeFirstOrThrow();
  const ids = await nextStagedIds(tx, upload.id);
  const rows = await tx.db
    .selectFrom("importRows")
    .selectAll()
    .where("id", "in", tx.sql.oneOf(ids))
    .orderBy("publishedAt")
    .orderBy("formerId")
    .orderBy("id")
    .execute();
  const history = withEvent("", { at: now, type: "imported", actor: job.actor });
  let moved = 0;
  for (const [queueId, ofQueue] of groupBy(rows, (row) => row.queueId)) {
    // The queue of an MQTT session leaves no row behind.
    const queue = await tx.queues.find(queueId);
    if (!queue) continue;
    const incoming = ofQueue
      .map(stagedMessage)
      .map((message) => ({ ...message, past: { ...importedClocks(message, queue, now), history } }));
    moved += (await takeInFailures(tx, queue, incoming, { now })).length;
    tx.touch(queue);
  }
  await deleteStaged(tx, ids);
  await advanceJob(tx, job, { moved, skipped: rows.length - moved, reachedEnd: rows.length === 0 }, now);
  const bytes = rows.reduce((sum, row) => sum + importedBytes(stagedMessage(row)), 0);
  await tx.update("imports", upload.id, {
    bytes: Math.max(upload.bytes - bytes, 0),
    sweepAt: job.state === "running" ? null : now + IMPORT_REMEMBERED_MS,
  });
  return 0;
}
