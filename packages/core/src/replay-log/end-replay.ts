import { ENTRY_STATE, STEP_ROWS } from "@respool/store";
import { type Entry, REPLAY_OFFSET } from "../delivery/entry.ts";
import { changeEntries, deleteEntries, EVERY_STATE, firstEntries } from "../delivery/queue-entries.ts";
import { deadlineAt } from "../expiry/lifetime.ts";
import type { JobOf } from "../jobs/job-record.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { releaseMessages } from "../spool/stored-messages.ts";
import type { Tx } from "../tx.ts";

export const HIDING_COLUMNS = ["state", "dueAt", "deadlineAt"] as const;

/** The entries that a replay has put into its queue, up to a message. */
export function replayedEntries(
  tx: Tx,
  queue: QueueRecord,
  jobId: number,
  throughId: number,
): Promise<Entry[]> {
  return tx.db
    .selectFrom("entries")
    .selectAll()
    .where("queueId", "=", queue.id)
    .where("state", "in", EVERY_STATE)
    .where("position", "<=", throughId + REPLAY_OFFSET)
    .where("jobId", "=", jobId)
    .execute();
}

export async function unhide(tx: Tx, queue: QueueRecord): Promise<number> {
  const hidden = await firstEntries(tx, queue.id, [ENTRY_STATE.hidden], STEP_ROWS);
  const show = (before: Entry): Entry => ({
    ...before,
    state: ENTRY_STATE.ready,
    deadlineAt: deadlineAt(before, queue.config.freshnessMs),
  });
  await changeEntries(
    tx,
    queue,
    hidden.map((before) => ({ before, after: show(before) })),
    HIDING_COLUMNS,
  );
  return hidden.length;
}

/** However its job ended: withdraws what is still unsettled, and begins to put back what was hidden. */
export async function finishLogReplay(
  tx: Tx,
  queue: QueueRecord,
  job: JobOf<"log-replay">,
  now: number,
): Promise<void> {
  queue.logReplay = {
    jobId: job.id,
    state: job.state === "done" ? "complete" : "failed",
    reason: job.reason,
  };
  queue.workspace.counts.logReplays -= 1;
  if (job.progress.unsettled > 0) {
    const withdrawn = await replayedEntries(tx, queue, job.id, job.plan.through);
    tx.emitEach(queue, withdrawn, { event: "removed", why: "withdrawn" }, now);
    await deleteEntries(tx, queue, withdrawn);
    job.progress.unsettled -= withdrawn.length;
    await releaseMessages(
      tx,
      queue.workspace,
      withdrawn.filter((entry) => !entry.borrowed),
    );
  }
  await unhide(tx, queue);
}
