import type { OverflowWhy } from "@respool/contracts";

/** A filter, with its queue looked up. Null matches all. */
export interface OverflowScope {
  workspaceId: number;
  queueId: number | null;
  why: OverflowWhy | null;
}
