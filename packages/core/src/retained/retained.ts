import { crc32 } from "node:zlib";
import { MB, Refusal } from "@respool/contracts";
import { type Progress, progressOver, type RetainedRow, STEP_ROWS } from "@respool/store";
import { groupBy } from "../group-by.ts";
import { hasWildcard } from "../mqtt-sessions/filter.ts";
import { type At, command, query } from "../operation.ts";
import { sizeInWords } from "../spool/admission.ts";
import { type Message, type Publication, topicOf } from "../spool/message.ts";
import { SubscriptionTree } from "../topics/subscription-tree.ts";
import type { Tx } from "../tx.ts";

const TOPICS_PER_PAGE = 500;
const BYTES_PER_PAGE = MB;

export interface RetainedMessage {
  message: Omit<Message, "id" | "sentToQueueId">;
  expiresAt: number | null;
}

interface RetainedTotals {
  messages: number;
  bytes: number;
}

/** For each workspace. */
export const MOST_RETAINED: RetainedTotals = { messages: 100_000, bytes: 256 * MB };

function validateRetainedTotals({ messages, bytes }: RetainedTotals): Refusal | null {
  if (messages <= MOST_RETAINED.messages && bytes <= MOST_RETAINED.bytes) return null;
  return new Refusal(
    "spool-full",
    `A workspace retains at most ${MOST_RETAINED.messages} messages and ${sizeInWords(MOST_RETAINED.bytes)}. Nothing was stored. Clear a topic by retaining an empty message on it.`,
  );
}

interface Retaining {
  publication: Publication;
  confirm: { publishedAt: number; lifetimeMs: number | null };
}

function retainedRow(workspaceId: number, { publication, confirm }: Retaining): RetainedRow {
  const { body, contentType, headers, properties } = publication;
  const { publishedAt, lifetimeMs } = confirm;
  const topic = topicOf(publication);
  const envelope = JSON.stringify({ contentType, headers, properties, publishedAt });
  const bytes = body.length + Buffer.byteLength(topic) + Buffer.byteLength(envelope);
  const expiresAt = lifetimeMs === null ? null : publishedAt + lifetimeMs;
  return { workspaceId, topic, bytes, expiresAt, checksum: crc32(body), envelope, body };
}

/** Takes out what these topics have, and puts in the rows. Changes nothing if that would pass the limits. */
async function replaceRetained(
  tx: Tx,
  workspaceId: number,
  topics: readonly string[],
  rows: readonly RetainedRow[],
): Promise<Refusal | null> {
  const oneOfTopics = tx.sql.oneOf(topics);
  const replaced = await tx.db
    .selectFrom("retained")
    .select("bytes")
    .where("workspaceId", "=", workspaceId)
    .where("topic", "in", oneOfTopics)
    .execute();
  const before = await tx.db
    .selectFrom("retainedTotals")
    .selectAll()
    .where("id", "=", workspaceId)
    .executeTakeFirst();
  const sum = (some: readonly { bytes: number }[]): number => some.reduce((all, { bytes }) => all + bytes, 0);
  const totals: RetainedTotals = {
    messages: (before?.messages ?? 0) + rows.length - replaced.length,
    bytes: (before?.bytes ?? 0) + sum(rows) - sum(replaced),
  };
  const refusal = validateRetainedTotals(totals);
  if (refusal) return refusal;
  await tx.db
    .deleteFrom("retained")
    .where("workspaceId", "=", workspaceId)
    .where("topic", "in", oneOfTopics)
    .execute();
  await tx.sql.insertMany("retained", rows);
  if (before) await tx.update("retainedTotals", workspaceId, totals);
  else await tx.sql.insertMany("retainedTotals", [{ id: workspaceId, ...totals }]);
  return null;
}

/** MQTT 5, 3.3.1.3: a topic keeps the last message that asks for it, and an empty one clears the topic. */
export async function retain(
  tx: Tx,
  workspaceId: number,
  admitted: readonly Retaining[],
): Promise<Refusal | null> {
  const lastOf = new Map<string, Retaining>();
  for (const one of admitted) if (one.publication.retain) lastOf.set(topicOf(one.publication), one);
  if (lastOf.size === 0) return null;
  const kept = [...lastOf.values()].filter(({ publication }) => publication.body.length > 0);
  const rows = kept.map((one) => retainedRow(workspaceId, one));
  return replaceRetained(tx, workspaceId, [...lastOf.keys()], rows);
}

async function forgetExpired(tx: Tx, now: number): Promise<Progress> {
  const rows = await tx.db
    .selectFrom("retained")
    .select(["workspaceId", "topic"])
    .where("expiresAt", "<=", now)
    .limit(STEP_ROWS)
    .execute();
  for (const [workspaceId, own] of groupBy(rows, (row) => row.workspaceId)) {
    const topics = own.map(({ topic }) => topic);
    await replaceRetained(tx, workspaceId, topics, []);
  }
  return progressOver(rows);
}

/** Leaves out those that have expired or are damaged. */
async function read(tx: Tx, { workspaceId, now }: At, topics: readonly string[]): Promise<RetainedMessage[]> {
  const rows = await tx.db
    .selectFrom("retained")
    .selectAll()
    .where("workspaceId", "=", workspaceId)
    .where("topic", "in", tx.sql.oneOf(topics))
    .orderBy("topic")
    .execute();
  return rows
    .filter(({ expiresAt }) => expiresAt === null || expiresAt > now)
    .filter(({ body, checksum }) => crc32(body) === checksum)
    .map(({ topic, envelope, body, expiresAt }) => ({
      message: { ...JSON.parse(envelope), topic, body, size: body.length },
      expiresAt,
    }));
}

/** Some of those that an MQTT filter matches, beyond the topic `after`. `next` is null if no page follows. */
async function page(
  tx: Tx,
  at: At,
  filter: string,
  after: string,
): Promise<{ messages: RetainedMessage[]; next: string | null }> {
  if (!hasWildcard(filter)) return { messages: after === "" ? await read(tx, at, [filter]) : [], next: null };
  const tree = new SubscriptionTree<true>().add(true, [filter], "mqtt");
  // Without its last slash, as "a/#" matches "a".
  const prefix = filter.slice(0, Math.max(filter.search(/[+#]/) - 1, 0));
  const rows = await tx.db
    .selectFrom("retained")
    .select(["topic", "bytes"])
    .where("workspaceId", "=", at.workspaceId)
    .where("topic", after === "" ? ">=" : ">", after || prefix)
    .orderBy("topic")
    .limit(TOPICS_PER_PAGE)
    .execute();
  const topics: string[] = [];
  let pageBytes = 0;
  let next: string | null = null;
  for (const { topic, bytes } of rows) {
    if (pageBytes >= BYTES_PER_PAGE || !topic.startsWith(prefix)) break;
    next = topic;
    if (tree.match(topic).size === 0) continue;
    topics.push(topic);
    pageBytes += bytes;
  }
  return { messages: topics.length > 0 ? await read(tx, at, topics) : [], next };
}

/** A message is retained by the append that publishes it. */
export const retained = { read: query(read), page: query(page), forgetExpired: command(forgetExpired) };
