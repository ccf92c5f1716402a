import type { Page, Queue } from "@respool/contracts";
import type { ApiQuery } from "../../api/query.ts";
import { queuesQuery } from "../../shared/queries.ts";

export function largestQueuesQuery(workspace: string): ApiQuery<Page<Queue>> {
  return queuesQuery(workspace, { sort: "bytes", order: "desc", limit: 5 });
}
