import type { MessageRow } from "@respool/store";
import { bodyColumns } from "@respool/store";
import { type Publication, storedBytes, storedJson, topicOf } from "./message.ts";

export function messageRow(
  publication: Publication,
  stored: Pick<MessageRow, "id" | "refs" | "logged" | "publishedAt" | "sentToQueueId"> & { size?: number },
): MessageRow {
  const { body, contentType } = publication;
  const [headers, properties] = [storedJson(publication.headers), storedJson(publication.properties)];
  const { checksum, bodyStart, bodyRest } = bodyColumns(body, { headers, properties });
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
    headers,
    properties,
    bodyStart,
    bodyRest,
  };
}
