import { type Job, Refusal } from "@respool/contracts";
import { type Engine, IDLE, type Progress } from "@respool/store";
import { groupBy } from "../group-by.ts";
import { startJob } from "../jobs/job-life.ts";
import { jobView } from "../jobs/read-jobs.ts";
import { type At, command, query } from "../operation.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { accepted } from "../refusal.ts";
import { spoolRoomBytes } from "../spool/admission.ts";
import { isoTime } from "../time.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";
import { deleteStaged, nextStagedIds, type Staged, stagedRow } from "./import-job.ts";

/** Twice the time that the HTTP server gives a request. */
export const UPLOAD_SILENCE_MS = 600_000;
/** As `sweepAt`: some of its rows may be gone, so it can never be committed. */
const ABANDONED = 0;
const QUEUES_NAMED = 5;

interface ImportTotals {
  /** Of the messages and their queues, whatever form the file has. */
  digest: string;
  bytes: number;
  countByQueueId: ReadonlyMap<number, number>;
}

export function validateDiskUse(engine: Engine, bytes: number): Refusal | null {
  if (engine.hasRoomFor(bytes)) return null;
  return new Refusal("disk-full", "The server's disk is nearly full. Free some space.");
}

async function validateUpload(tx: Tx, id: number): Promise<Refusal | null> {
  const upload = await tx.db.selectFrom("imports").select("sweepAt").where("id", "=", id).executeTakeFirst();
  if (upload && upload.sweepAt !== ABANDONED) return null;
  return new Refusal("invalid", "The upload stalled for too long. Try again.");
}

function validateImportSize(workspace: WorkspaceRecord, bytes: number): Refusal | null {
  if (bytes <= spoolRoomBytes(workspace)) return null;
  return new Refusal(
    "spool-full",
    `The workspace ${JSON.stringify(workspace.name)} has no room for ${bytes} more bytes under its maxSpoolMb of ${workspace.settings.maxSpoolMb}. Discard messages, or raise the quota.`,
  );
}

/** Retention would set the oldest failures aside, or delete them, to make room. */
function validateImportCount({ name, config, counts }: QueueRecord, count: number): Refusal | null {
  const { maxMessages } = config.failureRetention;
  if (counts.failed + count <= maxMessages) return null;
  return new Refusal(
    "over-retention",
    `The queue ${JSON.stringify(name)} keeps ${maxMessages} failures, and would have ${counts.failed + count}. Raise its failureRetention.maxMessages.`,
  );
}

/** Leaves out those whose original is among their queue's failures. */
async function withoutStillFailed(tx: Tx, rows: readonly Staged[]): Promise<Staged[]> {
  const failed = new Set<string>();
  for (const [queueId, ofQueue] of groupBy(rows, (row) => row.queueId)) {
    const found = await tx.db
      .selectFrom("failures")
      .select(["messageId", "publishedAt"])
      .where("queueId", "=", queueId)
      .where("messageId", "in", tx.sql.oneOf(ofQueue.map(({ formerId }) => formerId)))
      .execute();
    for (const { messageId, publishedAt } of found) failed.add(`${queueId} ${messageId} ${publishedAt}`);
  }
  return rows.filter(
    ({ queueId, formerId, message }) => !failed.has(`${queueId} ${formerId} ${message.publishedAt}`),
  );
}

async function stage(
  tx: Tx,
  engine: Engine,
  { id, staged, now }: { id: number; staged: readonly Staged[]; now: number },
): Promise<null | Refusal> {
  const nextId = await tx.sequence();
  const rows = staged.map((one) => stagedRow(nextId(), id, one));
  const bytes = rows.reduce((sum, { weight }) => sum + weight, 0);
  const refusal = (await validateUpload(tx, id)) ?? validateDiskUse(engine, bytes);
  if (refusal) return refusal;
  await tx.sql.insertMany("importRows", rows);
  await tx.update("imports", id, { sweepAt: now + UPLOAD_SILENCE_MS });
  return null;
}

/** When the same was last imported, or why there is no room. */
async function checkImport(
  tx: Tx,
  engine: Engine,
  { workspaceId }: At,
  { digest, bytes, countByQueueId }: ImportTotals,
): Promise<number | null | Refusal> {
  const imports = tx.db.selectFrom("imports").where("workspaceId", "=", workspaceId);
  const running = await imports.select("bytes").where("sweepAt", "is", null).execute();
  const promised = running.reduce((sum, other) => sum + other.bytes, bytes);
  let refusal =
    validateImportSize(await tx.workspaces.get(workspaceId), promised) ?? validateDiskUse(engine, bytes);
  for (const [queueId, count] of countByQueueId) {
    const queue = await tx.queues.find(queueId);
    refusal ??=
      queue && !queue.deleted
        ? validateImportCount(queue, count)
        : new Refusal("queue-gone", "One of the queues was deleted during the upload. Try again.");
  }
  if (refusal) return refusal;
  const last = await imports
    .select("at")
    .where("digest", "=", digest)
    .orderBy("id", "desc")
    .limit(1)
    .execute();
  return last[0]?.at ?? null;
}

async function commitImport(
  tx: Tx,
  engine: Engine,
  at: At,
  { id, totals, again }: { id: number; totals: ImportTotals; again: boolean },
  actor: string,
): Promise<Job | Refusal> {
  const before = (await validateUpload(tx, id)) ?? (await checkImport(tx, engine, at, totals));
  if (before instanceof Refusal) return before;
  if (before !== null && !again) {
    return new Refusal(
      "already-imported",
      `These messages were imported at ${isoTime(before)}. To have them twice, set again=true.`,
    );
  }

  const names: string[] = [];
  let total = 0;
  for (const [queueId, count] of totals.countByQueueId) {
    names.push((await tx.queues.get(queueId)).name);
    total += count;
  }
  const job = await startJob(
    tx,
    { actor, now: at.now },
    {
      type: "import",
      on: await tx.workspaces.get(at.workspaceId),
      total,
      plan: { through: 0 },
      audit: {
        action: "failures.import",
        target: names.length > QUEUES_NAMED ? `${names.length} queues` : names.join(", "),
      },
    },
  );
  const { digest, bytes } = totals;
  await tx.update("imports", id, { jobId: job.id, at: at.now, digest, bytes, sweepAt: null });
  return jobView(tx, job);
}

/** Spares one that has a job: a commit may have gone through although its answer was lost. */
function abandonUpload(tx: Tx, id: number): Promise<void> {
  return tx.sql.change(
    tx.db
      .updateTable("imports")
      .set({ sweepAt: ABANDONED })
      .where("id", "=", id)
      .where("jobId", "is", null)
      .compile(),
  );
}

/** Deletes the rows of uploads that were abandoned or fell silent, and forgets old imports. */
async function sweepUploads(tx: Tx, now: number): Promise<Progress> {
  const due = await tx.db
    .selectFrom("imports")
    .select("id")
    .where("sweepAt", "<=", now)
    .limit(1)
    .executeTakeFirst();
  if (!due) return IDLE;
  const ids = await nextStagedIds(tx, due.id);
  await abandonUpload(tx, due.id);
  if (ids.length > 0) await deleteStaged(tx, ids);
  else await tx.sql.change(tx.db.deleteFrom("imports").where("id", "=", due.id).compile());
  return { done: ids.length, more: true };
}

/** An upload is staged where nothing shows it. Its commit starts the job that makes failures of it. */
export const uploads = {
  begin: command(async (tx, { workspaceId, now }: At): Promise<number> => {
    const id = await tx.newId();
    await tx.sql.insertMany("imports", [
      { id, workspaceId, at: now, sweepAt: now + UPLOAD_SILENCE_MS, jobId: null, digest: null, bytes: 0 },
    ]);
    return id;
  }),

  withoutStillFailed: query(withoutStillFailed),

  stage: async (database: CoreDatabase, { now }: At, id: number, staged: readonly Staged[]): Promise<null> =>
    accepted(await database.write((tx) => stage(tx, database.engine, { id, staged, now }))),

  check: async (database: CoreDatabase, at: At, totals: ImportTotals): Promise<number | null> =>
    accepted(await database.read((tx) => checkImport(tx, database.engine, at, totals))),
  commit: async (
    database: CoreDatabase,
    at: At,
    upload: { id: number; totals: ImportTotals; again: boolean },
    actor: string,
  ): Promise<Job> =>
    accepted(await database.write((tx) => commitImport(tx, database.engine, at, upload, actor))),
  abandon: command(abandonUpload),
  sweep: command(sweepUploads),
};
