import { type Job, type Page, type PageQuery, Refusal } from "@respool/contracts";
import { type Progress, progressOver, STEP_ROWS } from "@respool/store";
import { type AuditStamp, recordAction } from "../audit/record-action.ts";
import { stepBringBack, stepDiscard, stepReplay } from "../failures/cause-jobs.ts";
import { stepDiscardMatches, stepReplayMatches } from "../failures/matches-job.ts";
import { readCursor, storedId, toPage } from "../ids.ts";
import { stepImport } from "../import/import-job.ts";
import { type At, command, query } from "../operation.ts";
import { stepOverflowDiscard, stepResubmit } from "../overflow/overflow-jobs.ts";
import { accepted, notFound } from "../refusal.ts";
import { stepLogReplay } from "../replay-log/log-replay-job.ts";
import { stepTrim } from "../replay-log/trim.ts";
import { stepSendAgain } from "../sources/send-again.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { stepApplyExpiry } from "./apply-expiry.ts";
import { holdWhileInDoubt, stepTakeBack } from "./brakes.ts";
import { endJob, endJobIfDue } from "./job-life.ts";
import {
  isReplayJob,
  type JobOf,
  type JobRecord,
  type JobType,
  jobRecord,
  type WaitMs,
} from "./job-record.ts";
import { stepPurge } from "./purge.ts";
import { jobView, unendedJobs } from "./read-jobs.ts";

interface JobKind<Type extends JobType> {
  /** Does a bounded part of a running job, and records it in the job. */
  step(tx: Tx, job: JobOf<Type>, now: number): Promise<WaitMs>;
  mayCancel(tx: Tx, job: JobOf<Type>): Promise<true | Refusal>;
}

const always = async (): Promise<true> => true;

function removesDeleted(code: Refusal["code"], what: string): Refusal {
  return new Refusal(code, `This job removes the messages of a deleted ${what}, and cannot be cancelled.`);
}

const KINDS: { [Type in JobType]: JobKind<Type> } = {
  "cause-replay": { step: stepReplay, mayCancel: always },
  "search-replay": { step: stepReplayMatches, mayCancel: always },
  "sent-replay": { step: stepSendAgain, mayCancel: always },
  "log-replay": { step: stepLogReplay, mayCancel: always },
  resubmit: { step: stepResubmit, mayCancel: always },
  discard: { step: stepDiscard, mayCancel: always },
  "search-discard": { step: stepDiscardMatches, mayCancel: always },
  "overflow-discard": { step: stepOverflowDiscard, mayCancel: always },
  "bring-back": { step: stepBringBack, mayCancel: always },
  "apply-expiry": { step: stepApplyExpiry, mayCancel: always },
  purge: {
    step: stepPurge,
    mayCancel: async (tx, { queueId }) =>
      (await tx.queues.get(queueId)).deleted ? removesDeleted("queue-gone", "queue") : true,
  },
  trim: {
    step: stepTrim,
    mayCancel: async (tx, { workspaceId }) =>
      (await tx.workspaces.get(workspaceId)).replayLog ? true : removesDeleted("no-replay-log", "replay log"),
  },
  import: {
    step: stepImport,
    mayCancel: async () =>
      new Refusal(
        "already-imported",
        "An import is whole or not at all, and cannot be cancelled. Discard its failures instead.",
      ),
  },
};

function kindOfJob<Type extends JobType>({ type }: { type: Type }): JobKind<Type> {
  return KINDS[type];
}

async function stepJob(tx: Tx, job: JobRecord, now: number): Promise<WaitMs> {
  await endJobIfDue(tx, job, now);
  await stepTakeBack(tx, job, now);
  if (job.state !== "running") return job.endedAt === null ? 0 : null;
  if (isReplayJob(job)) await holdWhileInDoubt(tx, job, now);
  return kindOfJob(job).step(tx, job, now);
}

export async function cancelJob(tx: Tx, job: JobRecord, stamp: AuditStamp): Promise<Job | Refusal> {
  if (job.state !== "running") return new Refusal("job-ended", `The job is ${job.state} already.`);
  const allowed = await kindOfJob(job).mayCancel(tx, job);
  if (allowed !== true) return allowed;
  await endJob(tx, job, { state: "cancelled", reason: `Cancelled by ${stamp.actor}.` }, stamp.now);
  await stepTakeBack(tx, job, stamp.now);
  const view = await jobView(tx, job);
  const place = job.type === "trim" ? "Replay log" : "overflow" in job.plan ? "Overflow" : "Failed messages";
  const target = `${view.queue ?? place}: ${view.type} ${view.id}`;
  await recordAction(tx, job.workspaceId, stamp, { action: "job.cancel", target, count: null });
  return view;
}

async function findJob(tx: Tx, workspaceId: number, id: string): Promise<JobRecord | Refusal> {
  const job = await tx.jobs.find(storedId("job", id));
  return job?.workspaceId === workspaceId ? job : notFound("job", id);
}

export const jobs = {
  /** Newest first. */
  list: query(async (tx, { workspaceId }: At, { cursor, limit }: PageQuery): Promise<Page<Job>> => {
    const rows = await tx.db
      .selectFrom("jobs")
      .selectAll()
      .where("workspaceId", "=", workspaceId)
      .where("id", "<", readCursor(cursor, 1)?.[0] ?? Number.MAX_SAFE_INTEGER)
      .orderBy("id", "desc")
      .limit(limit + 1)
      .execute();
    const page = toPage(rows, limit, ({ id }) => [id], jobRecord);
    const items: Job[] = [];
    for (const job of page.items) items.push(await jobView(tx, job));
    return { ...page, items };
  }),

  get: query(async (tx, { workspaceId }: At, id: string) =>
    jobView(tx, accepted(await findJob(tx, workspaceId, id))),
  ),

  cancel: command(async (tx, { workspaceId, now }: At, id: string, actor: string) => {
    const job = await findJob(tx, workspaceId, id);
    return job instanceof Refusal ? job : cancelJob(tx, job, { actor, now });
  }),
};

export const jobSteps = {
  /** Of the jobs that have steps left, in every workspace. */
  unendedIds: query(async (tx) => (await unendedJobs(tx)).map(({ id }) => id)),

  /** A step is recorded in its own transaction: so any process may run any job, and a crash repeats nothing. */
  async step(database: CoreDatabase, id: number, now: number): Promise<{ moved: number; waitMs: WaitMs }> {
    const step = await database.write(async (tx) => {
      const job = await tx.jobs.get(id);
      const before = job.progress.moved;
      const waitMs = await stepJob(tx, job, now);
      return { moved: Math.abs(job.progress.moved - before), waitMs };
    });
    if (step.moved >= STEP_ROWS) await database.engine.afterFullStep?.();
    return step;
  },

  forgetEnded: command(async (tx, before: number): Promise<Progress> => {
    const old = await tx.db
      .selectFrom("jobs")
      .select("id")
      .where("endedAt", "<=", before)
      .limit(STEP_ROWS)
      .execute();
    await tx.deleteRows("jobs", old);
    return progressOver(old);
  }),
};
