import type { Job, Refusal, SentResult } from "@respool/contracts";
import { type AuditStamp, recordAction } from "../audit/record-action.ts";
import { copyOf, type Entry, newEntry } from "../delivery/entry.ts";
import { insertEntries } from "../delivery/queue-entries.ts";
import { deadlineAt, isOverdue } from "../expiry/lifetime.ts";
import { validateReplayAllowed } from "../failures/replay-rules.ts";
import { withEvent } from "../failures/timeline.ts";
import { groupBy } from "../group-by.ts";
import { advanceJob, startFilling, startJob, stopFilling } from "../jobs/job-life.ts";
import type { JobOf, ReplayPlan, WaitMs } from "../jobs/job-record.ts";
import { jobView } from "../jobs/read-jobs.ts";
import { msUntilNextStep, noteReplayed, replayAllowance } from "../jobs/replay-window.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import type { Tx } from "../tx.ts";
import type { SentScope } from "./sent-record.ts";
import { sentNote } from "./sent-record.ts";
import { copiesIn, type KeptCopy, nextStep, totalsOf, withCopies } from "./sent-rows.ts";

interface Sending extends AuditStamp {
  deliverStale: boolean;
  jobId: number | null;
  skippedAs: Omit<SentResult["skippedAs"], "not-found">;
}

/** Says how many went. The others are added to `skippedAs`. */
async function enqueue(
  tx: Tx,
  queue: QueueRecord,
  rows: readonly KeptCopy[],
  sending: Sending,
): Promise<number> {
  const { actor, now, deliverStale, jobId, skippedAs } = sending;
  const { output, freshnessMs } = queue.config;
  const isGone = queue.deleted || output?.type !== "source";
  const mark = await tx.newId();
  const entries: Entry[] = [];
  for (const row of rows) {
    const copy = copyOf(JSON.parse(row.entry));
    const isStale = !deliverStale && isOverdue(copy, freshnessMs, now);
    const skip = row.watched ? "watched" : isGone ? "queue-gone" : isStale ? "stale" : null;
    if (skip) {
      skippedAs[skip] = (skippedAs[skip] ?? 0) + 1;
      continue;
    }
    copy.mark = mark;
    copy.enteredAt = now;
    copy.deadlineAt = deadlineAt(copy, freshnessMs);
    copy.history = withEvent(copy.history, { at: now, type: "replayed", actor, queue: queue.name });
    const entry = newEntry(copy, queue, { jobId, fromCauseId: row.causeId });
    if (jobId !== null) entry.wasFailure = sentNote(row);
    entries.push(entry);
  }
  if (entries.length === 0) return 0;
  await tx.deleteRows("sent", entries);
  await insertEntries(tx, entries);
  tx.emitEach(queue, entries, { event: "replayed", from: "sent", by: actor }, now);
  return entries.length;
}

export async function sendAgain(
  tx: Tx,
  scope: SentScope,
  deliverStale: boolean,
  stamp: AuditStamp,
): Promise<SentResult | Refusal> {
  const refusal = validateReplayAllowed(await tx.workspaces.get(scope.workspaceId));
  if (refusal) return refusal;
  const { rows, step } = await nextStep(tx, scope);
  const sending = { ...stamp, deliverStale, jobId: null, skippedAs: step.skippedAs };
  for (const [queueId, own] of groupBy(rows, (row) => row.queueId)) {
    const queue = await tx.queues.get(queueId);
    const count = await enqueue(tx, queue, own, sending);
    if (count > 0)
      await recordAction(tx, scope.workspaceId, stamp, { action: "sent.replay", target: queue.name, count });
    step.done += count;
  }
  return step;
}

export async function startSendingAgain(
  tx: Tx,
  scope: SentScope,
  how: ReplayPlan,
  stamp: AuditStamp,
): Promise<Job | Refusal> {
  const workspace = await tx.workspaces.get(scope.workspaceId);
  const refusal = validateReplayAllowed(workspace);
  if (refusal) return refusal;
  const { total, lastMark: through } = await totalsOf(tx, scope);
  const job = await startJob(tx, stamp, {
    type: "sent-replay",
    on: workspace,
    total,
    // What it sends leaves a copy with a later mark, which it must not find again.
    plan: { through, ...how, sent: { ...scope, through } },
    audit: { action: "sent.replay", target: scope.queue ?? scope.source ?? "Sent copies" },
  });
  return jobView(tx, job);
}

/** Takes one queue after the other, as each has to earn its own window. */
export async function stepSendAgain(tx: Tx, job: JobOf<"sent-replay">, now: number): Promise<WaitMs> {
  const { progress, plan, actor } = job;
  const scope = plan.sent;
  const { paused } = (await tx.workspaces.get(job.workspaceId)).settings;
  progress.waitingFor = paused ? { what: "pause", queue: null } : undefined;
  if (progress.exhausted) await stopFilling(tx, job);
  if (paused || progress.exhausted) return null;

  const [queueId = 0, from] = progress.after ?? [];
  if (from === undefined) {
    await stopFilling(tx, job);
    const { next } = await copiesIn(tx, scope)
      .select(({ fn }) => fn.min<number | null>("queueId").as("next"))
      .where("queueId", ">", queueId)
      .executeTakeFirstOrThrow();
    if (next === null) await advanceJob(tx, job, { moved: 0, reachedEnd: true }, now);
    else progress.after = [next, 0];
    return 0;
  }
  const queue = await tx.queues.get(queueId);
  if ((queue.replayJobId ?? job.id) !== job.id) {
    progress.waitingFor = { what: "replay-running", queue: queue.name };
    return null;
  }
  const allowance = replayAllowance(job, queue);
  if (allowance === 0) return null;
  const waitMs = msUntilNextStep(job, now);
  if (waitMs > 0) return waitMs;

  const own = copiesIn(tx, { ...scope, from }).where("queueId", "=", queueId);
  const rows = withCopies(await own.selectAll().orderBy("mark").limit(allowance).execute());
  const skippedAs = { ...progress.skippedAs };
  const moved = await enqueue(tx, queue, rows, { actor, now, ...plan, jobId: job.id, skippedAs });
  if (moved < rows.length) progress.skippedAs = skippedAs;
  if (moved > 0) {
    startFilling(job, queue);
    noteReplayed(job, moved, now);
  }
  const last = rows[allowance - 1];
  progress.after = last ? [queueId, last.mark + 1] : [queueId];
  return advanceJob(tx, job, { moved, skipped: rows.length - moved, reachedEnd: false }, now);
}
