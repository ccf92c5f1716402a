import { hash } from "node:crypto";
import type { Publication } from "@respool/core";
import {
  type BrokerEvent,
  bodyView,
  type EventDetail,
  isoTime,
  levelOf,
  messageIdOf,
  pairsIfNeeded,
  toHeaders,
} from "@respool/core";

/** Remembers its last answer, as the lines of a batch say much the same. */
function remembering<Value>(write: (value: Value) => string): (value: Value) => string {
  let last: { value: Value; text: string } | null = null;
  return (value) => {
    if (last?.value !== value) last = { value, text: write(value) };
    return last.text;
  };
}

const workspaceJson = remembering<string>(JSON.stringify);
const queueJson = remembering<string>(JSON.stringify);
const fieldsOf = remembering((detail: EventDetail) => JSON.stringify(detail).slice(1, -1));

function headerNames({ headers }: Publication): string[] {
  return headers.map(([name]) => name);
}

/** Lines are joined from texts: one object for each would cost more than storing its message does. */
export function generalLine(
  { at, workspace, queue, message, detail }: BrokerEvent,
  publication?: Publication,
): string {
  const start = `{"time":"${isoTime(at)}","level":"${levelOf(detail)}","workspace":${workspaceJson(workspace)}`;
  const about = message ? `,"messageId":"${messageIdOf(message)}"` : "";
  const place = queue === null ? "" : `,"queue":${queueJson(queue)}`;
  const headers = publication ? `,"headerNames":${JSON.stringify(headerNames(publication))}` : "";
  return `${start}${about}${place},${fieldsOf(detail)}${headers}}`;
}

/** What the publisher wrote, which may be personal or secret. */
function contentOf({ headers, properties, body }: Publication): object {
  return {
    headers: toHeaders(headers),
    headerPairs: pairsIfNeeded(headers),
    partitionKey: properties.partitionKey,
    traceparent: properties.traceparent,
    mqtt: properties.mqtt,
    ...bodyView(body),
  };
}

/** The names are those of a batch publish, so that the message can be published again. */
export function messageLine(
  { at, workspace, message }: BrokerEvent,
  publication: Publication,
  withContent: boolean,
): string {
  const { to, direct, deliverToOne, contentType, ttlMs, body } = publication;
  const line = {
    publishedAt: isoTime(at),
    workspace,
    messageId: message && messageIdOf(message),
    topic: "topic" in to ? to.topic : undefined,
    queue: "queue" in to ? to.queue : undefined,
    mode: direct ? "direct" : "persistent",
    deliverToOne: deliverToOne || undefined,
    contentType,
    headerNames: headerNames(publication),
    ttlMs: ttlMs || undefined,
    size: body.length,
    sha256: hash("sha256", body),
  };
  return JSON.stringify(withContent ? Object.assign(line, contentOf(publication)) : line);
}
