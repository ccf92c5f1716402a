import type { Act } from "../act.ts";
import { insertEntries } from "../delivery/queue-entries.ts";
import { groupBy } from "../group-by.ts";
import { queueOrNone } from "../jobs/read-jobs.ts";
import type { Removal } from "../logs/events.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { releaseMessages } from "../spool/stored-messages.ts";
import type { Tx } from "../tx.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";
import { takeOverflow } from "./count-overflow.ts";
import { resubmittedEntry } from "./overflow-rules.ts";
import type { OverflowRecord } from "./overflow-store.ts";

export async function deleteOverflow(
  tx: Tx,
  workspace: WorkspaceRecord,
  records: readonly OverflowRecord[],
  removal: Removal,
  now: number,
): Promise<void> {
  for (const [queueId, own] of groupBy(records, (record) => record.queueId))
    tx.emitEach((await queueOrNone(tx, queueId)) ?? workspace, own, removal, now);
  await takeOverflow(tx, records);
  await releaseMessages(tx, workspace, records);
}

export async function resubmit(
  tx: Tx,
  records: readonly OverflowRecord[],
  target: QueueRecord,
  act: Act,
): Promise<void> {
  if (records.length === 0) return;
  const mark = await tx.newId();
  await takeOverflow(tx, records);
  await insertEntries(
    tx,
    records.map((record) => resubmittedEntry(record, target, mark, act)),
  );
  tx.emitEach(target, records, { event: "replayed", from: "overflow", by: act.actor }, act.now);
}
