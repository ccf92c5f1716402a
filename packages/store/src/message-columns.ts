import { crc32 } from "node:zlib";
import type { MessageRow } from "./tables/message-rows.ts";

const BODY_START_BYTES = 4_096;

type Envelope = Pick<MessageRow, "headers" | "properties">;

type BodyColumns = Pick<MessageRow, "checksum" | "bodyStart" | "bodyRest">;

function withEnvelope(ofBody: number, { headers, properties }: Envelope): number {
  const json = (headers ?? "") + (properties ?? "");
  return json === "" ? ofBody : crc32(json, ofBody);
}

export function bodyColumns(body: Buffer, envelope: Envelope): BodyColumns {
  const isLong = body.length > BODY_START_BYTES;
  return {
    checksum: withEnvelope(crc32(body), envelope),
    bodyStart: isLong ? body.subarray(0, BODY_START_BYTES) : body,
    bodyRest: isLong ? body.subarray(BODY_START_BYTES) : null,
  };
}

export function bodyBytes({ bodyStart, bodyRest }: Pick<MessageRow, "bodyStart" | "bodyRest">): number {
  return bodyStart.length + (bodyRest?.length ?? 0);
}

export function hasItsChecksum(row: Envelope & BodyColumns): boolean {
  const ofStart = crc32(row.bodyStart);
  const ofBody = row.bodyRest ? crc32(row.bodyRest, ofStart) : ofStart;
  // A message from format 1 has the checksum of its body alone.
  return row.checksum === ofBody || row.checksum === withEnvelope(ofBody, row);
}

/** Null if either text is damaged. Throwing would stop the message's queue, and every list that has it. */
export function parseEnvelope<Headers, Properties>({
  headers,
  properties,
}: Envelope): { headers: Headers; properties: Properties } | null {
  try {
    return {
      headers: headers === null ? [] : JSON.parse(headers),
      properties: properties === null ? {} : JSON.parse(properties),
    };
  } catch {
    return null;
  }
}
