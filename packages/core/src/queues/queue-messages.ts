import {
  type BrowsedMessage,
  type Job,
  type Page,
  type PageQuery,
  publicMessageId,
  Refusal,
  type SelectionResult,
} from "@respool/contracts";
import { ENTRY_STATE } from "@respool/store";
import { recordAction } from "../audit/record-action.ts";
import type { Entry } from "../delivery/entry.ts";
import { EVERY_STATE, entriesOfMessages, firstEntries, WAITING } from "../delivery/queue-entries.ts";
import { failEntries } from "../failures/fail-entries.ts";
import { lastError } from "../failures/timeline.ts";
import { readCursor, storedMessageId, toPage, unpackNumbers } from "../ids.ts";
import { startApplyExpiry } from "../jobs/apply-expiry.ts";
import { startPurge } from "../jobs/purge.ts";
import { jobView } from "../jobs/read-jobs.ts";
import { type At, query } from "../operation.ts";
import { accepted, invalid } from "../refusal.ts";
import { deliveryView, previewOf } from "../spool/message-view.ts";
import { readHeads } from "../spool/stored-messages.ts";
import { isoTime } from "../time.ts";
import type { Tx } from "../tx.ts";
import { findQueue, queueCommand } from "./find-queue.ts";
import type { QueueRecord } from "./queue-record.ts";

const STATE_NAMES = {
  [ENTRY_STATE.ready]: "waiting",
  [ENTRY_STATE.retrying]: "retrying",
  [ENTRY_STATE.inFlight]: "in-flight",
  [ENTRY_STATE.hidden]: "waiting",
} as const;

/** In delivery order. */
async function browse(
  tx: Tx,
  { workspaceId }: At,
  name: string,
  { limit, cursor }: PageQuery,
): Promise<Page<BrowsedMessage>> {
  const { id } = accepted(await findQueue(tx, workspaceId, name));
  const entries = await firstEntries(tx, id, EVERY_STATE, limit + 1, readCursor(cursor, 2));
  const messageOf = await readHeads(tx, entries);
  return toPage(
    entries,
    limit,
    (entry) => [entry.position, entry.id],
    (entry) => ({
      ...deliveryView(entry, messageOf(entry)),
      preview: previewOf(messageOf(entry)),
      state: STATE_NAMES[entry.state],
      retryAt: entry.state === ENTRY_STATE.retrying ? isoTime(entry.dueAt) : null,
    }),
  );
}

/** Removes the entries up to a mark that the queue has shown, and fails its log replay. */
async function purge(
  tx: Tx,
  queue: QueueRecord,
  now: number,
  through: string | undefined,
  actor: string,
): Promise<Job | Refusal> {
  const [queueId, mark = 0] =
    through === undefined ? [queue.id, queue.lastMark] : (unpackNumbers(through, 2) ?? []);
  if (queueId !== queue.id || mark > queue.lastMark)
    return invalid("through", "is not a mark that this queue has shown");
  return jobView(tx, await startPurge(tx, queue, { through: mark, action: "queue.purge" }, { actor, now }));
}

/** Fails the waiting copies of these messages as `moved`. */
async function move(
  tx: Tx,
  queue: QueueRecord,
  now: number,
  ids: string[],
  actor: string,
): Promise<SelectionResult> {
  const stamp = { actor, now };
  const entries = await entriesOfMessages(tx, queue.id, WAITING, ids.map(storedMessageId));
  if (entries.length > 0) {
    await failEntries(
      tx,
      queue,
      entries.map((entry) => ({ entry, reason: "moved", error: null })),
      stamp,
    );
    await recordAction(tx, queue.workspace.id, stamp, {
      action: "messages.move",
      target: queue.name,
      count: entries.length,
    });
  }
  const moved = new Set(entries.map((entry) => entry.messageId));
  const missed = [...new Set(ids)].filter((one) => !moved.has(storedMessageId(one)));
  return { done: moved.size, skipped: missed.map((one) => ({ id: one, code: "not-waiting" })) };
}

/** The message that holds the others back, which may be in the middle of an attempt. */
async function blocker(tx: Tx, queue: QueueRecord, seenMessageId: number | null): Promise<Entry | undefined> {
  const { inOrder, partitions } = queue.config;
  if (partitions > 0 && seenMessageId !== null)
    return (await entriesOfMessages(tx, queue.id, EVERY_STATE, [seenMessageId]))[0];
  const [inFlight] = inOrder ? await firstEntries(tx, queue.id, [ENTRY_STATE.inFlight], 1) : [];
  return inFlight ?? (await firstEntries(tx, queue.id, WAITING, 1))[0];
}

/** Fails the first message as `skipped`; with `seenId`, only if it is that one, or any in a partitioned queue. */
async function skip(
  tx: Tx,
  queue: QueueRecord,
  now: number,
  seenId: string | undefined,
  actor: string,
): Promise<{ id: string } | Refusal> {
  const stamp = { actor, now };
  const seenMessageId = seenId === undefined ? null : storedMessageId(seenId);
  const entry = await blocker(tx, queue, seenMessageId);
  if (!entry) return new Refusal("not-waiting", "The queue has no waiting message to skip.");
  const id = publicMessageId((await readHeads(tx, [entry]))(entry));
  if (seenMessageId !== null && seenMessageId !== entry.messageId) {
    return new Refusal(
      "not-waiting",
      `That message is not the first in the queue: ${id} is. Nothing was skipped.`,
    );
  }
  await failEntries(tx, queue, [{ entry, reason: "skipped", error: lastError(entry.history) }], stamp);
  await recordAction(tx, queue.workspace.id, stamp, {
    action: "messages.skip",
    target: queue.name,
    count: 1,
  });
  return { id };
}

/** What an operator does with the messages that are in a queue. */
export const queueMessages = {
  browse: query(browse),
  purge: queueCommand(purge),
  move: queueCommand(move),
  skip: queueCommand(skip),
  applyExpiry: queueCommand((tx, { id }, now, actor: string) => startApplyExpiry(tx, id, { actor, now })),
};
