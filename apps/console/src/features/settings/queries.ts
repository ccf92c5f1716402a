import type { Page, WorkspaceSummary } from "@respool/contracts";
import { keepPreviousData } from "@tanstack/react-query";
import type { ApiQuery } from "../../api/query.ts";
import { workspacesQuery } from "../../shared/queries.ts";

export function workspacePageQuery(cursor: string | undefined): ApiQuery<Page<WorkspaceSummary>> {
  return { ...workspacesQuery({ cursor, limit: 25 }), placeholderData: keepPreviousData };
}
