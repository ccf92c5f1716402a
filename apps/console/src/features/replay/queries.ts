import type {
  LoggedMessage,
  LogHistogram,
  Page,
  Queue,
  ReplayLog,
  TrimPreview,
  TrimRequest,
} from "@respool/contracts";
import { keepPreviousData } from "@tanstack/react-query";
import { hasCode } from "../../api/api-error.ts";
import type { ApiQuery, QueryResult } from "../../api/query.ts";
import { apiQuery, useLiveQuery } from "../../api/query.ts";
import { request } from "../../api/request.ts";
import { useWorkspace } from "../../api/workspace.ts";
import { queuesQuery } from "../../shared/queries.ts";

const PAGE_SIZE = 25;

function replayLogQuery(workspace: string): ApiQuery<ReplayLog> {
  return apiQuery("GET /workspaces/{workspace}/replay-log", { params: { workspace } }, ["replay-log"]);
}

export function histogramQuery(workspace: string): ApiQuery<LogHistogram> {
  return apiQuery("GET /workspaces/{workspace}/replay-log/histogram", { params: { workspace } }, [
    "replay-log",
  ]);
}

export function loggedMessagesQuery(
  workspace: string,
  from: string | undefined,
  cursor: string | undefined,
): ApiQuery<Page<LoggedMessage>> {
  const input = { params: { workspace }, query: { from, cursor, limit: PAGE_SIZE } };
  return {
    ...apiQuery("GET /workspaces/{workspace}/replay-log/messages", input, ["replay-log"]),
    placeholderData: keepPreviousData,
  };
}

export function replaysQuery(workspace: string, cursor: string | undefined): ApiQuery<Page<Queue>> {
  return {
    ...queuesQuery(workspace, { replayed: "true", sort: "replay", order: "desc", cursor, limit: PAGE_SIZE }),
    placeholderData: keepPreviousData,
  };
}

/** Kept current, as the server finds the counts without reading the messages. */
export function trimPreviewQuery(workspace: string, body: TrimRequest | null): ApiQuery<TrimPreview | null> {
  const params = { workspace };
  return {
    queryKey: ["trim preview", params, body],
    queryFn: async ({ signal }) =>
      body && request("POST /workspaces/{workspace}/replay-log/trim/preview", { params, body }, { signal }),
    meta: { dependsOn: ["replay-log", "queues", "jobs"] },
    placeholderData: keepPreviousData,
  };
}

/** Null when the workspace has none. */
export function useReplayLog(): QueryResult<ReplayLog> | null {
  const { name, hasReplayLog } = useWorkspace();
  const result = useLiveQuery({ ...replayLogQuery(name), enabled: hasReplayLog });
  return hasReplayLog && !hasCode(result.error, "not-found") ? result : null;
}
