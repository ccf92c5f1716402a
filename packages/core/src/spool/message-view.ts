import { isUtf8 } from "node:buffer";
import { type Envelope, encodingOf, publicMessageId, readableText } from "@respool/contracts";
import { type Entry, isReplayed } from "../delivery/entry.ts";
import { type Clocks, expiresAt } from "../expiry/lifetime.ts";
import { isoTime } from "../time.ts";
import { type MessageEnvelope, type MessageHead, toHeaders } from "./message.ts";

const PREVIEW_BYTES = 200;
const HEX_PREVIEW_BYTES = 32;

export function previewOf({ start, size, contentType }: MessageHead): string {
  const text = readableText(
    start.subarray(0, PREVIEW_BYTES),
    encodingOf(start, contentType),
    size > PREVIEW_BYTES,
  )?.replace(/^\uFEFF/, "");
  if (text !== undefined) return size > PREVIEW_BYTES ? `${text}…` : text;
  const hex = start
    .toString("hex", 0, HEX_PREVIEW_BYTES)
    .toUpperCase()
    .replace(/..(?!$)/g, "$& ");
  return size > HEX_PREVIEW_BYTES ? `${hex} …` : hex;
}

export function bodyView(body: Buffer): { body: string } | { bodyBase64: string } {
  return isUtf8(body) ? { body: body.toString() } : { bodyBase64: body.toString("base64") };
}

export function envelopeView(clocks: Clocks, message: MessageEnvelope): Envelope {
  return {
    topic: message.topic,
    contentType: message.contentType,
    headers: toHeaders(message.headers),
    size: message.size,
    publishedAt: isoTime(message.publishedAt),
    expiresAt: isoTime(expiresAt(clocks)),
    traceparent: message.properties.traceparent ?? null,
  };
}

export function deliveryView(
  entry: Entry,
  message: MessageEnvelope,
): Envelope & { id: string; attempt: number; replayed: boolean } {
  return {
    id: publicMessageId(message),
    ...envelopeView(entry, message),
    attempt: entry.attempts + 1,
    replayed: isReplayed(entry),
  };
}
