import { crc32 } from "node:zlib";
import type { Entry } from "../delivery/entry.ts";
import { packNumbers, unpackNumbers } from "../ids.ts";
import type { DeadLetterData } from "./source-connector.ts";

/** The time tells installations apart, and the lease one sending from the next. */
export function replayMarkOf({ id, publishedAt, lease }: Entry, body: Buffer): string {
  return packNumbers([id, publishedAt, lease, crc32(body)]);
}

/** A consumer may copy the header to other messages, so it counts only with the body that it was made for. */
export function sentAs({ replayMark, body }: DeadLetterData): Pick<Entry, "id" | "publishedAt"> | null {
  const [id = 0, publishedAt = 0, , checksum] = unpackNumbers(replayMark ?? "", 4) ?? [];
  return checksum !== undefined && checksum === crc32(body) ? { id, publishedAt } : null;
}
