import { type Progress, progressOver, STEP_ROWS } from "@respool/store";
import { recordPolicy } from "../audit/record.ts";
import type { JobRecord } from "../jobs/job-record.ts";
import { runningJobs } from "../jobs/read-jobs.ts";
import { overflowNeedBytes, overflowRoomBytes } from "../overflow/overflow-room.ts";
import { asFailure } from "../overflow/overflow-rules.ts";
import type { OverflowRecord } from "../overflow/overflow-store.ts";
import { setAside } from "../overflow/set-aside.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import type { Tx } from "../tx.ts";
import { keptMs } from "./deletion.ts";
import { failingQueues } from "./due-failures.ts";
import type { Reach } from "./failure-filter.ts";
import { type FailureRecord, failureTextBytes } from "./failure-record.ts";
import { mayMatch } from "./search-filter.ts";
import { deleteFailures, takeFailures } from "./take-failures.ts";

type IsFree = (failure: FailureRecord) => boolean;

/** A search's job covers whatever may match, as its text cannot be told without reading the message. */
function covers(job: JobRecord, failure: FailureRecord, queue: QueueRecord): boolean {
  if (failure.mark > job.plan.through || failure.workspaceId !== job.workspaceId) return false;
  const isWithin = ({ includeOverflow }: Reach): boolean => includeOverflow || !failure.inOverflow;
  switch (job.type) {
    case "search-replay":
    case "search-discard":
      return isWithin(job.plan.search.filter) && mayMatch(job.plan.search.filter, failure, queue.name);
    case "cause-replay":
    case "discard":
      return isWithin(job.plan) && job.causeId === failure.causeId;
    default:
      return job.type === "bring-back" && job.causeId === failure.causeId;
  }
}

async function deleteOld(tx: Tx, queue: QueueRecord, isFree: IsFree, now: number): Promise<number> {
  const oldestIn = (table: "failures" | "overflow") =>
    tx.db
      .selectFrom(table)
      .selectAll()
      .where("queueId", "=", queue.id)
      .where("keptFrom", "<=", now - keptMs(queue))
      .orderBy("keptFrom")
      .limit(STEP_ROWS);
  const inQueue = await oldestIn("failures").$castTo<FailureRecord>().execute();
  const inOverflow = await oldestIn("overflow").$castTo<OverflowRecord>().execute();
  const old = [...inOverflow.map(asFailure), ...inQueue].filter(isFree).slice(0, STEP_ROWS);
  await deleteFailures(tx, queue.workspace, old, { event: "removed", why: "retention" }, now);
  await recordPolicy(tx, queue.workspace.id, now, {
    action: "failures.delete-old",
    target: queue.name,
    count: old.length,
  });
  return old.length;
}

/** What Overflow does not take stays where it is: only its age ends a failure. */
async function moveExcess(tx: Tx, queue: QueueRecord, isFree: IsFree, now: number): Promise<number> {
  const { workspace } = queue;
  let roomBytes = overflowRoomBytes(workspace);
  const excess = queue.counts.failed - queue.config.failureRetention.maxMessages;
  if (excess <= 0 || roomBytes <= 0 || !workspace.settings.overflow.enabled) return 0;
  const oldest = await tx.db
    .selectFrom("failures")
    .selectAll()
    .where("queueId", "=", queue.id)
    .orderBy("messageId")
    .limit(Math.min(excess, STEP_ROWS))
    .execute();
  const going = oldest.filter(isFree).filter((failure) => {
    roomBytes -= overflowNeedBytes(failure.size + failureTextBytes(failure));
    return roomBytes >= 0;
  });
  await takeFailures(tx, going);
  await setAside(tx, going, "failure-retention", now);
  await recordPolicy(tx, workspace.id, now, {
    action: "failures.overflow",
    target: queue.name,
    count: going.length,
  });
  return going.length;
}

export async function retainFailures(tx: Tx, now: number): Promise<Progress> {
  await tx.flush();
  const failing = await failingQueues(tx, null);
  const jobs = failing.length === 0 ? [] : await runningJobs(tx);
  let touched = 0;
  for (const { queue, firstDeletionAt } of failing) {
    const isFree: IsFree = (failure) => !jobs.some((job) => covers(job, failure, queue));
    const deleted = firstDeletionAt <= now ? await deleteOld(tx, queue, isFree, now) : 0;
    touched += deleted || (await moveExcess(tx, queue, isFree, now));
    if (touched >= STEP_ROWS) break;
  }
  return { done: touched, more: touched > 0 };
}

export async function forgetEmptyCauses(tx: Tx, lastFailedBefore: number): Promise<Progress> {
  await tx.flush();
  const empty = await tx.db
    .selectFrom("causes")
    .select("id")
    .where("count", "=", 0)
    .where("overflow", "=", 0)
    .where("lastAt", "<=", lastFailedBefore)
    // A cause that was emptied a moment ago must still show its result, however old its failures were.
    .where((eb) =>
      eb.not(eb.exists(eb.selectFrom("jobs").select("jobs.id").whereRef("jobs.id", "=", "causes.jobId"))),
    )
    .limit(STEP_ROWS)
    .execute();
  await tx.deleteRows("causes", empty);
  return progressOver(empty);
}
