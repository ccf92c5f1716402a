import { storedError } from "@respool/grouping";
import type { SentRow } from "@respool/store";
import type { Entry } from "../delivery/entry.ts";
import { endEntries, reportBack } from "../delivery/leave-queue.ts";
import { originalOf } from "../failures/edit-failure.ts";
import { causeKey } from "../failures/fail-entries.ts";
import type { Incoming } from "../failures/take-in.ts";
import { withEvent } from "../failures/timeline.ts";
import { isReplayJob } from "../jobs/job-record.ts";
import { jobOfEntry } from "../jobs/read-jobs.ts";
import { ownMessages, releaseMessages } from "../spool/stored-messages.ts";
import type { Tx } from "../tx.ts";
import { sentAs } from "./replay-mark.ts";
import { countInJob, testOf } from "./send-progress.ts";
import { withCopies } from "./sent-rows.ts";
import type { DeadLetterData } from "./source-connector.ts";
import type { SourceRecord } from "./source-record.ts";

export type Identity = Pick<Incoming, "publishedAt" | "messageId" | "originalId" | "past">;

export interface Sent {
  entry: Entry;
  /** Null if it came back before its confirm was committed, or a crash lost the confirm. */
  row: SentRow | null;
}

async function findSent(tx: Tx, ids: readonly number[]): Promise<Map<number, Sent>> {
  const oneOf = tx.sql.oneOf(ids);
  const queued = await tx.db.selectFrom("entries").selectAll().where("id", "in", oneOf).execute();
  const sent = await tx.db.selectFrom("sent").selectAll().where("id", "in", oneOf).execute();
  const found = new Map<number, Sent>(queued.map((entry) => [entry.id, { entry, row: null }]));
  for (const row of sent) found.set(row.id, { entry: JSON.parse(row.entry), row });
  return found;
}

/** The letters that we sent ourselves. */
export async function findReturns(
  tx: Tx,
  workspaceId: number,
  letters: readonly DeadLetterData[],
): Promise<Map<DeadLetterData, Sent>> {
  const returns = new Map<DeadLetterData, Sent>();
  const marked = letters.flatMap((letter) => {
    const mark = sentAs(letter);
    return mark ? [{ letter, ...mark }] : [];
  });
  if (marked.length === 0) return returns;
  const found = await findSent(
    tx,
    marked.map(({ id }) => id),
  );
  for (const { letter, id, publishedAt } of marked) {
    const sent = found.get(id);
    const queue = sent && (await tx.queues.find(sent.entry.queueId));
    if (sent?.entry.publishedAt !== publishedAt || queue?.workspace.id !== workspaceId) continue;
    // It has moved on to a queue of ours since, and this is a second copy.
    if (!sent.row && queue.config.output?.type !== "source") continue;
    found.delete(id);
    returns.set(letter, sent);
  }
  return returns;
}

/** Its test or job has counted it as delivered. */
async function reportLateReturn(tx: Tx, entry: Entry, error: string, now: number): Promise<void> {
  const job = await jobOfEntry(tx, entry);
  if (job) {
    job.progress.delivered -= 1;
    job.progress.unsettled += 1;
  }
  await countInJob(tx, entry, { cameBackLate: 1 });
  const test = await testOf(tx, entry);
  if (test?.state === "delivered") Object.assign(test, { state: "waiting", cameBackLate: true });
  await reportBack(tx, [{ entry, how: "failed", error }], now);
  const limit = job && isReplayJob(job) && job.plan.stopAfterFailures;
  if (job?.state !== "done" || !limit || job.progress.failedAgain < limit) return;
  job.state = "stopped";
  job.reason = "Messages came back after their watch had ended.";
}

async function reportReturn(
  tx: Tx,
  source: SourceRecord,
  { entry, row }: Sent,
  error: string,
  now: number,
): Promise<void> {
  const queue = await tx.queues.get(entry.queueId);
  if (!row) {
    tx.touch(queue);
    await countInJob(tx, entry, { sent: 1 });
    const test = await testOf(tx, entry);
    if (test?.state === "waiting") test.sentToSource = true;
    return endEntries(tx, queue, [entry], { how: "failed", error }, now);
  }
  await tx.deleteRows("sent", [row]);
  await releaseMessages(tx, queue.workspace, withCopies([row]));
  if (row.watched) {
    await countInJob(tx, entry, { watching: -1 });
    return reportBack(tx, [{ entry, how: "failed", error }], now);
  }
  // A live message that was forwarded had no watch.
  if (row.watchedFrom === null) return;
  source.cameBackLate += 1;
  // After a break in draining, there is no telling how long it lay in the dead-letter queue.
  if (source.status.since <= row.watchedFrom)
    source.slowestReturnMs = Math.max(source.slowestReturnMs, now - row.watchedFrom);
  await reportLateReturn(tx, entry, error, now);
}

/** Tells tests and jobs of the returns, drops their copies, and gives them their former ids and history. */
export async function takeBackReturns(
  tx: Tx,
  source: SourceRecord,
  returns: readonly (readonly [DeadLetterData, Sent])[],
  now: number,
): Promise<Map<DeadLetterData, Identity>> {
  const identities = new Map<DeadLetterData, Identity>();
  const usedMessageIds = new Set<number>();
  for (const [letter, sent] of returns) {
    const error = storedError(letter.error);
    // The original of an edit would go with the copy.
    const original = sent.row?.messageId === null ? null : await originalOf(tx, sent.entry.messageId);
    if (original) await ownMessages(tx, await tx.workspaces.get(source.workspaceId), [original]);
    await reportReturn(tx, source, sent, error ?? causeKey(letter.reason, null).template, now);

    const { id, publishedAt, messageId, lease, generation, fromCauseId, attempts } = sent.entry;
    const stored = tx.db.selectFrom("messages").select("id").where("id", "=", messageId);
    const isIdFree = !usedMessageIds.has(messageId) && !(await stored.executeTakeFirst());
    usedMessageIds.add(messageId);
    const history = withEvent(sent.entry.history, {
      at: now,
      type: "came-back",
      attempt: attempts + 1,
      error,
    });
    identities.set(letter, {
      publishedAt,
      messageId: isIdFree ? messageId : undefined,
      originalId: original?.messageId,
      past: { id, lease, generation, fromCauseId, history },
    });
  }
  return identities;
}
