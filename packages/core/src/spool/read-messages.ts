import type { MessageRow } from "@respool/store";
import { hasItsChecksum, parseEnvelope, prepared } from "@respool/store";
import type { Tx } from "../tx.ts";
import type { Message, MessageHead } from "./message.ts";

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
export type StoredMessage = Message & { damaged: boolean };

const readWhole = prepared(({ db, oneOf }, { ids }: { ids: number[] }) =>
  db
    .selectFrom("messages")
    .select([...HEAD_COLUMNS, "bodyRest", "checksum"])
    .where("id", "in", oneOf(ids)),
);

const parsed = parseEnvelope<Message["headers"], Message["properties"]>;
const UNREADABLE = { headers: [], properties: {} };

export function storedMessage(
  { id, topic, sentToQueueId, contentType, publishedAt }: HeadRow,
  { headers, properties, body }: Pick<Message, "headers" | "properties" | "body">,
  damaged: boolean,
): StoredMessage {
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
): Promise<(copy: Refers) => StoredMessage> {
  const messages: StoredMessage[] = [];
  const ids: number[] = [];
  for (const { messageId } of copies) {
    const recent = tx.recent?.takeMessage<StoredMessage>(messageId);
    if (recent) messages.push(recent);
    else ids.push(messageId);
  }
  for (const row of ids.length === 0 ? [] : (await tx.sql.run(readWhole(tx.sql, { ids }))).rows) {
    const body = row.bodyRest ? Buffer.concat([row.bodyStart, row.bodyRest]) : row.bodyStart;
    const read = parsed(row);
    const { headers, properties } = read ?? UNREADABLE;
    messages.push(storedMessage(row, { headers, properties, body }, !read || !hasItsChecksum(row)));
  }
  return lookUp(messages);
}
