import type { Job } from "@respool/contracts";
import type { ReactElement } from "react";
import { request } from "../api/request.ts";
import { useAction } from "../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../api/workspace.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { Progress } from "../ui/progress.tsx";
import { Time } from "../ui/time.tsx";
import styles from "./job-report.module.css";
import { doneOf, headlineOf, nounOf, tallyOf } from "./job-words.ts";
import { hindranceOf } from "./watch-words.ts";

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
  const waitsFor = hindranceOf(job) ?? obstacle;
  return (
    <>
      <p>
        <b>{headlineOf(job)}</b> since <Time at={job.startedAt} /> ({job.actor}).
        {waitsFor && ` It is waiting ${waitsFor}.`}
      </p>
      <Progress label={`Progress of the ${nounOf(job)}`} done={doneOf(job)} total={job.total} />
      <div className={styles.tally}>
        <p>{tallyOf(job)}</p>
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
      <b>{headlineOf(job)}</b>
      {job.endedAt && (
        <>
          {" "}
          at <Time at={job.endedAt} />
        </>
      )}
      . {tallyOf(job)} {job.reason}
      {remark}
    </p>
  );
}
