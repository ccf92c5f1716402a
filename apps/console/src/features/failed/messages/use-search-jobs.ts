import type { Job } from "@respool/contracts";
import { useState } from "react";
import { useRecentJobs } from "../queries.ts";

/** `shown` are the searches' jobs that run, and the last to start since the list opened. `lastEnd` changes when any job ends. */
export function useSearchJobs(): { shown: Job[]; lastEnd: string } {
  const jobs = useRecentJobs();
  const ended = (jobs ?? []).filter(({ state }) => state !== "running");
  const [old, setOld] = useState<ReadonlySet<string>>();
  if (jobs && !old) setOld(new Set(ended.map(({ id }) => id)));
  const isNew = ({ id }: Job): boolean => old?.has(id) === false;
  const own = (jobs ?? []).filter((job) => job.type.startsWith("search-") && isNew(job));
  return {
    shown: own.filter((job, index) => index === 0 || job.state === "running"),
    lastEnd: ended
      .filter(isNew)
      .map(({ id }) => id)
      .join(),
  };
}
