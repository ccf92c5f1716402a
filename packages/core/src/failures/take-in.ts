import type { Reason } from "@respool/contracts";
import type { MessageRow } from "@respool/store";
import { type Entry, keyHashOf, newCopy, newEntry } from "../delivery/entry.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { type Publication, storedBytes } from "../spool/message.ts";
import { messageRow } from "../spool/stored-messages.ts";
import type { Tx } from "../tx.ts";
import { fileFailures } from "./fail-entries.ts";
import type { Failing } from "./failure-record.ts";

/** A message that failed somewhere else. */
export interface Incoming {
  publication: Publication;
  publishedAt: number;
  reason: Reason;
  error: string | null;
  /** The id that it had here before, which no message has now. */
  messageId?: number;
  /** It is an edit of this message, and the caller has taken a reference to that for it. */
  originalId?: number;
  /** What is known of its past here. */
  past?: Partial<
    Pick<
      Entry,
      "id" | "lease" | "history" | "fromCauseId" | "generation" | "enteredAt" | "lifetimeMs" | "deadlineAt"
    >
  >;
}

/** Stores messages straight as a queue's failures. The caller has seen to it that the spool and the disk have room. */
export async function takeInFailures(
  tx: Tx,
  queue: QueueRecord,
  incoming: readonly Incoming[],
  stamp: { now: number; actor?: string },
): Promise<Entry[]> {
  const nextId = await tx.sequence();
  const messages: MessageRow[] = [];
  const failing = incoming.map(
    ({ publication, publishedAt, reason, error, messageId, originalId, past }): Failing => {
      const sentToQueueId = "queue" in publication.to ? queue.id : null;
      const row = messageRow(publication, {
        size: storedBytes(publication),
        id: messageId ?? nextId(),
        refs: 1,
        logged: 0,
        publishedAt,
        sentToQueueId,
      });
      row.originalId = originalId ?? null;
      messages.push(row);
      queue.workspace.counts.bytes += row.size;
      const message = { ...row, keyHash: keyHashOf(publication.properties.partitionKey) };
      return {
        entry: Object.assign(newEntry(newCopy(nextId(), message, queue, stamp.now), queue), past),
        reason,
        error,
      };
    },
  );
  await tx.sql.insertMany("messages", messages);
  await fileFailures(tx, queue, failing, stamp);
  return failing.map(({ entry }) => entry);
}
