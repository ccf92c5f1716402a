import { LIMITS, type SourceType } from "@respool/contracts";
import { storedError } from "@respool/grouping";
import { type HeaderPairs, headerBytes } from "../spool/header-pairs.ts";
import type { Publication } from "../spool/message.ts";
import type { DeadLetter } from "./source-connector.ts";

const LONG_HEADER_CHARACTERS = 4_000;

function storable(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

/** These are only for reading, and are cut to the limit of any message's. A replay sends the native ones whole. */
function withinLimit(headers: HeaderPairs): HeaderPairs {
  const isOver = headerBytes(headers) > LIMITS.headerBytes;
  let roomBytes: number = LIMITS.headerBytes;
  return headers.flatMap(([name, value]) => {
    const shown =
      isOver && value.length > LONG_HEADER_CHARACTERS ? `${value.slice(0, LONG_HEADER_CHARACTERS)}…` : value;
    const pair = [name.toWellFormed(), shown.toWellFormed()] as const;
    const bytes = headerBytes([pair]);
    if (bytes > roomBytes) return [];
    roomBytes -= bytes;
    return [pair];
  });
}

export function letterPublication(letter: DeadLetter, broker: SourceType, queue: string): Publication {
  const { body, contentType, native, reason } = letter;
  const origin = letter.origin && "queue" in letter.origin ? storable(letter.origin.queue) : undefined;
  return {
    to: { queue },
    body,
    contentType: contentType && storable(contentType),
    headers: withinLimit(letter.headers),
    properties: { deadLetter: { broker, native, reason, error: storedError(letter.error), origin } },
    ttlMs: 0,
    direct: false,
    deliverToOne: null,
    idempotencyKey: null,
  };
}
