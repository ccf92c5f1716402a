import type { Job, Refusal } from "@respool/contracts";
import { STEP_ROWS } from "@respool/store";
import type { Act } from "../act.ts";
import { record } from "../audit/record.ts";
import { messageIdOf } from "../ids.ts";
import { endJob, startJob } from "../jobs/job-life.ts";
import { jobView } from "../jobs/read-jobs.ts";
import { overflowedThrough } from "../overflow/overflowed-failures.ts";
import type { Tx } from "../tx.ts";
import type { Reach } from "./failure-filter.ts";
import type { CauseRecord, Through } from "./failure-record.ts";
import { type CauseReplay, type ReplayOptions, sizeOf } from "./failure-store.ts";
import { countThrough, failuresOfCause } from "./failures-of-cause.ts";
import {
  emptyCause,
  needsAcknowledgement,
  replayRunning,
  unacknowledged,
  validateDiscard,
  validateReplay,
} from "./replay-rules.ts";
import { replayFailures } from "./take-failures.ts";

/** How the audit trail names a cause, so that the entry still makes sense when the cause is forgotten. */
export function auditTarget(cause: CauseRecord): string {
  return `${cause.queue.name}: ${cause.template}`;
}

export async function testCause(
  tx: Tx,
  causeId: number,
  options: Reach & ReplayOptions,
  act: Act,
): Promise<null | Refusal> {
  const cause = await tx.causes.get(causeId);
  const target = await tx.queues.get(options.toQueueId ?? cause.queue.id);
  const refusal = validateReplay(cause, target, options.deliverStale);
  if (refusal) return refusal;
  if (sizeOf(cause, options) === 0) return emptyCause();

  const oldest = await failuresOfCause(tx, causeId, null, options.deliverStale ? 1 : STEP_ROWS, options);
  const failure = oldest.find((one) => options.deliverStale || !needsAcknowledgement(one, target, act.now));
  if (!failure) return unacknowledged();

  const { newKeys } = options;
  await replayFailures(
    tx,
    [failure],
    target,
    { ...act, type: "tested", jobId: null, newKeys },
    { probe: true },
  );
  cause.test = {
    entryId: failure.id,
    messageId: messageIdOf(failure),
    state: "waiting",
    error: null,
    grewBy: 0,
    startedAt: act.now,
    endedAt: null,
    ...(newKeys && { newKeys }),
  };
  await record(tx, target.workspace.id, act, { action: "cause.test", target: auditTarget(cause), count: 1 });
  return null;
}

export async function startReplay(
  tx: Tx,
  causeId: number,
  replay: CauseReplay,
  act: Act,
): Promise<Job | Refusal> {
  const { deliverStale, perSecond, stopAfterFailures, includeOverflow, newKeys } = replay;
  const cause = await tx.causes.get(causeId);
  const queue = await tx.queues.get(replay.toQueueId ?? cause.queue.id);
  const refusal = validateReplay(cause, queue, deliverStale);
  if (refusal) return refusal;
  if (queue.replayJobId !== null) return replayRunning(queue);

  const seen = replay.through ?? { mark: cause.lastMark, count: cause.count };
  const job = await startJob(tx, act, {
    type: "cause-replay",
    on: queue,
    cause,
    total:
      (await countThrough(tx, cause, seen)) +
      (await overflowedThrough(tx, cause, { ...seen, includeOverflow })),
    plan: { through: seen.mark, includeOverflow, deliverStale, perSecond, stopAfterFailures, newKeys },
    audit: { action: "cause.replay", target: auditTarget(cause) },
  });
  queue.replayJobId = job.id;
  return jobView(tx, job);
}

export async function startDiscard(
  tx: Tx,
  causeId: number,
  seen: Through & Reach,
  confirmCount: number | null,
  act: Act,
): Promise<Job | Refusal> {
  const cause = await tx.causes.get(causeId);
  const overflowed = await overflowedThrough(tx, cause, seen);
  const total = (await countThrough(tx, cause, seen)) + overflowed;
  // The mark holds no count of those in Overflow, so the most that can have been seen is reckoned from those left.
  const refusal = validateDiscard(cause, { ...seen, count: seen.count + overflowed }, total, confirmCount);
  if (refusal) return refusal;
  // Or it would end as done, with no word of what was deleted from under it.
  const replay = cause.jobId === null ? null : await tx.jobs.find(cause.jobId);
  if (replay?.type === "cause-replay" && replay.state === "running" && !replay.progress.exhausted)
    await endJob(tx, replay, { state: "stopped", reason: `${act.actor} discarded the rest.` }, act.now);
  const audit = { action: "cause.discard", target: auditTarget(cause) } as const;
  const job = await startJob(tx, act, {
    type: "discard",
    on: cause.queue,
    cause,
    total,
    plan: { through: seen.mark, includeOverflow: seen.includeOverflow },
    audit,
  });
  return jobView(tx, job);
}
