import { IDLE, type Progress, STEP_ROWS } from "@respool/store";
import type { AuditedAction, AuditStamp } from "../audit/record-action.ts";
import { advanceJob, startJob } from "../jobs/job-life.ts";
import type { JobOf, JobRecord, WaitMs } from "../jobs/job-record.ts";
import type { Tx } from "../tx.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";
import { failLogReplay, hasYetToRead, keepBorrowed, runningLogReplays } from "./log-replay-job.ts";
import type { Logged } from "./log-rows.ts";
import { positionIn, readLog } from "./log-rows.ts";
import { logExcessBytes } from "./log-rules.ts";

/** Removes the log's first messages. Queues keep their own copies. */
async function removeOldest(
  tx: Tx,
  workspace: WorkspaceRecord,
  oldest: readonly Logged[],
  now: number,
): Promise<void> {
  const lastId = oldest.at(-1)?.id;
  if (lastId === undefined) return;
  for (const { job, queue } of await runningLogReplays(tx, workspace)) {
    if (hasYetToRead(job, lastId))
      await failLogReplay(tx, queue, "A trim removed messages that were still to be replayed.", now);
    else await keepBorrowed(tx, queue, lastId);
  }
  const ids = tx.sql.oneOf(oldest.map(({ id }) => id));
  await tx.db.deleteFrom("log").where("id", "in", ids).execute();
  // Read first, as `returning` hands its rows over one by one, at more than the cost of the delete.
  const gone = await tx.db
    .selectFrom("messages")
    .select("size")
    .where("id", "in", ids)
    .where("refs", "=", 0)
    .execute();
  if (gone.length > 0)
    await tx.db.deleteFrom("messages").where("id", "in", ids).where("refs", "=", 0).execute();
  if (gone.length < oldest.length)
    await tx.db.updateTable("messages").set({ logged: 0 }).where("id", "in", ids).execute();

  for (const { id, publishedAt } of oldest)
    tx.emit(workspace, { messageId: id, publishedAt }, { event: "trimmed" }, now);
  const { counts } = workspace;
  counts.logMessages -= oldest.length;
  counts.trimmed += oldest.length;
  for (const { size } of oldest) counts.logBytes -= size;
  for (const { size } of gone) {
    counts.bytes -= size;
    counts.logOnlyBytes -= size;
  }
}

/** Does a bounded part of it. A sweep does the rest. */
export async function keepWithinQuota(tx: Tx, workspace: WorkspaceRecord, now: number): Promise<Progress> {
  let done = 0;
  for (let rows = 0; logExcessBytes(workspace) > 0; ) {
    if (rows >= 2 * STEP_ROWS) return { done, more: true };
    const { logMessages, logBytes } = workspace.counts;
    let excessBytes = logExcessBytes(workspace);
    // Reads about as many as have to go, which in a full log is about as many as have just come.
    const limit = Math.min(Math.ceil((excessBytes * logMessages) / logBytes), STEP_ROWS);
    const going = (await readLog(tx, workspace.id, { limit })).filter(({ size }) => {
      excessBytes -= size;
      return excessBytes + size > 0;
    });
    await removeOldest(tx, workspace, going, now);
    done += going.length;
    // A read costs as much as several rows do.
    rows += Math.max(going.length, 20);
  }
  return { done, more: false };
}

/** Trims the logs that are over their quota, or hold room that their workspace needs. */
export async function keepAllWithinQuota(tx: Tx, now: number): Promise<Progress> {
  const rows = await tx.db.selectFrom("workspaces").selectAll().where("logMessages", ">", 0).execute();
  for (const workspace of await tx.workspaces.adoptAll(rows)) {
    const { done } = await keepWithinQuota(tx, workspace, now);
    if (done > 0) return { done, more: true };
  }
  return IDLE;
}

export async function measureTrim(
  tx: Tx,
  workspace: WorkspaceRecord,
  throughId: number,
): Promise<{ messages: number; bytes: number }> {
  const start = await positionIn(tx, workspace, { afterId: 0 });
  const end = await positionIn(tx, workspace, { afterId: throughId });
  return { messages: end.messagesBefore - start.messagesBefore, bytes: end.bytesBefore - start.bytesBefore };
}

export async function stepTrim(tx: Tx, job: JobOf<"trim">, now: number): Promise<WaitMs> {
  const oldest = await readLog(tx, job.workspaceId, { throughId: job.plan.through, limit: STEP_ROWS });
  await removeOldest(tx, await tx.workspaces.get(job.workspaceId), oldest, now);
  return advanceJob(tx, job, { moved: oldest.length, reachedEnd: oldest.length < STEP_ROWS }, now);
}

export async function startTrim(
  tx: Tx,
  workspace: WorkspaceRecord,
  { through, action }: { through: number; action: AuditedAction["action"] },
  stamp: AuditStamp,
): Promise<JobRecord> {
  const { messages: total } = await measureTrim(tx, workspace, through);
  const job = await startJob(tx, stamp, {
    type: "trim",
    on: workspace,
    total,
    plan: { through },
    audit: { action, target: "Replay log" },
  });
  await stepTrim(tx, job, stamp.now);
  return job;
}
