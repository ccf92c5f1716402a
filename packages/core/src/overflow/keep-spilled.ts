import type { Engine, MessageRow } from "@respool/store";
import { recordPolicy } from "../audit/record-action.ts";
import type { EventDetail } from "../logs/events.ts";
import type { At } from "../operation.ts";
import { type Stamp, spoolRoomBytes } from "../spool/admission.ts";
import { type Publication, storedBytes } from "../spool/message.ts";
import { messageRow, ownMessages } from "../spool/stored-messages.ts";
import type { Tx } from "../tx.ts";
import { type OverflowRecord, overflowRoomBytes } from "./overflow-record.ts";
import { addToOverflow } from "./set-aside.ts";

/** A message that a direct subscriber was too slow for. */
export interface Spilled {
  publication: Publication;
  confirm: Stamp;
  subscriber: string;
}

/** Stores what slow subscribers could not take. A body that a queue or the log has already is shared. */
export async function keepSpilled(
  tx: Tx,
  engine: Engine,
  { workspaceId, now }: At,
  spilled: readonly Spilled[],
): Promise<void> {
  const workspace = await tx.workspaces.get(workspaceId);
  let roomBytes = workspace.settings.overflow.enabled
    ? Math.min(overflowRoomBytes(workspace), spoolRoomBytes(workspace))
    : -1;
  const kept = spilled.filter(({ publication, confirm, subscriber }) => {
    const size = storedBytes(publication);
    roomBytes -= size;
    const fits = roomBytes >= 0 && engine.hasRoomFor(size);
    const detail: EventDetail = fits
      ? { event: "overflowed", why: "slow-subscriber", subscriber }
      : { event: "removed", why: "no-room" };
    tx.emit(workspace, { messageId: confirm.id, publishedAt: confirm.publishedAt }, detail, now);
    return fits;
  });
  workspace.counts.crowdedOut += spilled.length - kept.length;
  await recordPolicy(tx, workspaceId, now, {
    action: "messages.drop",
    target: "Slow subscribers",
    count: spilled.length - kept.length,
  });

  const ids = tx.sql.oneOf(kept.map(({ confirm }) => confirm.id));
  const stored = new Set(
    (await tx.db.selectFrom("messages").select("id").where("id", "in", ids).execute()).map(({ id }) => id),
  );
  const nextId = await tx.sequence();
  const fresh = new Map<number, MessageRow>();
  const records: OverflowRecord[] = [];
  for (const { publication, confirm, subscriber } of kept) {
    const { id: messageId, publishedAt, lifetimeMs } = confirm;
    const row = fresh.get(messageId);
    if (stored.has(messageId)) await ownMessages(tx, workspace, [{ messageId }]);
    else if (row) row.refs += 1;
    else
      fresh.set(
        messageId,
        messageRow(publication, {
          size: storedBytes(publication),
          id: messageId,
          refs: 1,
          logged: 0,
          publishedAt,
          sentToQueueId: null,
        }),
      );
    const id = nextId();
    const copy = {
      id,
      mark: id,
      queueId: null,
      messageId,
      publishedAt,
      size: storedBytes(publication),
      keyHash: null,
      lease: 0,
      generation: 0,
      history: "",
    };
    const clocks = {
      enteredAt: publishedAt,
      lifetimeMs,
      deadlineAt: lifetimeMs === null ? null : publishedAt + lifetimeMs,
    };
    const noFailure = {
      causeId: null,
      reason: null,
      failedAt: null,
      error: null,
      keptFrom: null,
      failureMark: null,
    };
    records.push({
      ...copy,
      ...clocks,
      ...noFailure,
      workspaceId,
      why: "slow-subscriber",
      at: now,
      subscriber,
    });
  }
  for (const { size } of fresh.values()) workspace.counts.bytes += size;
  await tx.sql.insertMany("messages", [...fresh.values()]);
  await addToOverflow(tx, records);
}
