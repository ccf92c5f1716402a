import type { FailureFilter, FailureSearch, Job } from "@respool/contracts";
import { hashKey, useInfiniteQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { queryClient } from "../../../api/query-client.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { searchQuery, useRecentJobs } from "../queries.ts";

export interface Search {
  filter: FailureFilter;
  state: "running" | "finished" | "cancelled" | "failed";
  /** The last answer, with the items of all. Undefined until the first has come. */
  found: FailureSearch | undefined;
  error: Error | null;
  cancel: () => void;
  /** Goes on from where it stopped, or begins anew if it had finished. */
  resume: () => void;
}

/** Asks for one stretch after the other until all are searched. It begins anew when `round` changes. */
export function useSearch(filter: FailureFilter | null, round: string): Search | null {
  const [restarts, setRestarts] = useState(0);
  const options = searchQuery(useWorkspace().name, filter, `${round} ${restarts}`);
  const { data, error, hasNextPage, isFetching, isPlaceholderData, fetchNextPage } =
    useInfiniteQuery(options);

  const key = hashKey(options.queryKey);
  const [cancelledKey, setCancelledKey] = useState<string | null>(null);
  if (cancelledKey !== null && cancelledKey !== key) setCancelledKey(null);

  const stateNow = (): Search["state"] => {
    // The count of an earlier round may no longer be acted on.
    if (data && !isPlaceholderData && !hasNextPage) return "finished";
    if (cancelledKey === key) return "cancelled";
    return error && !isFetching ? "failed" : "running";
  };
  const state = stateNow();
  useEffect(() => {
    if (filter && state === "running" && !isFetching) void fetchNextPage({ cancelRefetch: false });
  });

  if (!filter) return null;
  const last = data?.pages.at(-1);
  return {
    filter,
    state,
    found: data && last && { ...last, items: data.pages.flatMap(({ items }) => items) },
    error: state === "failed" ? error : null,
    cancel() {
      setCancelledKey(key);
      void queryClient.cancelQueries({ queryKey: options.queryKey });
    },
    resume() {
      setCancelledKey(null);
      if (state === "finished") setRestarts(restarts + 1);
      else void fetchNextPage({ cancelRefetch: false });
    },
  };
}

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
