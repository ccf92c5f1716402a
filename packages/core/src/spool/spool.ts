import { Refusal } from "@respool/contracts";
import type { Engine, MessageRow, Progress, Tables } from "@respool/store";
import { recordPolicy } from "../audit/record-action.ts";
import { type Copy, type Entry, keyHashOf, newCopy, newEntry } from "../delivery/entry.ts";
import { insertEntries } from "../delivery/queue-entries.ts";
import { lifetimeMs } from "../expiry/lifetime.ts";
import { type At, command } from "../operation.ts";
import { setAside } from "../overflow/set-aside.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { keepsUp } from "../queues/queue-rules.ts";
import { accepted } from "../refusal.ts";
import { addToLog, type Logged } from "../replay-log/log-rows.ts";
import { loggingOf } from "../replay-log/log-rules.ts";
import { keepWithinQuota } from "../replay-log/trim.ts";
import { retain } from "../retained/retained.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";
import { Admission, type Confirm, isStored, type Placement } from "./admission.ts";
import { earlierConfirms, forgetKeys, keyDigest } from "./idempotency.ts";
import { type Publication, type RoutedPublication, storedBytes } from "./message.ts";
import { checkedMessage, messageRow } from "./stored-messages.ts";

interface Append {
  /** The version by which the messages were routed. */
  settingsVersion: number;
  messages: readonly RoutedPublication[];
  /** Those of their queues that hold the subscription of a client that is not connected. */
  absentQueueIds: ReadonlySet<number>;
}

interface Admitted {
  publication: Publication;
  size: number;
  placements: Placement[];
  logging: ReturnType<typeof loggingOf>;
  digest: string | null;
  /** Its id is filled in when it is stored. */
  confirm: Confirm;
}

async function append(
  tx: Tx,
  engine: Engine,
  { workspaceId, now }: At,
  { settingsVersion, messages, absentQueueIds }: Append,
): Promise<Confirm[] | Refusal | "stale-settings"> {
  const workspace = await tx.workspaces.get(workspaceId);
  if (workspace.settingsVersion !== settingsVersion) return "stale-settings";

  const digests = messages.map(({ publication }) => keyDigest(workspaceId, publication));
  const confirmed = await earlierConfirms(
    tx,
    digests.filter((digest) => digest !== null),
    now,
  );
  const admission = new Admission(workspace, absentQueueIds);
  const admitted: Admitted[] = [];
  const confirms: { confirm: Confirm; repeated: boolean }[] = [];
  for (const [index, routed] of messages.entries()) {
    const { publication, queueIds } = routed;
    const digest = digests[index] ?? null;
    const earlier = digest === null ? undefined : confirmed.get(digest);
    if (earlier) {
      confirms.push({ confirm: earlier, repeated: true });
      continue;
    }
    if (queueIds.length > 1) await tx.preloadQueues(queueIds);
    const queues: QueueRecord[] = [];
    for (const id of queueIds) queues.push(await tx.queues.get(id));
    const size = storedBytes(publication);
    const placements = admission.place(publication, size, queues);
    if (placements instanceof Refusal) return placements;
    const logging = loggingOf(workspace, routed);
    const confirm = {
      id: 0,
      publishedAt: now,
      queues: placements.filter(({ fate }) => fate === "enter").length,
      placements,
      logged: logging === "logged",
      lifetimeMs: lifetimeMs(publication.ttlMs, workspace.settings.expiry),
      repeated: false,
    };
    admitted.push({ publication, size, placements, logging, digest, confirm });
    if (digest !== null) confirmed.set(digest, confirm);
    confirms.push({ confirm, repeated: false });
  }

  // The first publish may have committed and not reached the standby. Only a commit that writes waits for that.
  if (engine.peers && admitted.length === 0) await tx.newId();
  const stored = admitted.filter(
    ({ publication, placements, logging }) =>
      logging === "logged" ||
      placements.some(isStored) ||
      (publication.retain && publication.body.length > 0),
  );
  if (stored.length > 0 && !engine.hasRoomFor(stored.reduce((bytes, { size }) => bytes + size, 0))) {
    return new Refusal(
      "disk-full",
      "The server's disk is nearly full, and nothing was stored. Free some space, or consume or discard messages.",
    );
  }
  const refusal = await retain(tx, workspaceId, admitted);
  if (refusal) return refusal;
  if (admitted.length > 0) await storeAdmitted(tx, workspace, admitted, now);
  return confirms.map(({ confirm, repeated }) => (repeated ? { ...confirm, repeated } : confirm));
}

async function storeAdmitted(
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
    for (const { queueId, fate, isAbsent } of placements) {
      const queue = tx.queues.loaded(queueId);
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
      const sentToQueueId = "queue" in publication.to ? (placements[0]?.queueId ?? null) : null;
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
        tx.recentMessages?.add(checkedMessage(row, publication, false), size);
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

export const spool = {
  /**
   * Stores all or none. A message whose idempotency key and topic are known gets its first confirm.
   * After `stale-settings` the caller routes the messages anew.
   */
  append: async (database: CoreDatabase, at: At, request: Append): Promise<Confirm[] | "stale-settings"> =>
    accepted(await database.write((tx) => append(tx, database.engine, at, request))),
  forgetKeys: command(forgetKeys),
  /** Gives some of the space of deleted rows back to the file system. */
  reclaimSpace: (database: CoreDatabase): Promise<Progress> => database.engine.reclaimSpace(),
};
