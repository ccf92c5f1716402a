import type { LogReplayPreview, LogReplayRequest } from "@respool/contracts";
import { keepPreviousData } from "@tanstack/react-query";
import { useId, useState } from "react";
import { useLiveQuery } from "../../api/query.ts";
import { request } from "../../api/request.ts";
import { useWorkspace } from "../../api/workspace.ts";
import { useDebounced } from "../../ui/use-debounced.ts";
import { type Answered, askEachQueue } from "./each-queue.ts";

// The server reads the whole range of the log to count.
const COUNT_WITHIN_MS = 120_000;

export type QueuePreview = Answered<LogReplayPreview>;

export interface Previews {
  /** While `isCounting`, those of the choice before. */
  items: readonly QueuePreview[] | undefined;
  /** Whether `items` count stale messages among those that arrive. */
  withStale: boolean;
  isCounting: boolean;
  countAgain: () => void;
}

/** Counts once for each choice that stands still. A later choice, or closing, aborts the count. */
export function usePreviews(queues: readonly string[], body: LogReplayRequest | null): Previews {
  const { name: workspace, paused, hasReplayLog } = useWorkspace();
  const choice = JSON.stringify([queues, body, paused, hasReplayLog]);
  // Without these two, a choice that is made again would get its old counts from the cache.
  const opening = useId();
  const [asked, setAsked] = useState({ choice, round: 0 });
  const countAgain = (): void => setAsked({ choice, round: asked.round + 1 });
  if (asked.choice !== choice) countAgain();
  const isSettled = useDebounced(choice) === choice;
  const isComplete = body !== null && queues.length > 0;

  const { data, isPrevious } = useLiveQuery({
    queryKey: ["replay previews", opening, asked],
    queryFn: async ({ signal }) =>
      body && {
        withStale: body.deliverStale,
        items: await askEachQueue(queues, (name) =>
          request(
            "POST /workspaces/{workspace}/queues/{name}/replay/preview",
            { params: { workspace, name }, body },
            { signal, timeoutMs: COUNT_WITHIN_MS },
          ),
        ),
      },
    meta: { dependsOn: [] },
    enabled: isComplete && isSettled,
    placeholderData: keepPreviousData,
  });
  return {
    items: isComplete ? data?.items : undefined,
    withStale: data?.withStale ?? false,
    isCounting: isComplete && (isPrevious || data === undefined),
    countAgain,
  };
}

export function canStart({ result }: QueuePreview): boolean {
  return result?.overflowHasRoom === true;
}
