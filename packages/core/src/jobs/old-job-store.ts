import { Refusal } from "@respool/contracts";
import { type Progress, progressOver, STEP_ROWS } from "@respool/store";
import type { Act } from "../act.ts";
import { record } from "../audit/record.ts";
import { stepMatches } from "../failures/matches-job.ts";
import { publicId } from "../ids.ts";
import { stepImport } from "../import/step-import.ts";
import { stepBringBack } from "../overflow/bring-back.ts";
import { stepOverflowDiscard, stepResubmit } from "../overflow/job-steps.ts";
import { stepLogReplay } from "../replay-log/log-replay.ts";
import { stepTrim } from "../replay-log/trim.ts";
import { stepSendAgain } from "../sources/send-again.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { stepApplyExpiry } from "./apply-expiry.ts";
import { holdWhileInDoubt, stepTakeBack } from "./brakes.ts";
import { stepDiscard, stepReplay } from "./cause-steps.ts";
import { endJob, jobDetail, judgeJob, queueOfJob, unendedJobs } from "./job-life.ts";
import type { JobDetail, JobRecord } from "./job-record.ts";
import type { JobStore } from "./job-store.ts";
import { stepPurge } from "./purge.ts";

async function step(tx: Tx, job: JobRecord, now: number): Promise<number | null> {
  await judgeJob(tx, job, now);
  await stepTakeBack(tx, job, now);
  if (job.state !== "running") return job.endedAt === null ? 0 : null;
  await holdWhileInDoubt(tx, job, now);
  const queue = await queueOfJob(tx, job);
  const { overflow, search, sent } = job.plan;
  if (sent) return stepSendAgain(tx, job, sent, now);
  if (search) return stepMatches(tx, job, search, now);
  if (overflow && job.type === "resubmit") return stepResubmit(tx, job, overflow, now);
  if (overflow) await stepOverflowDiscard(tx, job, overflow, now);
  else if (job.type === "bring-back") await stepBringBack(tx, job, now);
  else if (job.type === "import") await stepImport(tx, job, now);
  else if (!queue) await stepTrim(tx, job, now);
  else if (job.type === "cause-replay") return stepReplay(tx, job, queue, now);
  else if (job.type === "log-replay") return (await stepLogReplay(tx, job, queue, now)) ? 0 : null;
  else if (job.type === "discard") await stepDiscard(tx, job, now);
  else if (job.type === "purge") await stepPurge(tx, job, queue, now);
  else await stepApplyExpiry(tx, job, queue, now);
  return 0;
}

async function cancel(tx: Tx, id: number, act: Act): Promise<JobDetail | Refusal> {
  const job = await tx.jobs.get(id);
  const queue = await queueOfJob(tx, job);
  if (job.state !== "running") return new Refusal("job-ended", `The job is ${job.state} already.`);
  if (job.type === "import") {
    return new Refusal(
      "already-imported",
      "An import is whole or not at all, and cannot be cancelled. Discard its failures instead.",
    );
  }
  if (job.type === "purge" && queue?.deleted) {
    return new Refusal(
      "queue-gone",
      "This job removes the messages of a deleted queue, and cannot be cancelled.",
    );
  }
  if (job.type === "trim" && !(await tx.workspaces.get(job.workspaceId)).replayLog) {
    return new Refusal(
      "no-replay-log",
      "This job removes the messages of a deleted replay log, and cannot be cancelled.",
    );
  }
  await endJob(tx, job, { state: "cancelled", reason: `Cancelled by ${act.actor}.` }, act.now);
  await stepTakeBack(tx, job, act.now);
  const { search, sent, overflow } = job.plan;
  const place = search || sent ? "Failed messages" : overflow ? "Overflow" : "Replay log";
  const target = `${queue?.name ?? place}: ${job.type} ${publicId("job", id)}`;
  await record(tx, job.workspaceId, act, { action: "job.cancel", target, count: null });
  return jobDetail(tx, job);
}

async function forgetEnded(tx: Tx, before: number): Promise<Progress> {
  const old = await tx.db
    .selectFrom("jobs")
    .select("id")
    .where("endedAt", "<=", before)
    .limit(STEP_ROWS)
    .execute();
  await tx.deleteRows("jobs", old);
  return progressOver(old);
}

export function jobStore(database: CoreDatabase): JobStore {
  return {
    list: (workspaceId, beforeId, limit) =>
      database.read(async (tx) => {
        const rows = await tx.db
          .selectFrom("jobs")
          .selectAll()
          .where("workspaceId", "=", workspaceId)
          .where("id", "<", beforeId ?? Number.MAX_SAFE_INTEGER)
          .orderBy("id", "desc")
          .limit(limit)
          .execute();
        const jobs: JobDetail[] = [];
        for (const job of await tx.jobs.adoptAll(rows)) jobs.push(await jobDetail(tx, job));
        return jobs;
      }),
    find: (workspaceId, id) =>
      database.read(async (tx) => {
        const job = await tx.jobs.find(id);
        return job?.workspaceId === workspaceId ? jobDetail(tx, job) : null;
      }),
    runningIds: () => database.read(async (tx) => (await unendedJobs(tx)).map(({ id }) => id)),
    async step(id, now) {
      const outcome = await database.write(async (tx) => {
        const job = await tx.jobs.get(id);
        const before = job.progress.moved;
        const waitMs = await step(tx, job, now);
        return { moved: Math.abs(job.progress.moved - before), waitMs };
      });
      if (outcome.moved >= STEP_ROWS) await database.engine.afterFullStep?.();
      return outcome;
    },
    cancel: (id, act) => database.write((tx) => cancel(tx, id, act)),
    forgetEnded: (before) => database.write((tx) => forgetEnded(tx, before)),
  };
}
