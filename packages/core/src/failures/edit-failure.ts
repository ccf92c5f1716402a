import { type EditResult, Refusal } from "@respool/contracts";
import { bodyBytes, bodyColumns, type Engine } from "@respool/store";
import type { Act } from "../act.ts";
import { record } from "../audit/record.ts";
import { messageIdOf } from "../ids.ts";
import { keepWithinQuota } from "../replay-log/trim.ts";
import { validateOrigin } from "../sources/origin-queue.ts";
import { type HeaderPairs, storedJson } from "../spool/message.ts";
import { ownMessages, readHeads, readMessages, releaseMessages } from "../spool/stored-messages.ts";
import type { Tx } from "../tx.ts";
import { countFailure } from "./count-failure.ts";
import { validateEdit } from "./edit-rules.ts";
import type { Edit } from "./failure-store.ts";
import { failuresById } from "./read-failures.ts";
import { replayFailures } from "./take-failures.ts";
import { withEvent } from "./timeline.ts";

/** An edit is plain text, which its reader must not be told to unpack. */
function unpackedHeaders(stored: string | null): string | null {
  const pairs: HeaderPairs = JSON.parse(stored ?? "[]");
  return storedJson(pairs.filter(([name]) => name.toLowerCase() !== "content-encoding"));
}

/** The edit is a message of its own, so other queues' copies and the replay log are not touched. */
export async function editAndReplay(
  tx: Tx,
  engine: Engine,
  { workspaceId, id }: { workspaceId: number; id: number },
  edit: Edit,
  act: Act,
): Promise<EditResult | Refusal | null> {
  const [failure] = await failuresById(tx, workspaceId, [id]);
  if (!failure) return null;
  const queue = await tx.queues.get(failure.queueId);
  const target = await tx.queues.get(edit.toQueueId ?? queue.id);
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
    validateEdit(failure, target, { ...edit, storedBytes: size }, act.now) ?? validateOrigin(queue, target);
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

  const history = withEvent(failure.history, { at: act.now, type: "edited", actor: act.actor });
  const edited = { ...failure, messageId: row.id, size: row.size, history };
  // It leaves the failures at its new size.
  if (!failure.inOverflow) {
    countFailure(queue, failure, -1);
    countFailure(queue, edited, 1);
  }
  const [from, to] = [messageIdOf(failure), messageIdOf(edited)];
  tx.emitEach(queue, [failure, edited], { event: "edited", from, to, by: act.actor }, act.now);
  await replayFailures(tx, [edited], target, { ...act, type: "replayed", jobId: null }, { probe: true });
  await keepWithinQuota(tx, workspace, act.now);
  await record(tx, workspaceId, act, {
    action: "failures.edit",
    target: `${target.name}: ${from}`,
    count: 1,
  });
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

export async function originalBody(tx: Tx, workspaceId: number, id: number): Promise<Buffer | null> {
  const [failure] = await failuresById(tx, workspaceId, [id]);
  if (!failure) return null;
  const original = (await originalOf(tx, failure.messageId)) ?? failure;
  return (await readMessages(tx, [original]))(original).body;
}
