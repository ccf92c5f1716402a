import { type Caller, CHANGE_KINDS, LIMITS, type Workspace, type WorkspaceSummary } from "@respool/contracts";
import type { Answer } from "../api/endpoint.ts";
import { type ApiQuery, apiQuery, type QueryResult, useLiveQuery } from "../api/query.ts";
import { request } from "../api/request.ts";
import { adopt, CALLER_KEY } from "../api/signed-in.ts";
import { workspacesQuery } from "../shared/queries.ts";

export function serverQuery(): ApiQuery<Answer<"GET /server">> {
  return apiQuery("GET /server", {}, []);
}

export function demoQuery(): ApiQuery<Answer<"GET /demo">> {
  return apiQuery("GET /demo", {}, ["time"]);
}

export function callerQuery(): ApiQuery<Caller> {
  return {
    queryKey: CALLER_KEY,
    queryFn: async ({ signal }) => adopt(await request("GET /session", {}, { signal })),
    meta: { dependsOn: ["audit", "time"] },
  };
}

/** Its counts and bytes sum up nearly everything, and it holds the operator's grants. */
export function workspaceQuery(workspace: string): ApiQuery<Workspace> {
  return apiQuery("GET /workspaces/{workspace}", { params: { workspace } }, [...CHANGE_KINDS, "time"]);
}

/** The workspaces that this person can read or administer. */
export function useUsableWorkspaces(refresh: "time" | "poll"): QueryResult<WorkspaceSummary[]> {
  const result = useLiveQuery({
    ...workspacesQuery({ limit: LIMITS.pageItems }),
    meta: { dependsOn: [refresh] },
  });
  const data = result.data?.items.filter(({ grants }) => grants.includes("read") || grants.includes("admin"));
  return { ...result, data };
}
