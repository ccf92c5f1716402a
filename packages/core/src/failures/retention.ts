import { OVERFLOW_WHYS } from "@respool/contracts";
import { IDLE, type Progress, progressOver, STEP_ROWS } from "@respool/store";
import { recordPolicy } from "../audit/record-action.ts";
import type { JobRecord } from "../jobs/job-record.ts";
import { runningJobs } from "../jobs/read-jobs.ts";
import { command } from "../operation.ts";
import { OVERFLOW, overflowIn } from "../overflow/overflow-lot.ts";
import { overflowNeedBytes, overflowRoomBytes } from "../overflow/overflow-record.ts";
import { setAside } from "../overflow/set-aside.ts";
import { deleteOld } from "../parked/parking-lot.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { DAY_MS } from "../time.ts";
import type { Tx } from "../tx.ts";
import { failingQueues, keptMs } from "./deletion.ts";
import { FAILED_MESSAGES } from "./failed-messages.ts";
import { type FailureRecord, failureTextBytes, type Reach } from "./failure-record.ts";
import { readFailures } from "./read-failures.ts";
import { mayMatch } from "./search.ts";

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

async function deleteOldFailures(tx: Tx, queue: QueueRecord, isFree: IsFree, now: number): Promise<number> {
  const oldest = await readFailures({ includeOverflow: true }, (table) =>
    tx.db
      .selectFrom(table)
      .selectAll()
      .where("queueId", "=", queue.id)
      .where("keptFrom", "<=", now - keptMs(queue))
      .orderBy("keptFrom")
      .limit(STEP_ROWS),
  );
  const old = oldest.filter(isFree).slice(0, STEP_ROWS);
  return deleteOld(tx, FAILED_MESSAGES, old, queue.name, { workspaceId: queue.workspace.id, now });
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
  await FAILED_MESSAGES.take(tx, going);
  await setAside(tx, going, "failure-retention", now);
  await recordPolicy(tx, workspace.id, now, {
    action: "failures.overflow",
    target: queue.name,
    count: going.length,
  });
  return going.length;
}

/** Deletes failures past their queue's days wherever they lie, and moves those past its count to Overflow. */
async function retainFailures(tx: Tx, now: number): Promise<Progress> {
  await tx.flush();
  const failing = await failingQueues(tx, null);
  const jobs = failing.length === 0 ? [] : await runningJobs(tx);
  let touched = 0;
  for (const { queue, firstDeletionAt } of failing) {
    const isFree: IsFree = (failure) => !jobs.some((job) => covers(job, failure, queue));
    const deleted = firstDeletionAt <= now ? await deleteOldFailures(tx, queue, isFree, now) : 0;
    touched += deleted || (await moveExcess(tx, queue, isFree, now));
    if (touched >= STEP_ROWS) break;
  }
  return { done: touched, more: touched > 0 };
}

/** Deletes what is past its workspace's days. A failure has its queue's instead. */
async function retainOverflow(tx: Tx, now: number): Promise<Progress> {
  const rows = await tx.db.selectFrom("workspaces").selectAll().where("overflow", ">", 0).execute();
  for (const { id: workspaceId, settings } of await tx.workspaces.adoptAll(rows)) {
    const cutOff = now - settings.overflow.days * DAY_MS;
    for (const why of OVERFLOW_WHYS) {
      if (why === "failure-retention") continue;
      const first = overflowIn(tx, { workspaceId, queueId: null, why }).selectAll().orderBy("mark");
      if (((await first.limit(1).executeTakeFirst())?.at ?? Infinity) > cutOff) continue;
      const old = (await first.limit(STEP_ROWS).execute()).filter(({ at }) => at <= cutOff);
      return { done: await deleteOld(tx, OVERFLOW, old, "Overflow", { workspaceId, now }), more: true };
    }
  }
  return IDLE;
}

async function forgetEmptyCauses(tx: Tx, lastFailedBefore: number): Promise<Progress> {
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

export const retention = {
  failures: command(retainFailures),
  overflow: command(retainOverflow),
  forgetEmptyCauses: command(forgetEmptyCauses),
};
