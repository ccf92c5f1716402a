import type { Job } from "@respool/contracts";
import type { ReactElement } from "react";
import { useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { CancelJobs } from "../../../shared/cancel-jobs.tsx";
import { jobsQuery } from "../../../shared/queries.ts";
import { counted, formatCount } from "../../../ui/figures.ts";
import { Notice } from "../../../ui/notice.tsx";
import { Progress } from "../../../ui/progress.tsx";
import { Time } from "../../../ui/time.tsx";
import { useAnnounceChange } from "../../../ui/use-announce-change.ts";

/** Undefined until the server has answered, and null when no recent job is a trim. */
export function useLatestTrim(): Job | null | undefined {
  const { data } = useLiveQuery(jobsQuery(useWorkspace().name));
  return data && (data.items.find(({ type }) => type === "trim") ?? null);
}

function newsOf({ state, moved, total }: Job): string {
  if (state === "done") return `Trimmed ${counted(moved, "message")}`;
  if (state !== "running")
    return `The trim ended after ${formatCount(moved)} of ${counted(total, "message")}`;
  const quarter = Math.min(3, Math.floor((4 * moved) / Math.max(total, 1)));
  return quarter === 0 ? "The trim has started" : `The trim is ${quarter * 25}% done`;
}

function RunningTrim({ job }: { job: Job }): ReactElement {
  return (
    <>
      <p>
        <b>The trim is running</b> since <Time at={job.startedAt} /> ({job.actor}). {formatCount(job.moved)}{" "}
        of {counted(job.total, "message")} removed.
      </p>
      <Progress label="Progress of the trim" done={job.moved} total={job.total} />
      <CancelJobs jobs={[job]} />
    </>
  );
}

const TONES = { running: "waiting", done: "good", stopped: "warning", cancelled: "neutral" } as const;

export function TrimJob({ job }: { job: Job | null }): ReactElement | null {
  const news = job && newsOf(job);
  useAnnounceChange(job && `${job.id} ${news}`, news && `${news}.`);
  if (!job) return null;
  return (
    <Notice tone={TONES[job.state]} isResult>
      {job.state === "running" ? (
        <RunningTrim job={job} />
      ) : (
        <p>
          <b>{news}</b> at <Time at={job.endedAt ?? job.startedAt} />
          {job.reason ? `. ${job.reason}` : ` (${job.actor}).`}
        </p>
      )}
    </Notice>
  );
}
