import { Refusal } from "@respool/contracts";
import { newCopy, newEntry } from "../delivery/entry.ts";
import { insertEntries } from "../delivery/queue-entries.ts";
import { advanceJob, endJob } from "../jobs/job-life.ts";
import { type JobOf, MOST_UNSETTLED, type WaitMs, waitsForSettling } from "../jobs/job-record.ts";
import { runningJobs } from "../jobs/read-jobs.ts";
import { isReplayingLog, type QueueRecord } from "../queues/queue-record.ts";
import { subscriptionsOfOne } from "../queues/subscriptions.ts";
import { ownMessages } from "../spool/stored-messages.ts";
import type { Tx } from "../tx.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";
import { replayedEntries } from "./end-replay.ts";
import { clearForReplay } from "./hidden-entries.ts";
import { type Logged, readLog } from "./log-rows.ts";
import { isStaleFor, replaySelector } from "./log-rules.ts";

export function lastReadId({ progress, plan }: JobOf<"log-replay">): number {
  return progress.after?.[0] ?? plan.afterId;
}

/** Whether a trim up to the logged message `id` takes some that the replay has not read yet. */
export function hasYetToRead(job: JobOf<"log-replay">, id: number): boolean {
  return !job.progress.exhausted && id > lastReadId(job);
}

export async function runningLogReplays(
  tx: Tx,
  workspace: WorkspaceRecord,
): Promise<{ job: JobOf<"log-replay">; queue: QueueRecord }[]> {
  const replays: { job: JobOf<"log-replay">; queue: QueueRecord }[] = [];
  for (const job of workspace.counts.logReplays === 0 ? [] : await runningJobs(tx)) {
    if (job.type !== "log-replay" || job.workspaceId !== workspace.id) continue;
    replays.push({ job, queue: await tx.queues.get(job.queueId) });
  }
  return replays;
}

/** Before a trim: what a replay has fed from the part that goes must outlive it. */
export async function keepBorrowed(tx: Tx, queue: QueueRecord, throughId: number): Promise<void> {
  const borrowed = (await replayedEntries(tx, queue, queue.replayJobId ?? 0, throughId)).filter(
    (entry) => entry.borrowed,
  );
  await ownMessages(tx, queue.workspace, borrowed);
  await tx.sql.updateMany(
    "entries",
    ["borrowed"],
    borrowed.map(({ id }) => ({ id, borrowed: 0 })),
  );
}

export async function failLogReplay(tx: Tx, queue: QueueRecord, reason: string, now: number): Promise<void> {
  if (!queue.logReplay || !isReplayingLog(queue)) return;
  await endJob(tx, await tx.jobs.get(queue.logReplay.jobId), { state: "stopped", reason }, now);
}

async function feed(
  tx: Tx,
  job: JobOf<"log-replay">,
  queue: QueueRecord,
  selects: (logged: Logged) => boolean,
  now: number,
): Promise<void> {
  const { plan, progress } = job;
  const limit = MOST_UNSETTLED - progress.unsettled;
  const rows = await readLog(tx, job.workspaceId, {
    afterId: lastReadId(job),
    throughId: plan.through,
    limit,
  });
  const selected = rows.filter(selects);
  const going = plan.deliverStale ? selected : selected.filter((logged) => !isStaleFor(queue, logged, now));

  const nextId = await tx.sequence();
  const entries = going.map((logged) => {
    const entry = newEntry(newCopy(nextId(), logged, queue, now), queue, {
      jobId: job.id,
      fromCauseId: null,
    });
    // A new generation, or a receiver would answer from its cache of the first delivery.
    entry.generation = job.id;
    entry.borrowed = 1;
    return entry;
  });
  await insertEntries(tx, entries);
  tx.emitEach(queue, entries, { event: "replayed", from: "replay-log", by: job.actor }, now);
  queue.counts.fromLog += entries.length;
  progress.after = [rows.at(-1)?.id ?? lastReadId(job)];
  progress.unsettled += entries.length;
  progress.total -= rows.length - selected.length;
  const step = {
    moved: going.length,
    skipped: selected.length - going.length,
    reachedEnd: rows.length < limit,
  };
  await advanceJob(tx, job, step, now);
}

export async function stepLogReplay(tx: Tx, job: JobOf<"log-replay">, now: number): Promise<WaitMs> {
  const queue = await tx.queues.get(job.queueId);
  const { plan, progress } = job;
  if (queue.workspace.settings.paused || waitsForSettling(job)) return null;
  const selects = replaySelector(queue, await subscriptionsOfOne(tx, queue.id));
  const enter = (state: "active" | "pending-complete"): void => {
    if (job.state === "running") queue.logReplay = { jobId: job.id, state, reason: null };
  };
  if (queue.logReplay?.state === "initializing") {
    const takes = (logged: Logged): boolean => logged.id > plan.afterId && selects(logged);
    const cleared = await clearForReplay(tx, queue, { mark: plan.through, takes }, now);
    if (cleared instanceof Refusal) await failLogReplay(tx, queue, cleared.message, now);
    if (cleared instanceof Refusal || cleared.more) return 0;
  }
  await feed(tx, job, queue, selects, now);
  enter(progress.exhausted ? "pending-complete" : "active");
  return 0;
}

/** Refills the window in the commit that made room in it, which spares the replay commits of its own. */
export async function refillReplay(tx: Tx, queue: QueueRecord, now: number): Promise<void> {
  const job = queue.logReplay?.state === "active" ? await tx.jobs.get(queue.logReplay.jobId) : null;
  if (job?.type === "log-replay") await stepLogReplay(tx, job, now);
}
