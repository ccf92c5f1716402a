import type { MessageRow, Tables } from "@respool/store";
import { recordPolicy } from "../audit/record.ts";
import { type Copy, type Entry, keyHashOf, newCopy, newEntry } from "../delivery/entry.ts";
import { insertEntries } from "../delivery/queue-entries.ts";
import { setAside } from "../overflow/set-aside.ts";
import { keepsUp } from "../queues/queue-rules.ts";
import type { Logged } from "../replay-log/log-rows.ts";
import { addToLog } from "../replay-log/log-rows.ts";
import type { loggingOf } from "../replay-log/log-rules.ts";
import { keepWithinQuota } from "../replay-log/trim.ts";
import type { Tx } from "../tx.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";
import { isStored, type Placement } from "./admission.ts";
import type { Publication } from "./message.ts";
import { messageRow } from "./message-row.ts";
import { storedMessage } from "./read-messages.ts";
import type { Confirm } from "./spool-store.ts";

export interface Admitted {
  publication: Publication;
  size: number;
  placements: Placement[];
  logging: ReturnType<typeof loggingOf>;
  digest: string | null;
  /** Its id is filled in when it is stored. */
  confirm: Confirm;
}

export async function storeAdmitted(
  tx: Tx,
  workspace: WorkspaceRecord,
  admitted: readonly Admitted[],
  now: number,
): Promise<void> {
  const nextId = await tx.sequence();
  const messages: MessageRow[] = [];
  const entries: Entry[] = [];
  const soonClaimed: Entry[] = [];
  const overflowing: Copy[] = [];
  const keys: Tables["idempotencyKeys"][] = [];
  const dropped = new Map<string, number>();

  const logged: Logged[] = [];

  for (const { publication, size, placements, logging, digest, confirm } of admitted) {
    confirm.id = nextId();
    const message = {
      id: confirm.id,
      publishedAt: now,
      size,
      ttlMs: publication.ttlMs,
      keyHash: keyHashOf(publication.properties.partitionKey),
    };
    for (const { queue, fate, isAbsent } of placements) {
      if (fate === "enter") {
        const entry = newEntry(newCopy(nextId(), message, queue, now), queue);
        entries.push(entry);
        if (keepsUp(queue)) soonClaimed.push(entry);
      } else if (fate === "overflow") overflowing.push(newCopy(nextId(), message, queue, now));
      else if (fate === "pass-by") queue.counts.passedBy += 1;
      else {
        // Thousands of sessions may be away, and the audit trail is kept for ever.
        const target = isAbsent ? "Absent subscribers" : queue.name;
        dropped.set(target, (dropped.get(target) ?? 0) + 1);
        queue.counts.dropped += 1;
        tx.emit(
          queue,
          { messageId: message.id, publishedAt: now },
          { event: "removed", why: "no-room" },
          now,
        );
      }
    }
    const refs = placements.filter(isStored).length;
    const isLogged = logging === "logged";
    if (refs > 0 || isLogged) {
      const sentToQueueId = "queue" in publication.to ? (placements[0]?.queue.id ?? null) : null;
      const row = messageRow(publication, {
        id: message.id,
        size,
        refs,
        logged: isLogged ? 1 : 0,
        publishedAt: now,
        sentToQueueId,
      });
      messages.push(row);
      const { id, ttlMs, keyHash } = message;
      if (isLogged)
        logged.push({
          id,
          topic: row.topic,
          sentToQueueId,
          size,
          publishedAt: now,
          loggedAt: now,
          ttlMs,
          keyHash,
        });
      if (soonClaimed.at(-1)?.messageId === id)
        tx.recent?.addMessage(storedMessage(row, publication, false), size);
      workspace.counts.bytes += message.size;
      if (refs === 0) workspace.counts.logOnlyBytes += message.size;
    }
    if (logging === "filtered-out") workspace.counts.filteredOut += 1;
    if (digest !== null)
      keys.push({ digest, messageId: message.id, publishedAt: now, queues: confirm.queues });
    workspace.counts.published += 1;
    if (placements.every(({ fate }) => fate === "pass-by")) workspace.counts.unrouted += 1;
  }

  await tx.sql.insertMany("messages", messages);
  await tx.sql.insertMany("idempotencyKeys", keys);
  await insertEntries(tx, entries);
  tx.recent?.addEntries(soonClaimed);
  await setAside(tx, overflowing, "queue-full", now);
  await addToLog(tx, workspace, logged);
  await keepWithinQuota(tx, workspace, now);
  for (const [target, count] of dropped) {
    workspace.counts.crowdedOut += count;
    await recordPolicy(tx, workspace.id, now, { action: "messages.drop", target, count });
  }
}
