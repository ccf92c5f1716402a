import type { Respool } from "@respool/client";
import type { Job } from "@respool/contracts";
import { isReplayJob, jobHoldUp, jobProgress, jobSummary, shortJobTally } from "@respool/contracts";
import { Option } from "commander";
import { EXIT, withContext } from "../terminal/exit-codes.ts";
import { note, print } from "../terminal/output.ts";
import { progressBar } from "../terminal/progress-bar.ts";
import { holdUpOf } from "./hold-up.ts";
import { interruption, pollDelay } from "./interruption.ts";
import { hint, type RemoteFlags } from "./remote-command.ts";

const POLLS_PER_HOLD_UP = 10;

export const EXIT_NOTE = "The exit code is 1 if any failed again, or the job was stopped or cancelled.";

export interface JobFlags extends RemoteFlags {
  detach?: true;
}

export function detachOption(): Option {
  return new Option("--detach", "start the job, and do not wait for its end");
}

function nextSteps({ id, type }: Job, flags: RemoteFlags): string {
  const follow = `Follow it: ${hint(flags, "jobs follow", id)}`;
  return type === "import" ? follow : `${follow}\nCancel it: ${hint(flags, "jobs cancel", id)}`;
}

/** Why a replay's bar stands still. */
async function whyItWaits(client: Respool, job: Job, signal: AbortSignal): Promise<string | null> {
  const holdUp = isReplayJob(job) && job.queue !== null ? await holdUpOf(client, job.queue, signal) : null;
  if (!holdUp) return null;
  const { queue, words } = holdUp;
  if (words) return `${words} The job waits.`;
  return queue.output || queue.stats.consumers > 0
    ? null
    : "The queue has no consumer. The job waits for one.";
}

/** Shows a job's progress until it ends, and gives its last state. */
export async function untilEnded(client: Respool, started: Job, flags: JobFlags): Promise<Job> {
  if (started.state !== "running" || flags.detach) return started;
  const signal = interruption(`The job goes on in the server.\n${nextSteps(started, flags)}`);
  const bar = flags.json ? null : progressBar(process.stderr);
  let job = started;
  let said: string | null = null;
  try {
    for (let polls = 0; job.state === "running"; polls += 1) {
      if (bar && polls % POLLS_PER_HOLD_UP === 0) {
        const why = jobHoldUp(job) ?? (await whyItWaits(client, job, signal));
        if (why && why !== said) {
          bar.end();
          note(flags, why);
        }
        said = why;
      }
      bar?.update(`Job ${job.id}`, jobProgress(job), job.total, shortJobTally(job));
      await pollDelay(signal);
      job = await client.call("GET /workspaces/{workspace}/jobs/{id}", { params: { id: job.id }, signal });
    }
    return job;
  } catch (error) {
    throw signal.aborted ? error : withContext(error, `A job survives a restart.\n${nextSteps(job, flags)}`);
  } finally {
    bar?.end();
  }
}

/** Says how to go on with a job that was not waited for. */
export function noteIfRunning(job: Job, flags: RemoteFlags): void {
  if (job.state === "running") note(flags, ...nextSteps(job, flags).split("\n"));
}

export async function followJob(client: Respool, started: Job, flags: JobFlags): Promise<void> {
  const job = await untilEnded(client, started, flags);
  if (job.state === "stopped" || job.state === "cancelled" || job.failedAgain > 0 || job.toSource?.unsent)
    process.exitCode = EXIT.failed;
  await print(flags, job, [jobSummary(job)]);
  noteIfRunning(job, flags);
  if (isReplayJob(job) && job.skipped > 0 && !job.skippedAs)
    note(flags, "Those skipped are past their expiry or freshness. --deliver-stale delivers them too.");
}
