import type { Job } from "@respool/contracts";
import { jobMilestone, jobTally } from "@respool/contracts";
import { useEffect, useRef } from "react";
import { announce } from "../ui/announce.ts";

/** Announces each quarter and each end, but not the state that the screen opened with. */
export function useAnnounceJobs(jobs: readonly Job[] | undefined): void {
  const heard = useRef<Map<string, string>>(null);
  useEffect(() => {
    if (!jobs) return;
    for (const job of jobs) {
      const milestone = jobMilestone(job);
      if (!heard.current || heard.current.get(job.id) === milestone) continue;
      announce(job.state === "running" ? milestone : `${milestone} ${jobTally(job)} ${job.reason ?? ""}`);
    }
    heard.current = new Map(jobs.map((job) => [job.id, jobMilestone(job)]));
  }, [jobs]);
}
