import type {
  AlertSettings,
  Cause,
  CausePage,
  EndpointQuery,
  Job,
  Logs,
  NodeList,
  Page,
  Queue,
  Stats,
  StatsRange,
  WorkspaceSummary,
} from "@respool/contracts";
import { keepPreviousData } from "@tanstack/react-query";
import type { Answer } from "../api/endpoint.ts";
import { type ApiQuery, apiQuery } from "../api/query.ts";

export function queuesQuery(
  workspace: string,
  query: EndpointQuery<"GET /workspaces/{workspace}/queues">,
): ApiQuery<Page<Queue>> {
  return apiQuery("GET /workspaces/{workspace}/queues", { params: { workspace }, query }, [
    "queues",
    "clients",
    "time",
  ]);
}

export function queueQuery(workspace: string, name: string): ApiQuery<Queue> {
  const params = { workspace, name };
  return apiQuery("GET /workspaces/{workspace}/queues/{name}", { params }, [
    { queue: name },
    "clients",
    "time",
  ]);
}

export function jobsQuery(workspace: string, limit?: number): ApiQuery<Page<Job>> {
  return apiQuery(
    "GET /workspaces/{workspace}/jobs",
    { params: { workspace }, query: { limit } },
    ["jobs"],
    ({ items }) => items.some(isRunning),
  );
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

export function isRunning(job: Job | null): boolean {
  return job?.state === "running";
}

/** The server says what a test or a job is waiting for, which it works out from the queue. */
export function isCauseInProgress({ job, test }: Cause): boolean {
  return isRunning(job) || test?.state === "waiting";
}

export function causesQuery(workspace: string, limit: number, queue?: string): ApiQuery<CausePage> {
  return apiQuery(
    "GET /workspaces/{workspace}/causes",
    { params: { workspace }, query: { queue, limit, includeOverflow: true } },
    ["failures", "jobs", "time"],
    ({ items }) => items.some(isCauseInProgress),
  );
}

export function nodesQuery(refresh: "time" | "poll" = "time"): ApiQuery<NodeList> {
  return apiQuery("GET /nodes", {}, [refresh]);
}

export function logSettingsQuery(): ApiQuery<Logs> {
  return apiQuery("GET /log-settings", {}, ["audit", "time"]);
}

export function alertsQuery(workspace: string): ApiQuery<AlertSettings> {
  return apiQuery("GET /workspaces/{workspace}/alerts", { params: { workspace } }, [
    "alerts",
    "audit",
    "time",
  ]);
}

export function sourcesQuery(workspace: string): ApiQuery<Answer<"GET /workspaces/{workspace}/sources">> {
  return apiQuery("GET /workspaces/{workspace}/sources", { params: { workspace } }, [
    "sources",
    "failures",
    "time",
  ]);
}
