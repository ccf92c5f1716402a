import type { FailureRecord } from "../failures/failure-record.ts";
import { replayFailures } from "../failures/take-failures.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import type { Tx } from "../tx.ts";
import type { ReplayJob } from "./job-record.ts";
import { noteReplayed } from "./replay-window.ts";

/** Moves failures into a queue as a step of a replay, which must have asked `replayAllowance` how many. */
export async function sendForJob(
  tx: Tx,
  job: ReplayJob,
  failures: readonly FailureRecord[],
  target: QueueRecord,
  { now, probe }: { now: number; probe: boolean },
): Promise<void> {
  if (failures.length === 0) return;
  const { plan, actor } = job;
  const replay = { actor, now, type: "replayed", jobId: job.id, newKeys: plan.newKeys } as const;
  await replayFailures(tx, failures, target, replay, { probe });
  noteReplayed(job, failures.length, now);
}
