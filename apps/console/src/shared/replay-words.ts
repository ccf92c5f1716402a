import type { Job, Queue } from "@respool/contracts";
import { formatCount } from "../ui/figures.ts";

type Replay = Queue["replay"];

export const REPLAY_STATE_WORDS: Readonly<Record<Replay["state"], string>> = {
  none: "N/A",
  initializing: "Initializing",
  active: "Active",
  "pending-complete": "Pending complete",
  complete: "Complete",
  failed: "Failed",
};

export function replayTallyOf({ state }: Replay, job: Job): string {
  // Until the log's end is reached, the total includes messages that the queue may not subscribe to.
  const isExact = state === "pending-complete" || state === "complete";
  const outOf = state === "failed" ? "" : ` of ${isExact ? "" : "up to "}${formatCount(job.total)}`;
  const parts = [
    `${formatCount(job.delivered)}${outOf} delivered`,
    job.failedAgain > 0 && `${formatCount(job.failedAgain)} failed`,
    job.skipped > 0 && `${formatCount(job.skipped)} skipped as stale`,
  ];
  return parts.filter(Boolean).join(", ");
}
