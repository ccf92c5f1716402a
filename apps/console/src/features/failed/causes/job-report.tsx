import { type Cause, causeSize, type Job, type Queue } from "@respool/contracts";
import type { ReactElement } from "react";
import { useWorkspace } from "../../../api/workspace.ts";
import { EndedJob, RunningJob } from "../../../shared/job-report.tsx";
import { WAITING_FOR } from "./test-words.ts";

function obstacleOf(isPaused: boolean, queue: Queue | undefined): string | undefined {
  if (isPaused) return WAITING_FOR.pause;
  if (!queue) return undefined;
  if (!queue.outgoing) return WAITING_FOR.hold;
  if (queue.output?.down) return WAITING_FOR["output-down"];
  return !queue.output && queue.stats.consumers + queue.stats.inFlight === 0 ? "for a consumer" : undefined;
}

interface Props {
  job: Job;
  cause: Cause;
  queue: Queue | undefined;
}

export function JobReport({ job, cause, queue }: Props): ReactElement {
  const { paused } = useWorkspace();
  if (job.state === "running")
    return (
      <RunningJob job={job} obstacle={job.type === "cause-replay" ? obstacleOf(paused, queue) : undefined} />
    );
  const tookAll =
    job.type !== "bring-back" &&
    job.state === "done" &&
    job.failedAgain + job.skipped === 0 &&
    !job.toSource?.unsent;
  const newer = "The messages that are here now failed later, and were not touched.";
  return <EndedJob job={job} remark={tookAll && causeSize(cause) > 0 ? newer : undefined} />;
}
