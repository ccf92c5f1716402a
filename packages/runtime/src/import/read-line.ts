import { isUtf8 } from "node:buffer";
import { isDeepStrictEqual } from "node:util";
import { headers, type ImportLine, importLine, Refusal } from "@respool/contracts";
import {
  accepted,
  type HeaderPairs,
  type ImportedMessage,
  invalid,
  type Publication,
  parseInput,
  toHeaders,
  toPairs,
  validatePublish,
} from "@respool/core";
import { storedError } from "@respool/grouping";

const BY_NAME = "$queue/";

function parseJson(bytes: Buffer): object {
  if (!isUtf8(bytes)) throw invalid("it", "is not UTF-8. Save the file as UTF-8");
  try {
    return JSON.parse(bytes.toString());
  } catch {
    throw invalid("it", "is not valid JSON. Check its quotes, commas and brackets");
  }
}

function headersOf(line: ImportLine): HeaderPairs {
  if (!line.headerPairs) return toPairs(parseInput(headers, line.headers ?? {}, "headers"));
  if (line.headers === undefined || isDeepStrictEqual(toHeaders(line.headerPairs), line.headers)) {
    return line.headerPairs;
  }
  throw invalid("headers", "differs from headerPairs. Remove one of them");
}

function targetOf({ topic, queue }: ImportLine): Publication["to"] {
  if (topic !== undefined)
    return topic.startsWith(BY_NAME) ? { queue: topic.slice(BY_NAME.length) } : { topic };
  if (queue) return { queue };
  throw invalid("topic", "or queue is required");
}

function publicationOf(line: ImportLine): Publication {
  const { body, bodyBase64, partitionKey, mqtt, deadLetter } = line;
  const direct = line.mode === "direct";
  if (body !== undefined && bodyBase64 !== undefined)
    throw invalid("body", "and bodyBase64 cannot both be given");
  return {
    to: targetOf(line),
    body: body === undefined ? Buffer.from(bodyBase64 ?? "", "base64") : Buffer.from(body),
    contentType: line.contentType ?? null,
    headers: headersOf(line),
    properties: {
      traceparent: line.traceparent ?? undefined,
      partitionKey,
      mqtt,
      deadLetter: deadLetter && { ...deadLetter, error: storedError(deadLetter.error) },
      direct: direct || undefined,
    },
    ttlMs: line.ttlMs ?? 0,
    direct,
    deliverToOne: null,
    idempotencyKey: null,
  };
}

/** Throws a refusal that names the field at fault. */
export function readLine(
  bytes: Buffer,
  maxBodyBytes: number,
): { line: ImportLine; message: ImportedMessage } {
  const json = parseJson(bytes);
  if (!("body" in json || "bodyBase64" in json)) {
    throw new Refusal(
      "invalid",
      "sha256" in json
        ? "it has no body, as the message audit log was written without --message-audit-bodies. Such a line cannot be imported."
        : "it has no body or bodyBase64. Import takes exports, and a message audit log that holds bodies.",
    );
  }
  const line = parseInput(importLine, json);
  const publication = publicationOf(line);
  accepted(validatePublish([publication], maxBodyBytes));
  const { reason = "moved", error } = line.failure ?? line;
  const message = {
    publication,
    reason,
    error: storedError(error),
    publishedAt: Date.parse(line.publishedAt),
    enteredAt: Date.parse(line.enteredAt ?? line.publishedAt),
    expiresAt: typeof line.expiresAt === "string" ? Date.parse(line.expiresAt) : line.expiresAt,
    stale: line.stale ?? false,
  };
  if (message.publishedAt < 0) throw invalid("publishedAt", "must not be before 1970");
  return { line, message };
}
