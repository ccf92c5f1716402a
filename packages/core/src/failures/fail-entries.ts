import { createHash } from "node:crypto";
import type { Reason } from "@respool/contracts";
import { errorTemplate } from "@respool/grouping";
import type { Entry } from "../delivery/entry.ts";
import { takeEntries } from "../delivery/leave-queue.ts";
import { publicId } from "../ids.ts";
import { isHalted } from "../jobs/job-record.ts";
import { type EventDetail, shortError } from "../logs/events.ts";
import { causeColumns } from "../mappings.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { noteUnsent } from "../sources/send-progress.ts";
import type { Tx } from "../tx.ts";
import {
  type CauseKey,
  type CauseRecord,
  countFailure,
  type Failing,
  type FailureRecord,
} from "./failure-record.ts";
import { eventAdder, withEvent } from "./timeline.ts";

// How a message that has failed comes to its cause. `failEntries`, at the end, is where delivery calls.

/** With this many causes that are not empty, a queue puts further errors into a mixed group. */
const MOST_CAUSES_PER_QUEUE = 500;

const WITHOUT_ERROR: Record<Reason, string> = {
  refused: "Refused without a reason",
  "too-large": "Too large for the destination",
  "permission-lost": "Not permitted by the destination",
  skipped: "Skipped by a person",
  "retries-exhausted": "Failed every attempt without a reason",
  "gave-up-waiting": "Waited too long for its output",
  moved: "Moved here by a person",
  stale: "Waited longer than its freshness",
  expired: "Expired before it was delivered",
};

export function causeKey(reason: Reason, error: string | null): CauseKey {
  const template = error ? errorTemplate(error) : "";
  if (template === "") return { fingerprint: reason, reason, template: WITHOUT_ERROR[reason], mixed: false };
  const digest = createHash("sha256").update(template).digest("base64url");
  // Stored causes have this form. In any other, errors with an unchanged template would no longer find theirs.
  return { fingerprint: `${reason} 1 ${digest}`, reason, template, mixed: false };
}

function mixedKey(reason: Reason): CauseKey {
  return { fingerprint: `${reason} mixed`, reason, template: "Many different errors", mixed: true };
}

async function knownCause(
  tx: Tx,
  queue: QueueRecord,
  { fingerprint }: CauseKey,
): Promise<CauseRecord | null> {
  const row = await tx.db
    .selectFrom("causes")
    .selectAll()
    .where("queueId", "=", queue.id)
    .where("fingerprint", "=", fingerprint)
    .executeTakeFirst();
  return row ? tx.causes.adopt(row) : null;
}

export async function causeFor(
  tx: Tx,
  queue: QueueRecord,
  key: CauseKey,
  mayMix: boolean,
): Promise<CauseRecord> {
  const known = await knownCause(tx, queue, key);
  if (mayMix && !known?.count && queue.counts.causes >= MOST_CAUSES_PER_QUEUE) {
    return causeFor(tx, queue, mixedKey(key.reason), false);
  }
  if (known) return known;
  const empty = {
    sampleError: null,
    count: 0,
    overflow: 0,
    firstAt: 0,
    lastAt: 0,
    lastMark: 0,
    cameBackAt: null,
    handover: null,
    test: null,
    jobId: null,
  };
  const row = causeColumns({ id: await tx.newId(), queue, ...key, ...empty });
  await tx.sql.insertMany("causes", [row]);
  return tx.causes.adopt(row);
}

/** For an empty cause: it has had failures, and none is in Overflow or on its way in a test or a replay. */
async function isCleared(tx: Tx, cause: CauseRecord): Promise<boolean> {
  if (cause.lastMark === 0 || cause.overflow > 0 || cause.test?.state === "waiting") return false;
  const job = cause.jobId === null ? null : await tx.jobs.find(cause.jobId);
  return !job || !(job.state === "running" || (isHalted(job) && job.progress.unsettled > 0));
}

function join(cause: CauseRecord, failure: FailureRecord, isReturning: boolean): void {
  if (cause.count === 0) {
    cause.queue.counts.causes += 1;
    if (!isReturning && cause.overflow === 0) cause.firstAt = failure.failedAt;
  }
  if (cause.test && !isReturning) cause.test.grewBy += 1;
  cause.count += 1;
  cause.lastAt = failure.failedAt;
  cause.lastMark = failure.mark;
  cause.sampleError = failure.error;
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
  stamp: { now: number; actor?: string },
): Promise<void> {
  if (failing.length === 0) return;
  if (queue.config.output?.type === "source") await noteUnsent(tx, failing);
  await fileFailures(tx, queue, failing, stamp);
  const leavings = failing.map(({ entry, reason, error, attemptError }) => ({
    entry,
    how: "failed" as const,
    error: attemptError ?? error ?? causeKey(reason, null).template,
  }));
  await takeEntries(tx, queue, leavings, stamp.now);
}
