import { ENTRY_STATE } from "@respool/store";
import { groupBy } from "../group-by.ts";
import { endJobIfDue } from "../jobs/job-life.ts";
import { isReplayJob, type SettlingJob } from "../jobs/job-record.ts";
import { jobOfEntry } from "../jobs/read-jobs.ts";
import { widen } from "../jobs/replay-window.ts";
import { LATENCY_WRAP_MS, type QueueRecord } from "../queues/queue-record.ts";
import { ownMessages, releaseMessages } from "../spool/stored-messages.ts";
import type { Tx } from "../tx.ts";
import { type Entry, isReplayed } from "./entry.ts";
import { deleteEntries, entriesOfMessages } from "./queue-entries.ts";

export interface Leaving {
  entry: Entry;
  /** `removed` is neither delivered nor failed: dropped, purged or set aside. */
  how: "delivered" | "failed" | "removed";
  /** For the card of a cause whose test message this is. */
  error: string | null;
}

async function reportToJob(
  tx: Tx,
  job: SettlingJob,
  leavings: readonly Leaving[],
  now: number,
): Promise<void> {
  const delivered = leavings.filter(({ how }) => how === "delivered");
  job.progress.unsettled -= leavings.length;
  job.progress.delivered += delivered.length;
  job.progress.failedAgain += leavings.filter(({ how }) => how === "failed").length;
  if (isReplayJob(job)) {
    for (const [queueId, own] of groupBy(delivered, ({ entry }) => entry.queueId)) {
      const queue = await tx.queues.find(queueId);
      const waitsMs = own.map(({ entry }) => Math.max(now - entry.enteredAt, 0));
      if (queue) widen(job, queue, waitsMs);
    }
  }
  await endJobIfDue(tx, job, now);
}

/** A log replay's copy that was delivered, or has become a failure, stands for the hidden one too. */
async function dropHiddenTwins(tx: Tx, replayed: readonly Leaving[], now: number): Promise<void> {
  const queue = replayed[0] && (await tx.queues.get(replayed[0].entry.queueId));
  if (!queue || queue.counts.hidden === 0) return;
  const settled = new Map(
    replayed.filter(({ how }) => how !== "removed").map((one) => [one.entry.messageId, one]),
  );
  const twins = await entriesOfMessages(tx, queue.id, [ENTRY_STATE.hidden], [...settled.keys()]);
  const leavings = twins.flatMap((entry) => {
    const like = settled.get(entry.messageId);
    return like ? { ...like, entry } : [];
  });
  await takeEntries(tx, queue, leavings, now);
  await releaseMessages(tx, queue.workspace, twins);
}

/** Tells the job or test that replayed an entry what became of it. */
export async function reportBack(tx: Tx, leavings: readonly Leaving[], now: number): Promise<void> {
  for (const [jobId, own] of groupBy(leavings, ({ entry }) => entry.jobId)) {
    const job = await jobOfEntry(tx, { jobId });
    if (job?.type === "log-replay") await dropHiddenTwins(tx, own, now);
    if (job) await reportToJob(tx, job, own, now);
    if (jobId !== null) continue;
    for (const { entry, how, error } of own) {
      const cause = entry.fromCauseId === null ? null : await tx.causes.find(entry.fromCauseId);
      if (cause?.test?.entryId !== entry.id || cause.test.state !== "waiting") continue;
      cause.test = {
        ...cause.test,
        state: how === "delivered" ? "delivered" : "failed-again",
        error,
        endedAt: now,
      };
    }
  }
}

async function remove(tx: Tx, queue: QueueRecord, leavings: readonly Leaving[], now: number): Promise<void> {
  await deleteEntries(
    tx,
    queue,
    leavings.map(({ entry }) => entry),
  );
  await reportBack(
    tx,
    leavings.filter(({ entry }) => isReplayed(entry)),
    now,
  );
}

/** Takes entries out of their queue. The caller gives each a new place, as their messages are kept. */
export async function takeEntries(
  tx: Tx,
  queue: QueueRecord,
  leavings: readonly Leaving[],
  now: number,
): Promise<void> {
  await ownMessages(
    tx,
    queue.workspace,
    leavings.map(({ entry }) => entry).filter((entry) => entry.borrowed),
  );
  await remove(tx, queue, leavings, now);
}

/** Takes entries out of their queue for good. */
export async function endEntries(
  tx: Tx,
  queue: QueueRecord,
  entries: readonly Entry[],
  end: Omit<Leaving, "entry">,
  now: number,
): Promise<void> {
  if (entries.length === 0) return;
  await remove(
    tx,
    queue,
    entries.map((entry) => ({ entry, how: end.how, error: end.error })),
    now,
  );
  await releaseMessages(
    tx,
    queue.workspace,
    entries.filter((entry) => !entry.borrowed),
  );
  if (end.how !== "delivered") return;
  const waitedMs = entries.reduce((sum, { enteredAt }) => sum + Math.max(now - enteredAt, 0), 0);
  queue.counts.delivered += entries.length;
  queue.counts.latencyMs = (queue.counts.latencyMs + waitedMs) % LATENCY_WRAP_MS;
}
