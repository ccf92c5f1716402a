import { isReplayingLog, LOG_REPLAYS_QUERY } from "@respool/contracts";
import type { ReactElement } from "react";
import { useLiveQuery } from "../../api/query.ts";
import { useWorkspace } from "../../api/workspace.ts";
import { queuesQuery } from "../../shared/queries.ts";
import { counted, formatCount } from "../../ui/figures.ts";
import { Notice } from "../../ui/notice.tsx";

const MOST_NAMED = 8;

/** The queues that are replaying from the log. */
export function useRunningReplays(): string[] {
  const { data } = useLiveQuery(queuesQuery(useWorkspace().name, LOG_REPLAYS_QUERY));
  return (data?.items ?? []).filter(({ replay }) => isReplayingLog(replay)).map(({ name }) => name);
}

/** Warns of the replays that an act would break. */
export function FailingReplays({ queues }: { queues: readonly string[] }): ReactElement | null {
  if (queues.length === 0) return null;
  const more = queues.length > MOST_NAMED ? ` and ${formatCount(queues.length - MOST_NAMED)} more` : "";
  return (
    <Notice tone="warning">
      <p>
        <b>{counted(queues.length, "running replay")} will fail:</b> {queues.slice(0, MOST_NAMED).join(", ")}
        {more}. Replayed messages that are not yet acknowledged are withdrawn.
      </p>
    </Notice>
  );
}
