import type { WatchHindrance } from "@respool/contracts";
import { type Progress, progressOver, type SentRow, STEP_ROWS, type Tables } from "@respool/store";
import type { SelectQueryBuilder } from "kysely";
import { recordPolicy } from "../audit/record-action.ts";
import { type Entry, isReplayed } from "../delivery/entry.ts";
import { reportBack } from "../delivery/leave-queue.ts";
import { groupBy } from "../group-by.ts";
import { jobOfEntry } from "../jobs/read-jobs.ts";
import { command, query } from "../operation.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { ownMessages, readHeads, releaseMessages } from "../spool/stored-messages.ts";
import { DAY_MS } from "../time.ts";
import type { Tx } from "../tx.ts";
import { countInJob, testOf } from "./send-progress.ts";
import { withCopies } from "./sent-rows.ts";
import { readSources } from "./source-record.ts";

// Another broker confirms that it has a message, and not that a consumer took it. So a test or a job hears
// of a message only when it comes back or its watch ends, and a copy stays for days after that.

const WHILE_WATCHED = Number.MAX_SAFE_INTEGER;
/** A live message that was forwarded leaves no copy. If it comes back within this, it is known as the same one. */
const SENT_REMEMBERED_MS = DAY_MS;

/** The messages that one of our queues has sent to one origin, and that are still watched. */
export interface WatchedOrigin {
  workspaceId: number;
  queueId: number;
  source: string;
  origin: string | null;
  lastMark: number;
  lastSentAt: number;
}

/** Ends the watch on the messages up to a mark, which a consumer has had since `from`. */
export interface WatchEnd {
  through: number;
  from: number;
}

/** Remembers entries that are leaving, and gives them back without the ties that would report them now. */
export async function watchSent(
  tx: Tx,
  queue: QueueRecord,
  entries: readonly Entry[],
  now: number,
): Promise<Entry[]> {
  const { output } = queue.config;
  if (entries.length === 0 || output?.type !== "source") return [...entries];
  const messageOf = await readHeads(tx, entries);
  const nextMark = await tx.sequence();
  const rows: SentRow[] = [];
  const kept = new Set<Entry>();
  for (const entry of entries) {
    const { deadLetter } = messageOf(entry).properties;
    const job = await jobOfEntry(tx, entry);
    // A live message is only passing through, and the replay log has its own copy.
    const isKept = job?.type !== "log-replay" && (isReplayed(entry) || deadLetter !== undefined);
    rows.push({
      id: entry.id,
      workspaceId: queue.workspace.id,
      queueId: queue.id,
      source: output.source,
      origin: output.queue ?? deadLetter?.origin ?? null,
      messageId: isKept ? entry.messageId : null,
      size: entry.size,
      mark: nextMark(),
      sentAt: now,
      jobId: entry.jobId,
      causeId: entry.fromCauseId,
      watched: isKept ? 1 : 0,
      watchedFrom: null,
      dueAt: isKept ? WHILE_WATCHED : now + SENT_REMEMBERED_MS,
      entry: JSON.stringify({ ...entry, wasFailure: null }),
    });
    await countInJob(tx, entry, { sent: 1, watching: isKept ? 1 : 0 });
    if (isKept) kept.add(entry);
    const test = await testOf(tx, entry);
    if (test?.state === "waiting") test.sentToSource = true;
  }
  await tx.sql.insertMany("sent", rows);
  // A queue can hold two copies of one message, and each needs a reference.
  const byMessage = [...groupBy([...kept], (entry) => entry.messageId).values()];
  for (let turn = 0; byMessage.some((same) => same[turn]); turn += 1)
    await ownMessages(
      tx,
      queue.workspace,
      byMessage.flatMap((same) => same[turn] ?? []),
    );
  return entries.map((entry) => (kept.has(entry) ? { ...entry, jobId: null, fromCauseId: null } : entry));
}

function watchedRows(tx: Tx): SelectQueryBuilder<Tables, "sent", object> {
  // Written out, or the partial index is not used.
  return tx.db.selectFrom("sent").where((eb) => eb("watched", "=", eb.lit(1)));
}

function watchedIn(tx: Tx, { queueId, source, origin }: WatchedOrigin): ReturnType<typeof watchedRows> {
  return watchedRows(tx)
    .where("queueId", "=", queueId)
    .where("source", "=", source)
    .where("origin", origin === null ? "is" : "=", origin);
}

function watchedOrigins(tx: Tx): Promise<WatchedOrigin[]> {
  const group = ["queueId", "source", "origin", "workspaceId"] as const;
  return watchedRows(tx)
    .select(group)
    .select((eb) => [eb.fn.max("mark").as("lastMark"), eb.fn.max("sentAt").as("lastSentAt")])
    .groupBy(group)
    .execute();
}

/** Tells the tests and jobs of these messages what they wait for. Null is only a return. */
async function noteHindrance(
  tx: Tx,
  watched: WatchedOrigin,
  hindrance: WatchHindrance | null,
): Promise<void> {
  for (const { jobId, causeId } of await watchedIn(tx, watched)
    .select(["jobId", "causeId"])
    .distinct()
    .execute()) {
    const job = await jobOfEntry(tx, { jobId });
    if (job) job.progress.hindrance = hindrance ? { what: hindrance, queue: watched.origin } : undefined;
    const test = jobId === null && causeId !== null ? (await tx.causes.find(causeId))?.test : null;
    if (test && (await watchedIn(tx, watched).select("id").where("id", "=", test.entryId).executeTakeFirst()))
      test.hindrance = hindrance ?? undefined;
  }
}

/** Counts them as delivered, and starts the days of their copies. */
async function endWatches(
  tx: Tx,
  watched: WatchedOrigin,
  { through, from }: WatchEnd,
  now: number,
): Promise<Progress> {
  const [source] = await readSources(tx, { workspaceId: watched.workspaceId, name: watched.source });
  if (source?.status.state !== "draining") return progressOver([]);
  const rows = await watchedIn(tx, watched)
    .select(["id", "entry", "jobId"])
    .where("mark", "<=", through)
    .limit(STEP_ROWS)
    .execute();
  const dueAt = now + Math.round(source.settings.keepSentDays * DAY_MS);
  await tx.sql.updateMany(
    "sent",
    ["watched", "watchedFrom", "dueAt"],
    rows.map(({ id }) => ({ id, watched: 0 as const, watchedFrom: from, dueAt })),
  );
  for (const row of rows) await countInJob(tx, row, { watching: -1 });
  await reportBack(
    tx,
    rows.map((row) => ({ entry: JSON.parse(row.entry), how: "delivered", error: null })),
    now,
  );
  tx.changes.jobs ||= rows.some(({ jobId }) => jobId !== null);
  tx.changed(watched.workspaceId, "sources");
  return progressOver(rows);
}

async function forgetSent(tx: Tx, now: number): Promise<Progress> {
  const due = await tx.db.selectFrom("sent").selectAll().where("dueAt", "<=", now).limit(STEP_ROWS).execute();
  await tx.deleteRows("sent", due);
  for (const [queueId, own] of groupBy(withCopies(due), (row) => row.queueId)) {
    const { workspace, name } = await tx.queues.get(queueId);
    await releaseMessages(tx, workspace, own);
    await recordPolicy(tx, workspace.id, now, { action: "sent.delete-old", target: name, count: own.length });
  }
  return progressOver(due);
}

export const watches = {
  origins: query(watchedOrigins),
  noteHindrance: command(noteHindrance),
  end: command(endWatches),
  forgetSent: command(forgetSent),
};
