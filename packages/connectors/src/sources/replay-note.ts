import { crc32 } from "node:zlib";

/**
 * What a replay adds to its mark, where the message alone would mislead if it came back: the `queue` and the routing
 * `key` that it was sent with, and checksums of the `error` and the `deaths` that its headers told of before.
 */
type ReplayNote = Partial<Record<"queue" | "key" | "error" | "deaths", string>>;

export function checksum(value: unknown): string {
  return crc32(JSON.stringify(value)).toString(36);
}

export function withNote(mark: string, note: ReplayNote | null): string {
  return note ? `${mark}?${new URLSearchParams(note)}` : mark;
}

export function readMark(header: string | undefined): { mark: string | null; note: ReplayNote } {
  const [mark = null, note] = header?.split("?") ?? [];
  return { mark, note: Object.fromEntries(new URLSearchParams(note)) };
}
