import type { Refusal } from "@respool/contracts";
import type { Act } from "../act.ts";
import { record } from "../audit/record.ts";
import { groupBy } from "../group-by.ts";
import { validateOrigin } from "../sources/origin-queue.ts";
import type { Tx } from "../tx.ts";
import type { ReplayOptions, Skipped } from "./failure-store.ts";
import { failuresById } from "./read-failures.ts";
import { needsAcknowledgement, validateReplayAllowed } from "./replay-rules.ts";
import { notAmong } from "./selection-result.ts";
import { deleteFailures, replayFailures } from "./take-failures.ts";

export async function replaySelection(
  tx: Tx,
  workspaceId: number,
  ids: number[],
  { deliverStale, toQueueId, newKeys }: ReplayOptions,
  act: Act,
): Promise<Skipped | Refusal> {
  const refusal = validateReplayAllowed(await tx.workspaces.get(workspaceId));
  if (refusal) return refusal;
  const failures = await failuresById(tx, workspaceId, ids);
  const skipped = notAmong(ids, failures);
  for (const [queueId, own] of groupBy(failures, (failure) => toQueueId ?? failure.queueId)) {
    const target = await tx.queues.get(queueId);
    for (const failure of own) {
      if (target.deleted) skipped.set(failure.id, "queue-gone");
      else if (validateOrigin(await tx.queues.get(failure.queueId), target))
        skipped.set(failure.id, "origin-unknown");
      else if (!deliverStale && needsAcknowledgement(failure, target, act.now))
        skipped.set(failure.id, "stale");
    }
    const going = own.filter((failure) => !skipped.has(failure.id));
    if (going.length === 0) continue;
    await replayFailures(
      tx,
      going,
      target,
      { ...act, type: "replayed", jobId: null, newKeys },
      { probe: true },
    );
    await record(tx, workspaceId, act, {
      action: "failures.replay",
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
  const failures = await failuresById(tx, workspaceId, ids);
  for (const [queueId, own] of groupBy(failures, (failure) => failure.queueId)) {
    const queue = await tx.queues.get(queueId);
    await deleteFailures(
      tx,
      queue.workspace,
      own,
      { event: "removed", why: "discarded", by: act.actor },
      act.now,
    );
    await record(tx, workspaceId, act, { action: "failures.discard", target: queue.name, count: own.length });
  }
  return notAmong(ids, failures);
}
