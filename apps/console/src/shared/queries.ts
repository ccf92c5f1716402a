import type {
  EndpointQuery,
  Job,
  Page,
  Queue,
  Stats,
  StatsRange,
  WorkspaceSummary,
} from "@respool/contracts";
import { keepPreviousData } from "@tanstack/react-query";
import { type ApiQuery, apiQuery } from "../api/query.ts";

export function queuesQuery(
  workspace: string,
  query: EndpointQuery<"GET /workspaces/{workspace}/queues">,
): ApiQuery<Page<Queue>> {
  return apiQuery("GET /workspaces/{workspace}/queues", { params: { workspace }, query }, ["queues", "time"]);
}

export function queueQuery(workspace: string, name: string): ApiQuery<Queue> {
  const params = { workspace, name };
  return apiQuery("GET /workspaces/{workspace}/queues/{name}", { params }, [{ queue: name }, "time"]);
}

export function jobsQuery(workspace: string, limit?: number): ApiQuery<Page<Job>> {
  return apiQuery("GET /workspaces/{workspace}/jobs", { params: { workspace }, query: { limit } }, ["jobs"]);
}

/** Of the workspace, or of one of its queues. */
export function statsQuery(workspace: string, range: StatsRange, queue?: string): ApiQuery<Stats> {
  const input = { params: { workspace }, query: { range, queue } };
  return {
    ...apiQuery("GET /workspaces/{workspace}/stats", input, [queue ? { queue } : "queues", "time"]),
    placeholderData: keepPreviousData,
  };
}

export function workspacesQuery(query: EndpointQuery<"GET /workspaces">): ApiQuery<Page<WorkspaceSummary>> {
  return apiQuery("GET /workspaces", { query }, ["time"]);
}
