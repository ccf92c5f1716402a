import { ENTRY_STATE, type EntryState, type SentRow, STEP_ROWS } from "@respool/store";
import { addToRecord } from "../audit/record-action.ts";
import type { Entry } from "../delivery/entry.ts";
import { takeEntries } from "../delivery/leave-queue.ts";
import type { Outcome } from "../delivery/outcome.ts";
import { changeEntries, WAITING } from "../delivery/queue-entries.ts";
import { causeFor, causeKey } from "../failures/fail-entries.ts";
import { takenBack } from "../failures/failed-messages.ts";
import { countFailure, type FailureRecord, rejoinCause } from "../failures/failure-record.ts";
import { groupBy } from "../group-by.ts";
import { publicId } from "../ids.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { sentRowIn } from "../sources/sent-record.ts";
import { DAY_MS } from "../time.ts";
import type { Tx } from "../tx.ts";
import { isHalted, isReplayJob, type JobRecord, type ReplayJob } from "./job-record.ts";
import { jobOfEntry } from "./read-jobs.ts";
import { isInDoubt } from "./replay-window.ts";

// G12. Taking back deletes entries, so it is never done where a job ends: that can be deep inside an operation
// that has read them. It is done after a settlement, before a claim, and as the job's own last steps.

type Returnable = Entry & { wasFailure: string };

function isReturnable(entry: Entry): entry is Returnable {
  return entry.wasFailure !== null;
}

async function entriesOfJob(tx: Tx, job: ReplayJob, states: readonly EntryState[]): Promise<Returnable[]> {
  const ofWorkspace = tx.db.selectFrom("queues").select("id").where("workspaceId", "=", job.workspaceId);
  const entries = await tx.db
    .selectFrom("entries")
    .selectAll()
    .where("queueId", "in", job.queueId === null ? ofWorkspace : [job.queueId])
    .where("state", "in", states)
    .where("position", "<", 0)
    .where("jobId", "=", job.id)
    .where("wasFailure", "is not", null)
    .limit(STEP_ROWS)
    .execute();
  return entries.filter(isReturnable);
}

/** It has not failed anew, so the cause's times, its test and the queue's total stay as they are. */
async function refile(tx: Tx, failure: FailureRecord, from: Entry, now: number): Promise<void> {
  // The queue of an ended session is forgotten once it has no failures.
  const queue = (await tx.queues.find(failure.queueId)) ?? (await tx.queues.get(from.queueId));
  failure.queueId = queue.id;
  countFailure(queue, failure, 1);
  if (failure.causeId !== null) {
    // A cause that stays empty is forgotten.
    const cause =
      (await tx.causes.find(failure.causeId)) ??
      (await causeFor(tx, queue, causeKey(failure.reason, failure.error), false));
    failure.causeId = cause.id;
    rejoinCause(cause, failure);
    cause.lastAt = Math.max(cause.lastAt, failure.failedAt);
    cause.sampleError ??= failure.error;
  }
  const causeId = failure.causeId === null ? null : publicId("cause", failure.causeId);
  tx.emit(queue, failure, { event: "taken-back", causeId }, now);
}

async function takeBack(tx: Tx, job: ReplayJob, entries: readonly Returnable[], now: number): Promise<void> {
  if (entries.length === 0) return;
  for (const [queueId, own] of groupBy(entries, (entry) => entry.queueId)) {
    const leavings = own.map((entry) => ({ entry, how: "removed" as const, error: null }));
    await takeEntries(tx, await tx.queues.get(queueId), leavings, now);
  }
  const failures: FailureRecord[] = [];
  const copies: SentRow[] = [];
  for (const entry of entries.toSorted((a, b) => a.position - b.position)) {
    const copy = sentRowIn(entry.wasFailure);
    if (copy) {
      copies.push({ ...copy, mark: await tx.newId() });
      tx.emit(await tx.queues.get(entry.queueId), entry, { event: "taken-back", causeId: null }, now);
      continue;
    }
    const failure = takenBack(entry, { workspaceId: job.workspaceId, mark: await tx.newId() }, now);
    await refile(tx, failure, entry, now);
    failures.push(failure);
  }
  await tx.sql.insertMany("failures", failures);
  await tx.sql.insertMany("sent", copies);
  job.progress.moved -= entries.length;
  job.progress.takenBack = (job.progress.takenBack ?? 0) + entries.length;
  await addToRecord(tx, job.auditId, -entries.length);
}

/** A step of a job that was stopped or cancelled. It has ended once none of its messages waits in a queue. */
export async function stepTakeBack(tx: Tx, job: JobRecord, now: number): Promise<void> {
  if (!isHalted(job) || job.endedAt !== null) return;
  const waiting = await entriesOfJob(tx, job, WAITING);
  await takeBack(tx, job, waiting, now);
  if (waiting.length < STEP_ROWS || job.progress.unsettled === 0) job.endedAt = now;
}

/** Takes back those whose job was stopped or cancelled, and gives the others. */
export async function withoutHalted(tx: Tx, entries: Entry[], now: number): Promise<Entry[]> {
  if (!entries.some(isReturnable)) return entries;
  const gone = new Set<Entry>();
  for (const [jobId, own] of groupBy(entries.filter(isReturnable), (entry) => entry.jobId)) {
    const job = await jobOfEntry(tx, { jobId });
    if (!job || !isHalted(job)) continue;
    const waiting = own.filter(({ state }) => state !== ENTRY_STATE.inFlight);
    await takeBack(tx, job, waiting, now);
    for (const entry of waiting) gone.add(entry);
  }
  return entries.filter((entry) => !gone.has(entry));
}

async function moveUnsent(
  tx: Tx,
  job: ReplayJob,
  from: EntryState,
  to: Pick<Entry, "state" | "dueAt">,
): Promise<number> {
  const unsent = (await entriesOfJob(tx, job, [from])).filter(({ attempts }) => attempts === 0);
  for (const [queueId, own] of groupBy(unsent, (entry) => entry.queueId)) {
    const changes = own.map((before) => ({ before, after: { ...before, ...to } }));
    await changeEntries(tx, await tx.queues.get(queueId), changes, ["state", "dueAt"]);
  }
  return unsent.length;
}

/**
 * Consumers that have broken down would try the whole window before the first message is out of attempts. So while a
 * job is in doubt, those that they have not tried are put off. An output has its own way: it goes down.
 */
export async function holdWhileInDoubt(tx: Tx, job: ReplayJob, now: number): Promise<void> {
  const { progress } = job;
  if (progress.window && progress.unsettled <= (progress.putOff ?? 0)) progress.window.badInARow = 0;
  if (isInDoubt(job)) {
    const later = { state: ENTRY_STATE.retrying, dueAt: now + DAY_MS };
    progress.putOff ??= await moveUnsent(tx, job, ENTRY_STATE.ready, later);
  } else if (progress.putOff !== undefined) {
    await moveUnsent(tx, job, ENTRY_STATE.retrying, { state: ENTRY_STATE.ready, dueAt: null });
    progress.putOff = undefined;
  }
}

/** Call it once the entries of these attempts have left their queue or been changed. */
export async function brakeAfter(
  tx: Tx,
  queue: QueueRecord,
  attempts: readonly { entry: Entry; outcome: Outcome }[],
  staying: readonly { after: Entry }[],
  now: number,
): Promise<void> {
  if (!attempts.some(({ entry }) => isReturnable(entry))) return;
  await withoutHalted(
    tx,
    staying.map(({ after }) => after),
    now,
  );
  const replayed = attempts.filter(({ entry }) => isReturnable(entry));
  for (const [jobId, own] of groupBy(replayed, ({ entry }) => entry.jobId)) {
    const job = await jobOfEntry(tx, { jobId });
    if (!job || !isReplayJob(job)) continue;
    await stepTakeBack(tx, job, now);
    const { window } = job.progress;
    if (job.state !== "running" || !window || queue.config.output) continue;
    const bad = own.filter(({ entry, outcome }) => outcome.kind === "transient" && entry.attempts === 0);
    const isWorking = own.some(({ outcome }) => outcome.kind === "delivered");
    window.badInARow = isWorking ? 0 : window.badInARow + bad.length;
    await holdWhileInDoubt(tx, job, now);
  }
}
