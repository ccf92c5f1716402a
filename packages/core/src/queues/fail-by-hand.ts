import { publicMessageId, Refusal } from "@respool/contracts";
import { ENTRY_STATE } from "@respool/store";
import type { Act } from "../act.ts";
import { record } from "../audit/record.ts";
import type { Entry } from "../delivery/entry.ts";
import { EVERY_STATE, entriesOfMessages, firstEntries, WAITING } from "../delivery/first-entries.ts";
import { failEntries } from "../failures/fail-entries.ts";
import { lastError } from "../failures/timeline.ts";
import type { MessageHead } from "../spool/message.ts";
import { readHeads } from "../spool/read-messages.ts";
import type { Tx } from "../tx.ts";
import type { QueueRecord } from "./queue-record.ts";

export async function moveToFailures(
  tx: Tx,
  queueId: number,
  messageIds: number[],
  act: Act,
): Promise<number[]> {
  const queue = await tx.queues.get(queueId);
  const entries = await entriesOfMessages(tx, queueId, WAITING, messageIds);
  if (entries.length === 0) return [];
  await failEntries(
    tx,
    queue,
    entries.map((entry) => ({ entry, reason: "moved", error: null })),
    act,
  );
  await record(tx, queue.workspace.id, act, {
    action: "messages.move",
    target: queue.name,
    count: entries.length,
  });
  return entries.map((entry) => entry.messageId);
}

/** The message that holds the others back, which may be in the middle of an attempt. */
async function blocker(tx: Tx, queue: QueueRecord, seenMessageId: number | null): Promise<Entry | undefined> {
  const { inOrder, partitions } = queue.config;
  if (partitions > 0 && seenMessageId !== null)
    return (await entriesOfMessages(tx, queue.id, EVERY_STATE, [seenMessageId]))[0];
  const [inFlight] = inOrder ? await firstEntries(tx, queue.id, [ENTRY_STATE.inFlight], 1) : [];
  return inFlight ?? (await firstEntries(tx, queue.id, WAITING, 1))[0];
}

export async function skipFirst(
  tx: Tx,
  queueId: number,
  seenMessageId: number | null,
  act: Act,
): Promise<MessageHead | Refusal> {
  const queue = await tx.queues.get(queueId);
  const entry = await blocker(tx, queue, seenMessageId);
  if (!entry) return new Refusal("not-waiting", "The queue has no waiting message to skip.");
  const message = (await readHeads(tx, [entry]))(entry);
  if (seenMessageId !== null && seenMessageId !== entry.messageId) {
    const first = publicMessageId(message);
    return new Refusal(
      "not-waiting",
      `That message is not the first in the queue: ${first} is. Nothing was skipped.`,
    );
  }
  await failEntries(tx, queue, [{ entry, reason: "skipped", error: lastError(entry.history) }], act);
  await record(tx, queue.workspace.id, act, { action: "messages.skip", target: queue.name, count: 1 });
  return message;
}
