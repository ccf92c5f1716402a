import type { Job } from "@respool/contracts";
import type { ReactElement } from "react";
import { useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { counted } from "../../../ui/figures.ts";
import layout from "../../../ui/layout.module.css";
import { Notice } from "../../../ui/notice.tsx";
import { Progress } from "../../../ui/progress.tsx";
import { jobQuery } from "../queries.ts";

export function ImportProgress({ started, onClose }: { started: Job; onClose: () => void }): ReactElement {
  const job = useLiveQuery(jobQuery(useWorkspace().name, started.id)).data ?? started;
  const isRunning = job.state === "running";
  return (
    <div className={layout.stack}>
      <Notice tone={isRunning ? "waiting" : "good"} isResult>
        <p role="status">
          <b>
            {isRunning
              ? `Importing ${counted(job.total, "message")}.`
              : `${counted(job.moved, "message")} imported.`}
          </b>{" "}
          {isRunning ? "This goes on if you close the dialog." : "Test and replay from Failed messages."}
        </p>
      </Notice>
      {isRunning && <Progress label="Progress of the import" done={job.moved} total={job.total} />}
      <ButtonRow align="end">
        <Button onPress={onClose}>Done</Button>
      </ButtonRow>
    </div>
  );
}
