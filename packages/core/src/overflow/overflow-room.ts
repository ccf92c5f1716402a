import { MB, overflowUsedBytes } from "@respool/contracts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";

export function overflowRoomBytes({ settings, counts }: WorkspaceRecord): number {
  return settings.overflow.maxSpoolMb * MB - overflowUsedBytes(counts);
}

/** The most room that one more message takes. */
export function overflowNeedBytes(size: number, copies = 1): number {
  return overflowUsedBytes({ overflow: copies, overflowBytes: size });
}
