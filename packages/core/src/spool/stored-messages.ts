import { bodyColumns, hasItsChecksum, type MessageRow, parseEnvelope, prepared } from "@respool/store";
import { groupBy } from "../group-by.ts";
import type { Tx } from "../tx.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";
import {
  type CheckedMessage,
  type Message,
  type MessageHead,
  type Publication,
  storedJson,
  topicOf,
} from "./message.ts";

// A message is stored once, however many queues hold a copy, and is deleted with its last reference.

export function messageRow(
  publication: Publication,
  stored: Pick<MessageRow, "id" | "refs" | "logged" | "publishedAt" | "sentToQueueId" | "size">,
): MessageRow {
  const { body, contentType } = publication;
  const [headers, properties] = [storedJson(publication.headers), storedJson(publication.properties)];
  const { checksum, bodyStart, bodyRest } = bodyColumns(body, { headers, properties });
  return {
    id: stored.id,
    refs: stored.refs,
    logged: stored.logged,
    ttlMs: publication.ttlMs,
    size: stored.size,
    publishedAt: stored.publishedAt,
    checksum,
    originalId: null,
    sentToQueueId: stored.sentToQueueId,
    topic: topicOf(publication),
    contentType,
    headers,
    properties,
    bodyStart,
    bodyRest,
  };
}

const HEAD_COLUMNS = [
  "id",
  "publishedAt",
  "sentToQueueId",
  "topic",
  "contentType",
  "headers",
  "properties",
  "bodyStart",
] as const;

type HeadRow = Pick<MessageRow, (typeof HEAD_COLUMNS)[number]>;
type Refers = { messageId: number };

const readWhole = prepared(({ db, oneOf }, { ids }: { ids: number[] }) =>
  db
    .selectFrom("messages")
    .select([...HEAD_COLUMNS, "bodyRest", "checksum"])
    .where("id", "in", oneOf(ids)),
);

const parsed = parseEnvelope<Message["headers"], Message["properties"]>;
const UNREADABLE = { headers: [], properties: {} };

export function checkedMessage(
  { id, topic, sentToQueueId, contentType, publishedAt }: HeadRow,
  { headers, properties, body }: Pick<Message, "headers" | "properties" | "body">,
  damaged: boolean,
): CheckedMessage {
  const size = body.length;
  return { id, topic, sentToQueueId, contentType, headers, properties, size, publishedAt, body, damaged };
}

function headOf(row: HeadRow & { restBytes: number | null }): MessageHead {
  const { id, topic, sentToQueueId, contentType, publishedAt, bodyStart: start } = row;
  const size = start.length + (row.restBytes ?? 0);
  return { id, topic, sentToQueueId, contentType, size, publishedAt, start, ...(parsed(row) ?? UNREADABLE) };
}

function lookUp<Found extends { id: number }>(messages: readonly Found[]): (copy: Refers) => Found {
  const byId = new Map(messages.map((message) => [message.id, message]));
  return ({ messageId }) => {
    const message = byId.get(messageId);
    if (!message) throw new Error(`The store refers to a message ${messageId} that is not there.`);
    return message;
  };
}

/** Reads the messages behind some copies, and gives a look-up for each copy's. */
export async function readHeads(tx: Tx, copies: readonly Refers[]): Promise<(copy: Refers) => MessageHead> {
  const ids = tx.sql.oneOf(copies.map((copy) => copy.messageId));
  const rows = await tx.db
    .selectFrom("messages")
    .select(HEAD_COLUMNS)
    // Both databases know a value's length without reading it.
    .select((eb) => eb.fn<number | null>("length", ["bodyRest"]).as("restBytes"))
    .where("id", "in", ids)
    .execute();
  return lookUp(rows.map(headOf));
}

/** As `readHeads`, with whole bodies. One that no longer has its checksum is `damaged`. */
export async function readMessages(
  tx: Tx,
  copies: readonly Refers[],
): Promise<(copy: Refers) => CheckedMessage> {
  const messages: CheckedMessage[] = [];
  const ids: number[] = [];
  for (const { messageId } of copies) {
    const recent = tx.recentMessages?.take(messageId);
    if (recent) messages.push(recent);
    else ids.push(messageId);
  }
  for (const row of ids.length === 0 ? [] : (await tx.sql.run(readWhole(tx.sql, { ids }))).rows) {
    const body = row.bodyRest ? Buffer.concat([row.bodyStart, row.bodyRest]) : row.bodyStart;
    const read = parsed(row);
    const { headers, properties } = read ?? UNREADABLE;
    messages.push(checkedMessage(row, { headers, properties, body }, !read || !hasItsChecksum(row)));
  }
  return lookUp(messages);
}

type Release = { ids: number[]; references: number };

const deleteUnneeded = prepared(({ db, oneOf }, { ids, references }: Release) =>
  db
    .deleteFrom("messages")
    .where("id", "in", oneOf(ids))
    .where("refs", "=", references)
    .where("logged", "=", 0)
    .where("originalId", "is", null),
);
const lowerReferences = prepared(({ db, oneOf }, { ids, references }: Release) =>
  db
    .updateTable("messages")
    .set((eb) => ({ refs: eb("refs", "-", references) }))
    .where("id", "in", oneOf(ids))
    .returning(["id", "refs", "size", "originalId"]),
);

/** An edit is never in the replay log, and takes its reference to the original with it. */
async function deleteEdit(tx: Tx, workspace: WorkspaceRecord, id: number, originalId: number): Promise<void> {
  await tx.db.deleteFrom("messages").where("id", "=", id).execute();
  const original = tx.db
    .selectFrom("messages")
    .select(["id as messageId", "size"])
    .where("id", "=", originalId);
  await releaseMessages(tx, workspace, await original.execute());
}

/** Call it for copies that are gone for good. A body goes with its last reference. */
export async function releaseMessages(
  tx: Tx,
  workspace: WorkspaceRecord,
  copies: readonly { messageId: number; size: number }[],
): Promise<void> {
  const byMessage = groupBy(copies, (copy) => copy.messageId);
  for (const [references, messages] of groupBy(byMessage, ([, same]) => same.length)) {
    const release = { ids: messages.map(([id]) => id), references };
    const { numAffectedRows } = await tx.sql.run(deleteUnneeded(tx.sql, release));
    for (const [, [copy]] of messages) workspace.counts.bytes -= copy?.size ?? 0;
    if (Number(numAffectedRows) === messages.length) continue;
    const { rows: kept } = await tx.sql.run(lowerReferences(tx.sql, release));
    for (const { id, refs, size, originalId } of kept) {
      if (refs === 0 && originalId !== null) {
        await deleteEdit(tx, workspace, id, originalId);
        continue;
      }
      workspace.counts.bytes += size;
      if (refs === 0) workspace.counts.logOnlyBytes += size;
    }
  }
}

/** Gives entries that lean on the replay log's reference one of their own. */
export async function ownMessages(
  tx: Tx,
  workspace: WorkspaceRecord,
  copies: readonly { messageId: number }[],
): Promise<void> {
  // A queue borrows a message once, so a call for one queue names none twice.
  if (copies.length === 0) return;
  const raised = await tx.db
    .updateTable("messages")
    .set((eb) => ({ refs: eb("refs", "+", 1) }))
    .where("id", "in", tx.sql.oneOf(copies.map((copy) => copy.messageId)))
    .returning(["refs", "size"])
    .execute();
  for (const { refs, size } of raised) if (refs === 1) workspace.counts.logOnlyBytes -= size;
}
