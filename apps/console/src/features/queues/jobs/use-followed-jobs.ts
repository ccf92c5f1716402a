import type { Job, QueueJobType } from "@respool/contracts";
import { useState } from "react";
import { useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { jobsQuery } from "../../../shared/queries.ts";

// A purge of a whole page starts 50.
const RECENT_JOBS = 60;

export interface FollowedJobs {
  type: QueueJobType;
  jobs: Job[];
  /** Shows these in place of the ones that have ended. */
  follow: (started: readonly Job[]) => void;
}

/** The jobs started here, and any that is seen running on these queues, whoever started it. */
export function useFollowedJobs(type: QueueJobType, queueNames: readonly string[]): FollowedJobs {
  const { data } = useLiveQuery(jobsQuery(useWorkspace().name, RECENT_JOBS));
  const [ids, setIds] = useState<readonly string[]>([]);
  const jobs = (data?.items ?? []).filter(
    (job) =>
      job.type === type &&
      (ids.includes(job.id) || (job.state === "running" && queueNames.includes(job.queue ?? ""))),
  );
  const unseen = jobs.map(({ id }) => id).filter((id) => !ids.includes(id));
  if (unseen.length > 0) setIds([...ids, ...unseen]);
  return { type, jobs, follow: (started) => setIds(started.map(({ id }) => id)) };
}
