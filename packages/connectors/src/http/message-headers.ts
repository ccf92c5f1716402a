import type { OutgoingMessage } from "@respool/core";
import { Webhook } from "standardwebhooks";
import { contentCodings } from "../content-coding.ts";

// W3C Trace Context: version ff and ids of all zeros are invalid, and only later versions may add fields.
const TRACEPARENT =
  /^(?!ff|00.{54})[0-9a-f]{2}-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}(-[!-~]*)?$/;

function encodeTopic(topic: string): string {
  return topic.toWellFormed().replace(/[^!-$&-~]+/g, encodeURIComponent);
}

// Commas are encoded too, so a receiver that joins repeated headers can still take them apart.
function encodeValue(value: string): string {
  return encodeURIComponent(value.toWellFormed());
}

function encodeName(name: string): string {
  return encodeValue(name).replaceAll("(", "%28").replaceAll(")", "%29");
}

export function messageHeaders(message: OutgoingMessage): [name: string, value: string][] {
  const headers: [string, string][] = [
    ["Respool-Message-Id", message.id],
    ["Respool-Topic", encodeTopic(message.topic)],
    ["Respool-Attempt", String(message.attempt)],
    ["Respool-Replayed", String(message.replayed)],
    ["Idempotency-Key", message.idempotencyKey],
  ];
  if (message.contentType) headers.push(["Content-Type", message.contentType]);
  const codings = contentCodings(message);
  if (codings.length > 0) headers.push(["Content-Encoding", codings.join(", ")]);
  if (message.traceparent && TRACEPARENT.test(message.traceparent)) {
    headers.push(["traceparent", message.traceparent]);
  }
  for (const [name, value] of message.headers) {
    headers.push([`Respool-Header-${encodeName(name)}`, encodeValue(value)]);
  }
  return headers;
}

/** The Standard Webhooks headers for a message that is sent at `now`. */
export type Signer = (message: OutgoingMessage, now: number) => [name: string, value: string][];

function webhookOf(secret: string): Webhook {
  try {
    return new Webhook(secret);
  } catch {
    // Not base64. Given as text, the library would cut each character to one byte.
    return new Webhook(Buffer.from(secret), { format: "raw" });
  }
}

export function createSigner(secret: string | null): Signer {
  if (secret === null) return () => [];
  const webhook = webhookOf(secret);
  return ({ idempotencyKey, body }, now) => [
    ["webhook-id", idempotencyKey],
    ["webhook-timestamp", String(Math.floor(now / 1_000))],
    ["webhook-signature", webhook.sign(idempotencyKey, new Date(now), body)],
  ];
}
