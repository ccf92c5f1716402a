import { crc32 } from "node:zlib";
import type { Refusal } from "@respool/contracts";
import type { RetainedRow } from "@respool/store";
import { type Publication, topicOf } from "../spool/message.ts";
import type { Confirm } from "../spool/spool-store.ts";
import type { Tx } from "../tx.ts";
import { type RetainedTotals, validateRetainedTotals } from "./retained-limits.ts";

interface Retaining {
  publication: Publication;
  confirm: Pick<Confirm, "publishedAt" | "lifetimeMs">;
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
export async function replaceRetained(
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
