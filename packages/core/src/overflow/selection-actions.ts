import type { Refusal } from "@respool/contracts";
import type { Act } from "../act.ts";
import { record } from "../audit/record.ts";
import type { ReplayOptions, Skipped } from "../failures/failure-store.ts";
import { validateReplayAllowed } from "../failures/replay-rules.ts";
import { notAmong } from "../failures/selection-result.ts";
import { groupBy } from "../group-by.ts";
import { queueOrNone } from "../jobs/read-jobs.ts";
import type { Tx } from "../tx.ts";
import { resubmitGate } from "./overflow-rules.ts";
import { overflowById } from "./read-overflow.ts";
import { deleteOverflow, resubmit } from "./take-overflow.ts";

export async function resubmitSelection(
  tx: Tx,
  workspaceId: number,
  ids: number[],
  { deliverStale, toQueueId }: ReplayOptions,
  act: Act,
): Promise<Skipped | Refusal> {
  const refusal = validateReplayAllowed(await tx.workspaces.get(workspaceId));
  if (refusal) return refusal;
  const rows = await overflowById(tx, workspaceId, ids);
  const skipped = notAmong(ids, rows);
  for (const [queueId, own] of groupBy(rows, (row) => toQueueId ?? row.queueId)) {
    const target = await queueOrNone(tx, queueId);
    const fateOf = resubmitGate(target, deliverStale, act.now);
    for (const row of own) {
      const fate = fateOf(row, await queueOrNone(tx, row.queueId));
      if (fate !== "enter") skipped.set(row.id, fate);
    }
    const going = own.filter(({ id }) => !skipped.has(id));
    if (!target || going.length === 0) continue;
    await resubmit(tx, going, target, act);
    await record(tx, workspaceId, act, {
      action: "overflow.resubmit",
      target: target.name,
      count: going.length,
    });
  }
  return skipped;
}

export async function discardSelection(
  tx: Tx,
  workspaceId: number,
  ids: number[],
  act: Act,
): Promise<Skipped> {
  const workspace = await tx.workspaces.get(workspaceId);
  const rows = await overflowById(tx, workspaceId, ids);
  await deleteOverflow(tx, workspace, rows, { event: "removed", why: "discarded", by: act.actor }, act.now);
  for (const [queueId, own] of groupBy(rows, (row) => row.queueId)) {
    const target = (await queueOrNone(tx, queueId))?.name ?? "Slow subscribers";
    await record(tx, workspaceId, act, { action: "overflow.discard", target, count: own.length });
  }
  return notAmong(ids, rows);
}
