import { type FailureRecord, type JobRecord, newWindow, paceMs, type QueueRecord } from "@respool/core";
import { replayFailures } from "../failures/take-failures.ts";
import type { Tx } from "../tx.ts";

/** Moves failures into a queue as a step of a replay, which must have asked `replayAllowance` how many. */
export async function sendForJob(
  tx: Tx,
  job: JobRecord,
  failures: readonly FailureRecord[],
  target: QueueRecord,
  { now, probe }: { now: number; probe: boolean },
): Promise<void> {
  if (failures.length === 0) return;
  const { plan, progress, actor } = job;
  progress.window ??= newWindow();
  const replay = { actor, now, type: "replayed", jobId: job.id, newKeys: plan.newKeys } as const;
  await replayFailures(tx, failures, target, replay, { probe });
  progress.unsettled += failures.length;
  progress.nextStepAt = now + paceMs(plan, failures.length);
}
