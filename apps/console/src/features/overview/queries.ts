import type { Attention, CausePage } from "@respool/contracts";
import { type ApiQuery, apiQuery } from "../../api/query.ts";
import { causesQuery } from "../../shared/queries.ts";

export function attentionQuery(workspace: string): ApiQuery<Attention> {
  const params = { workspace };
  return apiQuery("GET /workspaces/{workspace}/attention", { params }, [
    "queues",
    "failures",
    "clients",
    "time",
  ]);
}

export function largestCauseQuery(workspace: string): ApiQuery<CausePage> {
  return causesQuery(workspace, 1);
}
