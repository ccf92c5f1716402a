import type {
  Cause,
  CauseBreakdown,
  EndpointQuery,
  Failure,
  FailureDetail,
  FailureFilter,
  FailureSearch,
  Job,
  Page,
  SentPage,
} from "@respool/contracts";
import {
  hashKey,
  type InfiniteData,
  keepPreviousData,
  type QueryKey,
  type UseInfiniteQueryOptions,
} from "@tanstack/react-query";
import { type ApiQuery, apiQuery, useLiveQuery } from "../../api/query.ts";
import { request } from "../../api/request.ts";
import { useWorkspace } from "../../api/workspace.ts";
import { isCauseInProgress, isRunning, jobsQuery } from "../../shared/queries.ts";

export const FIRST_CAUSES = 8;
const RECENT_JOBS = 30;
const SENT_PAGE_ROWS = 50;
const PAGE_ROWS = 20;
const SEARCH_CALLS = 10;

interface Filter extends FailureFilter {
  cursor: string | undefined;
}

export interface FailurePage extends Page<Failure> {
  /** What this page answers, which differs from the URL while the next page loads. */
  filter: Filter;
}

/** One call searches only a stretch of the failures, so a few are chained to fill a page. */
async function readPage(workspace: string, filter: Filter, signal: AbortSignal): Promise<FailurePage> {
  const items: Failure[] = [];
  let cursor = filter.cursor;
  for (let call = 1; ; call++) {
    const query = { ...filter, cursor, limit: PAGE_ROWS - items.length };
    const page = await request(
      "GET /workspaces/{workspace}/failures",
      { params: { workspace }, query },
      { signal },
    );
    items.push(...page.items);
    if (page.nextCursor === null || items.length >= PAGE_ROWS || call === SEARCH_CALLS) {
      return { items, nextCursor: page.nextCursor, filter };
    }
    cursor = page.nextCursor;
  }
}

export function failurePageQuery(workspace: string, filter: Filter): ApiQuery<FailurePage> {
  return {
    queryKey: ["failures", workspace, filter],
    queryFn: ({ signal }) => readPage(workspace, filter, signal),
    // A failure goes stale with time.
    meta: { dependsOn: ["failures", "time"] },
    placeholderData: keepPreviousData,
  };
}

export function failureQuery(workspace: string, id: string): ApiQuery<FailureDetail> {
  return apiQuery("GET /workspaces/{workspace}/failures/{id}", { params: { workspace, id } }, [
    "failures",
    "time",
  ]);
}

/** A page is one stretch of the failures. No change refreshes it, as it may read them all; a new `round` starts anew. */
export function searchQuery(
  workspace: string,
  filter: FailureFilter | null,
  round: string,
): UseInfiniteQueryOptions<FailureSearch, Error, InfiniteData<FailureSearch>, QueryKey, string | undefined> {
  const scope = hashKey([workspace, filter]);
  return {
    queryKey: ["search", scope, round],
    queryFn: ({ pageParam: cursor, signal }) =>
      request(
        "GET /workspaces/{workspace}/failures/search",
        { params: { workspace }, query: { ...filter, cursor, limit: PAGE_ROWS } },
        { signal },
      ),
    initialPageParam: undefined,
    getNextPageParam: ({ nextCursor }) => nextCursor,
    enabled: filter !== null,
    staleTime: "static",
    gcTime: 0,
    // What the last round found stays in view.
    placeholderData: (found, last) => (last?.queryKey[1] === scope ? found : undefined),
  };
}

export function causeQuery(workspace: string, id: string | undefined): ApiQuery<Cause> {
  const params = { workspace, id: id ?? "" };
  return {
    ...apiQuery(
      "GET /workspaces/{workspace}/causes/{id}",
      { params },
      ["failures", "jobs", "time"],
      isCauseInProgress,
    ),
    enabled: id !== undefined,
  };
}

/** The causes whose jobs are running, which the list leaves out once their last message is on its way. */
export function busyCausesQuery(workspace: string, jobs: readonly Job[]): ApiQuery<Cause[]> {
  const ids = jobs.filter(isRunning).flatMap(({ causeId }) => causeId ?? []);
  return {
    queryKey: ["causes with a job", workspace, ids],
    queryFn: ({ signal }) =>
      Promise.all(
        ids.map((id) =>
          request("GET /workspaces/{workspace}/causes/{id}", { params: { workspace, id } }, { signal }),
        ),
      ),
    meta: { dependsOn: ["failures", "jobs", "queues", "time"] },
    placeholderData: keepPreviousData,
  };
}

export function breakdownQuery(workspace: string, id: string): ApiQuery<CauseBreakdown> {
  const input = { params: { workspace, id }, query: { includeOverflow: true } };
  return apiQuery("GET /workspaces/{workspace}/causes/{id}/breakdown", input, ["failures"]);
}

export function sentQuery(
  workspace: string,
  filter: EndpointQuery<"GET /workspaces/{workspace}/sent">,
): ApiQuery<SentPage> {
  const input = { params: { workspace }, query: { limit: SENT_PAGE_ROWS, ...filter } };
  return apiQuery("GET /workspaces/{workspace}/sent", input, ["sources", "jobs", "failures", "time"]);
}

export function jobQuery(workspace: string, id: string): ApiQuery<Job> {
  return apiQuery("GET /workspaces/{workspace}/jobs/{id}", { params: { workspace, id } }, ["jobs", "poll"]);
}

/** The newest jobs, or undefined until they have come. */
export function useRecentJobs(): Job[] | undefined {
  return useLiveQuery(jobsQuery(useWorkspace().name, RECENT_JOBS)).data?.items;
}
