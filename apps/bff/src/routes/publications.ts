import { isUtf8 } from "node:buffer";
import { type BatchMessage, type PublishOptions, publishOptions } from "@respool/contracts";
import { type HeaderPairs, invalid, type Publication, parseInput, toPairs } from "@respool/core";
import type { Request } from "express";
import { z } from "zod";

const OWN_HEADER_PREFIX = "respool-header-";
/** What an HTTP output sends, so that one Respool can publish to another. */
const FROM_AN_OUTPUT = ["respool-message-id", "respool-topic", "respool-attempt", "respool-replayed"];

const { shape } = publishOptions;

/** The request headers that carry the options of a raw publish. */
export const publishHeaders = z.object({
  "Content-Type": shape.contentType,
  "Idempotency-Key": shape.idempotencyKey,
  // A tracing proxy may send it empty, which must not cost the message.
  traceparent: z.preprocess((value) => value || undefined, shape.traceparent).optional(),
  "Respool-TTL-Ms": z
    .string()
    .regex(/^\d+$/, "must be a whole number of milliseconds")
    .transform(Number)
    .pipe(shape.ttlMs.unwrap())
    .optional(),
  "Respool-Mode": shape.mode,
  "Respool-Deliver-To-One": z.enum(["true", "false"]).optional(),
  "Respool-Partition-Key": shape.partitionKey,
});

const OPTION_NAMES = Object.keys(publishHeaders.shape);
const KNOWN_HEADERS = new Set([...OPTION_NAMES.map((name) => name.toLowerCase()), ...FROM_AN_OUTPUT]);

function publication(
  to: Publication["to"],
  body: Buffer,
  headers: HeaderPairs,
  options: PublishOptions,
): Publication {
  return {
    to,
    body,
    headers,
    contentType: options.contentType || null,
    properties: { traceparent: options.traceparent, partitionKey: options.partitionKey },
    ttlMs: options.ttlMs ?? 0,
    direct: options.mode === "direct",
    deliverToOne: options.deliverToOne ?? null,
    idempotencyKey: options.idempotencyKey ?? null,
  };
}

export function fromBatchMessage(message: BatchMessage): Publication {
  const { topic, queue = "", body, bodyBase64 = "", headers } = message;
  return publication(
    topic === undefined ? { queue } : { topic },
    body === undefined ? Buffer.from(bodyBase64, "base64") : Buffer.from(body),
    headers ? toPairs(headers) : [],
    message,
  );
}

/** Node reads header bytes as Latin-1, where most clients that go beyond ASCII write UTF-8. */
function headerText(raw: string): string {
  const bytes = Buffer.from(raw, "latin1");
  return isUtf8(bytes) ? bytes.toString() : raw;
}

function percentDecoded(raw: string): string {
  try {
    return decodeURIComponent(headerText(raw));
  } catch {
    // Such as "100%", which was never encoded.
    return headerText(raw);
  }
}

function messageHeaders(request: Request): HeaderPairs {
  const { rawHeaders } = request;
  const pairs: [string, string][] = [];
  for (let index = 0; index < rawHeaders.length; index += 2) {
    const [name = "", value = ""] = rawHeaders.slice(index, index + 2);
    const lowerCase = name.toLowerCase();
    if (lowerCase.startsWith(OWN_HEADER_PREFIX) && lowerCase !== OWN_HEADER_PREFIX) {
      pairs.push([percentDecoded(name.slice(OWN_HEADER_PREFIX.length)), percentDecoded(value)]);
    } else if (lowerCase === "content-encoding") {
      // The body is stored as it came, so its reader has to know. Another Respool's output says it both ways.
      if (!request.get(`${OWN_HEADER_PREFIX}content-encoding`)) pairs.push(["Content-Encoding", value]);
    } else if (lowerCase.startsWith("respool-") && !KNOWN_HEADERS.has(lowerCase)) {
      throw invalid(
        name.slice(0, 200),
        "is not a known header. A message's own are written Respool-Header-NAME",
      );
    }
  }
  return pairs;
}

export function fromRawRequest(to: Publication["to"], body: Buffer, request: Request): Publication {
  const given = OPTION_NAMES.map((name) => [name, request.get(name)?.replace(/.+/s, headerText)]);
  const options = parseInput(publishHeaders, Object.fromEntries(given));
  return publication(to, body, messageHeaders(request), {
    contentType: options["Content-Type"],
    idempotencyKey: options["Idempotency-Key"],
    traceparent: options.traceparent,
    ttlMs: options["Respool-TTL-Ms"],
    mode: options["Respool-Mode"],
    deliverToOne: options["Respool-Deliver-To-One"] && options["Respool-Deliver-To-One"] === "true",
    partitionKey: options["Respool-Partition-Key"],
  });
}
