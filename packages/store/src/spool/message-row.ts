import { crc32 } from "node:zlib";
import { type Publication, storedBytes, storedJson, topicOf } from "@respool/core";
import type { MessageRow } from "../tables.ts";

const BODY_START_BYTES = 4_096;

export function bodyColumns(body: Buffer): Pick<MessageRow, "checksum" | "bodyStart" | "bodyRest"> {
  const isLong = body.length > BODY_START_BYTES;
  return {
    checksum: crc32(body),
    bodyStart: isLong ? body.subarray(0, BODY_START_BYTES) : body,
    bodyRest: isLong ? body.subarray(BODY_START_BYTES) : null,
  };
}

export function bodyBytes({ bodyStart, bodyRest }: Pick<MessageRow, "bodyStart" | "bodyRest">): number {
  return bodyStart.length + (bodyRest?.length ?? 0);
}

export function hasItsChecksum(row: Pick<MessageRow, "checksum" | "bodyStart" | "bodyRest">): boolean {
  const ofStart = crc32(row.bodyStart);
  return (row.bodyRest ? crc32(row.bodyRest, ofStart) : ofStart) === row.checksum;
}

export function messageRow(
  publication: Publication,
  stored: Pick<MessageRow, "id" | "refs" | "logged" | "publishedAt" | "sentToQueueId"> & { size?: number },
): MessageRow {
  const { body, contentType, headers, properties } = publication;
  const { checksum, bodyStart, bodyRest } = bodyColumns(body);
  return {
    id: stored.id,
    refs: stored.refs,
    logged: stored.logged,
    ttlMs: publication.ttlMs,
    size: stored.size ?? storedBytes(publication),
    publishedAt: stored.publishedAt,
    checksum,
    originalId: null,
    sentToQueueId: stored.sentToQueueId,
    topic: topicOf(publication),
    contentType,
    headers: storedJson(headers),
    properties: storedJson(properties),
    bodyStart,
    bodyRest,
  };
}
