import { type EditRequest, type EditResult, Refusal } from "@respool/contracts";
import { bodyBytes, bodyColumns, type Engine } from "@respool/store";
import { recordAction } from "../audit/record-action.ts";
import { messageIdOf } from "../ids.ts";
import type { At } from "../operation.ts";
import { isStale, replayParked } from "../parked/parking-lot.ts";
import { findParked, replayTarget } from "../parked/selection.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { keepWithinQuota } from "../replay-log/trim.ts";
import { validateOrigin } from "../sources/origin-queue.ts";
import { bodyTooLarge, spoolRoomBytes } from "../spool/admission.ts";
import { type HeaderPairs, storedJson } from "../spool/message.ts";
import { ownMessages, readHeads, releaseMessages } from "../spool/stored-messages.ts";
import type { Tx } from "../tx.ts";
import { FAILED_MESSAGES } from "./failed-messages.ts";
import { countFailure, type FailureRecord, revisionOf } from "./failure-record.ts";
import { unacknowledged, validateReplayAllowed, validateTarget } from "./replay-rules.ts";
import { withEvent } from "./timeline.ts";

type Edit = Omit<EditRequest, "body"> & { id: string; body: Buffer; maxBodyBytes: number };

/** An edit is plain text, which its reader must not be told to unpack. */
function unpackedHeaders(stored: string | null): string | null {
  const pairs: HeaderPairs = JSON.parse(stored ?? "[]");
  return storedJson(pairs.filter(([name]) => name.toLowerCase() !== "content-encoding"));
}

function validateEdit(
  failure: FailureRecord,
  target: QueueRecord,
  edit: Edit & { storedBytes: number },
  now: number,
): Refusal | null {
  // A failure keeps its id, so without this a second operator's edit would follow the first's unseen.
  if (edit.revision !== revisionOf(failure)) {
    return new Refusal(
      "changed-meanwhile",
      "This message has left Failed messages and come back since you read it, perhaps with another payload. Nothing was sent. Read it again first.",
    );
  }
  if (!edit.deliverStale && isStale(failure, target, now)) return unacknowledged();
  const { workspace } = target;
  if (edit.storedBytes > spoolRoomBytes(workspace)) {
    return new Refusal(
      "spool-full",
      `The edit is kept beside the original, and there is no room for it under the workspace's maxSpoolMb of ${workspace.settings.maxSpoolMb}. Nothing was sent. Consume or discard messages, or raise the quota.`,
    );
  }
  return validateTarget(target) ?? validateReplayAllowed(workspace);
}

/** The edit is a message of its own, so other queues' copies and the replay log are not touched. */
export async function editAndReplay(
  tx: Tx,
  engine: Engine,
  { workspaceId, now }: At,
  edit: Edit,
  actor: string,
): Promise<EditResult | Refusal> {
  const toQueue = await replayTarget(tx, workspaceId, edit);
  if (toQueue instanceof Refusal) return toQueue;
  if (edit.body.length > edit.maxBodyBytes) return bodyTooLarge(edit.maxBodyBytes);
  const failure = await findParked(tx, FAILED_MESSAGES, workspaceId, edit.id);
  if (failure instanceof Refusal) return failure;
  const queue = await tx.queues.get(failure.queueId);
  const target = toQueue ?? queue;
  const { workspace } = queue;
  const before = await tx.db
    .selectFrom("messages")
    .selectAll()
    .where("id", "=", failure.messageId)
    .executeTakeFirstOrThrow();
  const headers = unpackedHeaders(before.headers);
  const droppedBytes = Buffer.byteLength(before.headers ?? "") - Buffer.byteLength(headers ?? "");
  const size = before.size - bodyBytes(before) - droppedBytes + edit.body.length;
  const refusal =
    validateEdit(failure, target, { ...edit, storedBytes: size }, now) ?? validateOrigin(queue, target);
  if (refusal) return refusal;
  if (!engine.hasRoomFor(size))
    return new Refusal(
      "disk-full",
      "The server's disk is nearly full, and nothing was sent. Free some space.",
    );

  const originalId = before.originalId ?? before.id;
  const row = {
    ...before,
    ...bodyColumns(edit.body, { ...before, headers }),
    headers,
    id: await tx.newId(),
    size,
    refs: 1,
    logged: 0 as const,
    originalId,
  };
  await tx.sql.insertMany("messages", [row]);
  workspace.counts.bytes += row.size;
  await ownMessages(tx, workspace, [{ messageId: originalId }]);
  await releaseMessages(tx, workspace, [failure]);

  const history = withEvent(failure.history, { at: now, type: "edited", actor });
  const edited = { ...failure, messageId: row.id, size: row.size, history };
  // It leaves the failures at its new size.
  if (!failure.inOverflow) {
    countFailure(queue, failure, -1);
    countFailure(queue, edited, 1);
  }
  const [from, to] = [messageIdOf(failure), messageIdOf(edited)];
  tx.emitEach(queue, [failure, edited], { event: "edited", from, to, by: actor }, now);
  await replayParked(tx, FAILED_MESSAGES, [edited], target, { actor, now, probe: true });
  await keepWithinQuota(tx, workspace, now);
  await recordAction(
    tx,
    workspaceId,
    { actor, now },
    {
      action: "failures.edit",
      target: `${target.name}: ${from}`,
      count: 1,
    },
  );
  return { messageId: to, queue: target.name };
}

export async function originalOf(
  tx: Tx,
  messageId: number,
): Promise<{ messageId: number; size: number } | null> {
  const edit = await tx.db
    .selectFrom("messages")
    .select("originalId")
    .where("id", "=", messageId)
    .executeTakeFirst();
  if (!edit?.originalId) return null;
  const original = { messageId: edit.originalId };
  return { ...original, size: (await readHeads(tx, [original]))(original).size };
}
