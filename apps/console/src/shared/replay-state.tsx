import type { Queue } from "@respool/contracts";
import { isReplayingLog, jobProgress } from "@respool/contracts";
import { Check, CircleAlert, Clock, Hourglass, type LucideIcon, Play } from "lucide-react";
import type { ReactElement } from "react";
import { Progress } from "../ui/progress.tsx";
import styles from "./replay-state.module.css";
import { REPLAY_STATE_WORDS, replayTallyOf } from "./replay-words.ts";

const ICONS: Record<Exclude<Queue["replay"]["state"], "none">, LucideIcon> = {
  initializing: Hourglass,
  active: Play,
  "pending-complete": Clock,
  complete: Check,
  failed: CircleAlert,
};

/** A queue's replay from the log, small enough for a table cell. */
export function ReplayState({ replay }: { replay: Queue["replay"] }): ReactElement {
  const { state, reason, job } = replay;
  if (state === "none") return <span className="muted">{REPLAY_STATE_WORDS.none}</span>;
  const Icon = ICONS[state];
  const detail = reason ?? (job && replayTallyOf(replay, job));
  return (
    <div className={styles.replay} data-state={state}>
      <b>
        <Icon aria-hidden />
        {REPLAY_STATE_WORDS[state]}
      </b>{" "}
      {job && isReplayingLog(replay) && (
        <Progress
          label={`Progress of the replay to ${job.queue}`}
          done={jobProgress(job)}
          total={job.total}
        />
      )}
      {detail && <span>{detail}</span>}
    </div>
  );
}
