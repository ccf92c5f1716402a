import { MB, type OverflowWhy, overflowUsedBytes } from "@respool/contracts";
import type { OverflowRow } from "@respool/store";
import { copyOf } from "../delivery/entry.ts";
import type { FailureRecord } from "../failures/failure-record.ts";
import { withEvent } from "../failures/timeline.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";

export type OverflowRecord = OverflowRow;

/** A filter, with its queue looked up. Null matches all. */
export interface OverflowScope {
  workspaceId: number;
  queueId: number | null;
  why: OverflowWhy | null;
}

/** Stands for a direct subscriber's messages where a key cannot be null. No row has this id. */
export const NO_QUEUE = 0;

export function overflowRoomBytes({ settings, counts }: WorkspaceRecord): number {
  return settings.overflow.maxSpoolMb * MB - overflowUsedBytes(counts);
}

/** The most room that one more message takes. */
export function overflowNeedBytes(size: number, copies = 1): number {
  return overflowUsedBytes({ overflow: copies, overflowBytes: size });
}

/** Setting aside is on the path of a publish, so the event is written only when it is read or the copy leaves. */
export function historyWithOverflow({ history, at, why }: OverflowRecord): string {
  return withEvent(history, { at, type: "overflowed", why });
}

/** A failure in Overflow as the failure that it still is, under the mark that it had as one. */
export function asFailure(record: OverflowRecord): FailureRecord {
  const { workspaceId, queueId, causeId, reason, error, failedAt, keptFrom, failureMark: mark } = record;
  if (queueId === null || reason === null || failedAt === null || keptFrom === null || mark === null)
    throw new Error(`The row ${record.id} of Overflow is no failure.`);
  const copy = copyOf({ ...record, queueId, mark, history: historyWithOverflow(record) });
  return { ...copy, workspaceId, causeId, reason, error, failedAt, keptFrom, inOverflow: true };
}
