import type { Reason } from "@respool/contracts";
import type { Entry } from "../delivery/entry.ts";
import { takeEntries } from "../delivery/leave-queue.ts";
import { publicId } from "../ids.ts";
import { type EventDetail, shortError } from "../logs/events.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { noteUnsent } from "../sources/tally.ts";
import type { Tx } from "../tx.ts";
import { causeKey } from "./cause-key.ts";
import { countFailure } from "./count-failure.ts";
import type { CauseRecord, FailureRecord } from "./failure-record.ts";
import { causeFor, isCleared, join } from "./join-cause.ts";
import { eventAdder, withEvent } from "./timeline.ts";

export interface Failing {
  entry: Entry;
  reason: Reason;
  error: string | null;
  /** What ended this attempt, where the failure is filed under an earlier error. */
  attemptError?: string | null;
}

/** A log replay writes no history, as few of its messages fail. Those that do get it here. */
async function historyOf(tx: Tx, queue: QueueRecord, entry: Entry, jobId: number): Promise<string> {
  const job = await tx.jobs.find(jobId);
  if (job?.type !== "log-replay") return entry.history;
  const arrival = withEvent("", {
    at: entry.enteredAt,
    type: "replayed-from-log",
    actor: job.actor,
    queue: queue.name,
  });
  return [arrival, entry.history].filter(Boolean).join("\n");
}

/** What the failures with one reason and one error share. */
interface Filing extends Pick<Failing, "reason" | "error"> {
  cause: CauseRecord | null;
  detail: EventDetail;
}

async function filingOf(
  tx: Tx,
  queue: QueueRecord,
  { reason, error }: Pick<Failing, "reason" | "error">,
  by: string | undefined,
): Promise<Filing> {
  const cause = queue.config.groupFailures
    ? await causeFor(tx, queue, causeKey(reason, error), error !== null)
    : null;
  const causeId = cause && publicId("cause", cause.id);
  return { reason, error, cause, detail: { event: "failed", reason, error: shortError(error), causeId, by } };
}

/** Makes failures of entries that are leaving a queue, or were never in it, each under the cause that fits its error. */
export async function fileFailures(
  tx: Tx,
  queue: QueueRecord,
  failing: readonly Failing[],
  { now, actor }: { now: number; actor?: string },
): Promise<void> {
  if (failing.length === 0) return;
  const nextMark = await tx.sequence();
  const filings = new Map<string, Filing>();
  let filing: Filing | undefined;
  const adders: Partial<Record<Reason, (history: string) => string>> = {};
  const failures: FailureRecord[] = [];
  for (const { entry, reason, error } of failing) {
    const history = entry.jobId === null ? entry.history : await historyOf(tx, queue, entry, entry.jobId);
    adders[reason] ??= eventAdder({ at: now, type: "failed", reason, actor });
    const failure: FailureRecord = {
      id: entry.id,
      queueId: entry.queueId,
      messageId: entry.messageId,
      size: entry.size,
      publishedAt: entry.publishedAt,
      enteredAt: entry.enteredAt,
      lifetimeMs: entry.lifetimeMs,
      deadlineAt: entry.deadlineAt,
      keyHash: entry.keyHash,
      lease: entry.lease,
      generation: entry.generation,
      mark: nextMark(),
      history: adders[reason](history),
      workspaceId: queue.workspace.id,
      causeId: null,
      reason,
      failedAt: now,
      keptFrom: now,
      error,
    };
    if (filing?.reason !== reason || filing.error !== error) {
      const same = `${reason} ${error ?? ""}`;
      filing = filings.get(same) ?? (await filingOf(tx, queue, { reason, error }, actor));
      filings.set(same, filing);
    }
    const { cause, detail } = filing;
    if (cause) {
      failure.causeId = cause.id;
      const isReturning = entry.fromCauseId === cause.id;
      if (cause.count === 0 && !isReturning && (await isCleared(tx, cause))) cause.cameBackAt = now;
      join(cause, failure, isReturning);
    }
    countFailure(queue, failure, 1);
    queue.counts.failures += 1;

    failures.push(failure);
    tx.emit(queue, entry, detail, now);
  }
  await tx.sql.insertMany("failures", failures);
}

/** Moves entries from their queue to its failures. */
export async function failEntries(
  tx: Tx,
  queue: QueueRecord,
  failing: readonly Failing[],
  act: { now: number; actor?: string },
): Promise<void> {
  if (failing.length === 0) return;
  if (queue.config.output?.type === "source") await noteUnsent(tx, failing);
  await fileFailures(tx, queue, failing, act);
  const leavings = failing.map(({ entry, reason, error, attemptError }) => ({
    entry,
    how: "failed" as const,
    error: attemptError ?? error ?? causeKey(reason, null).template,
  }));
  await takeEntries(tx, queue, leavings, act.now);
}
