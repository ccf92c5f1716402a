import { queueJobsReport } from "@respool/contracts";
import type { ReactElement } from "react";
import { CancelJobs } from "../../../shared/cancel-jobs.tsx";
import { Progress } from "../../../ui/progress.tsx";
import { useAnnounceChange } from "../../../ui/use-announce-change.ts";
import { Dismissible } from "../dismissible.tsx";
import type { FollowedJobs } from "./use-followed-jobs.ts";

const TONES = { running: "waiting", done: "good", stopped: "warning", cancelled: "warning" } as const;

export function JobReport({ followed }: { followed: FollowedJobs }): ReactElement | null {
  const { type, jobs, follow } = followed;
  const { state, headline, tally, done, total } = queueJobsReport(type, jobs);
  const isRunning = state === "running";
  const quarter = Math.floor((4 * done) / Math.max(total, 1));
  const step = jobs[0] ? `${jobs[0].id} ${isRunning ? quarter : state}` : null;
  useAnnounceChange(step, step && `${headline} ${tally}`);

  if (jobs.length === 0) return null;
  return (
    <Dismissible tone={TONES[state]} onDismiss={isRunning ? undefined : () => follow([])}>
      <p>
        <b>{headline}</b> {tally}
      </p>
      {isRunning && (
        <>
          <Progress
            label={`Progress of the ${type === "purge" ? "purge" : "new expiry"}`}
            {...{ done, total }}
          />
          <CancelJobs jobs={jobs} />
        </>
      )}
    </Dismissible>
  );
}
