import { copyOf, type Entry, newEntry } from "../delivery/entry.ts";
import { groupBy } from "../group-by.ts";
import type { ReplayJob } from "../jobs/job-record.ts";
import { noteReplayed } from "../jobs/replay-window.ts";
import { takeOverflow } from "../overflow/set-aside.ts";
import {
  type ParkingLot,
  replayGate,
  replayParked,
  requeuedCopy,
  wasRefused,
} from "../parked/parking-lot.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { notFound } from "../refusal.ts";
import type { Tx } from "../tx.ts";
import { countFailure, type FailureRecord } from "./failure-record.ts";
import { failuresById } from "./read-failures.ts";
import { eventAdder, withEvent } from "./timeline.ts";

type Note = Pick<
  FailureRecord,
  | "queueId"
  | "reason"
  | "error"
  | "failedAt"
  | "keptFrom"
  | "enteredAt"
  | "deadlineAt"
  | "generation"
  | "lease"
>;

/** What an entry must remember, so that its job can make it the failure that it was. */
function failureNote(failure: FailureRecord): string {
  const { queueId, reason, error, failedAt, keptFrom, enteredAt, deadlineAt, generation, lease } = failure;
  const note: Note = { queueId, reason, error, failedAt, keptFrom, enteredAt, deadlineAt, generation, lease };
  return JSON.stringify(note);
}

/** The failure that an entry was. Only its mark is new, or a discard confirmed while it was away would take it (G7). */
export function takenBack(
  entry: Entry & { wasFailure: string },
  place: Pick<FailureRecord, "workspaceId" | "mark">,
  now: number,
): FailureRecord {
  const note: Note = JSON.parse(entry.wasFailure);
  const { lease, generation, history } = entry;
  // One that was never handed out has only the replay's own line to lose.
  const past =
    lease === note.lease
      ? { history: history.slice(0, Math.max(history.lastIndexOf("\n"), 0)) }
      : { lease, generation, history: withEvent(history, { at: now, type: "taken-back" }) };
  return { ...copyOf(entry), ...note, ...past, ...place, causeId: entry.fromCauseId };
}

/** It was sent again since it failed, and a receiver may have acted on that without answering. */
function wasSentSinceFailing({ history }: FailureRecord): boolean {
  return history.lastIndexOf('"type":"taken-back"') > history.lastIndexOf('"type":"failed"');
}

/** Takes failures out of their queue and cause, whichever table they lie in. */
async function takeFailures(tx: Tx, all: readonly FailureRecord[]): Promise<void> {
  const overflowed = all.filter(({ inOverflow }) => inOverflow).map(({ id }) => id);
  if (overflowed.length > 0) {
    const rows = tx.db.selectFrom("overflow").selectAll().where("id", "in", tx.sql.oneOf(overflowed));
    await takeOverflow(tx, await rows.execute());
  }
  const failures = all.filter(({ inOverflow }) => !inOverflow);
  await tx.deleteRows("failures", failures);
  for (const [queueId, own] of groupBy(failures, (failure) => failure.queueId)) {
    const queue = await tx.queues.get(queueId);
    for (const failure of own) countFailure(queue, failure, -1);
    for (const [causeId, same] of groupBy(own, (failure) => failure.causeId)) {
      if (causeId === null) continue;
      const cause = await tx.causes.get(causeId);
      cause.count -= same.length;
      if (cause.count === 0) queue.counts.causes -= 1;
    }
  }
}

/** A failure that retention has moved to Overflow is still found here by its id. */
export const FAILED_MESSAGES: ParkingLot<FailureRecord> = {
  name: "failures",
  idKind: "failure",
  replayAction: "failures.replay",
  probes: true,
  notFound: (id) => notFound("failure", id, "It may have been replayed or discarded."),
  byId: failuresById,
  take: takeFailures,
  gate: replayGate,

  /** They go ahead of live messages, and remember their cause. */
  entries(failures, queue, mark, { now, actor, isTest, jobId = null, newKeys }) {
    const withReplay = eventAdder({
      at: now,
      type: isTest ? "tested" : "replayed",
      actor,
      queue: queue.name,
    });
    return failures.map((failure) => {
      const newKey = newKeys || (wasRefused(failure) && !wasSentSinceFailing(failure));
      const copy = requeuedCopy(failure, queue, { mark, now, history: withReplay(failure.history), newKey });
      const entry = newEntry(copy, queue, { jobId, fromCauseId: failure.causeId });
      if (jobId !== null) entry.wasFailure = failureNote(failure);
      return entry;
    });
  },
};

/** Moves failures into a queue as a step of a replay, which must have asked `replayAllowance` how many. */
export async function sendForJob(
  tx: Tx,
  job: ReplayJob,
  failures: readonly FailureRecord[],
  target: QueueRecord,
  { now, probe }: { now: number; probe: boolean },
): Promise<void> {
  if (failures.length === 0) return;
  const replay = { actor: job.actor, now, jobId: job.id, newKeys: job.plan.newKeys, probe };
  await replayParked(tx, FAILED_MESSAGES, failures, target, replay);
  noteReplayed(job, failures.length, now);
}
