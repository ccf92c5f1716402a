import type { Job } from "@respool/contracts";
import { jobHeadline, jobHindrance, jobNoun, jobProgress, jobTally } from "@respool/contracts";
import type { ReactElement } from "react";
import { request } from "../api/request.ts";
import { useAction } from "../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../api/workspace.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { Progress } from "../ui/progress.tsx";
import { Time } from "../ui/time.tsx";
import styles from "./job-report.module.css";

interface Shown {
  job: Job;
}

/** `obstacle` completes "It is waiting …". */
export function RunningJob({ job, obstacle }: Shown & { obstacle: string | undefined }): ReactElement {
  const workspace = useWorkspace().name;
  const missingGrant = useMissingGrant("durability:write");
  const cancel = useAction(() =>
    request("POST /workspaces/{workspace}/jobs/{id}/cancel", { params: { workspace, id: job.id } }),
  );
  const waitsFor = jobHindrance(job) ?? obstacle;
  return (
    <>
      <p>
        <b>{jobHeadline(job)}</b> since <Time at={job.startedAt} /> ({job.actor}).
        {waitsFor && ` It is waiting ${waitsFor}.`}
      </p>
      <Progress label={`Progress of the ${jobNoun(job)}`} done={jobProgress(job)} total={job.total} />
      <div className={styles.tally}>
        <p>{jobTally(job)}</p>
        <Button unavailable={missingGrant} isBusy={cancel.isBusy} onPress={() => cancel.run()}>
          Cancel the rest
        </Button>
      </div>
      <ErrorNotice error={cancel.error} />
    </>
  );
}

export function EndedJob({ job, remark }: Shown & { remark?: string }): ReactElement {
  return (
    <p>
      <b>{jobHeadline(job)}</b>
      {job.endedAt && (
        <>
          {" "}
          at <Time at={job.endedAt} />
        </>
      )}
      . {jobTally(job)} {job.reason}
      {remark}
    </p>
  );
}
