import type { Job } from "@respool/contracts";
import type { ReactElement } from "react";
import { EndedJob, RunningJob } from "../../../shared/job-report.tsx";
import { Notice } from "../../../ui/notice.tsx";

function obstacleOf({ type, waitingFor, moved, delivered, failedAgain }: Job): string | undefined {
  if (!waitingFor) {
    const isOnItsWay = type === "search-replay" && moved > delivered + failedAgain;
    return isOnItsWay ? "for what it has sent back to be delivered" : undefined;
  }
  return waitingFor.what === "pause"
    ? "until the emergency pause is lifted"
    : `for another replay into ${waitingFor.queue}`;
}

export function JobNotices({ jobs }: { jobs: readonly Job[] }): ReactElement {
  return (
    <>
      {jobs.map((job) => (
        <Notice
          key={job.id}
          tone={job.state === "done" && job.skipped + job.failedAgain === 0 ? "good" : undefined}
        >
          {job.state === "running" ? (
            <RunningJob job={job} obstacle={obstacleOf(job)} />
          ) : (
            <EndedJob job={job} />
          )}
        </Notice>
      ))}
    </>
  );
}
