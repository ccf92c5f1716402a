import type { Page } from "@respool/contracts";
import { publicMessageId } from "@respool/contracts";
import { invalid } from "./refusal.ts";

/** The letter before an id, so that one of another kind is never found by accident. */
const PREFIXES = {
  cause: "c",
  failure: "f",
  job: "j",
  overflow: "o",
  audit: "a",
  token: "t",
  signIn: "s",
  client: "n",
} as const;
type IdKind = keyof typeof PREFIXES;

const PACKED = /^(?:0|-?[1-9a-z][0-9a-z]*)(?:\.(?:0|-?[1-9a-z][0-9a-z]*))*$/;

export function packNumbers(numbers: readonly number[]): string {
  return numbers.map((number) => number.toString(36)).join(".");
}

/** Null unless `packNumbers` gives this very text for `length` numbers. */
export function unpackNumbers(text: string, length: number): number[] | null {
  if (!PACKED.test(text)) return null;
  const numbers = text.split(".").map((part) => Number.parseInt(part, 36));
  return numbers.length === length && numbers.every(Number.isSafeInteger) ? numbers : null;
}

export function publicId(kind: IdKind, id: number): string {
  return PREFIXES[kind] + id.toString(36);
}

/** No row has this id, so text that is no id needs no case of its own: it is just not found. */
const NO_ROW = 0;

export function storedId(kind: IdKind, text: string): number {
  return (text.startsWith(PREFIXES[kind]) && unpackNumbers(text.slice(1), 1)?.[0]) || NO_ROW;
}

export function messageIdOf({ messageId, publishedAt }: { messageId: number; publishedAt: number }): string {
  return publicMessageId({ id: messageId, publishedAt });
}

export function storedMessageId(text: string): number {
  return /^[0-9a-z]+-[0-9a-z]{8,10}$/.test(text) ? Number.parseInt(text.split("-")[1] ?? "", 36) : NO_ROW;
}

export function readCursor(cursor: string | undefined, length: number): number[] | null {
  if (cursor === undefined) return null;
  const numbers = unpackNumbers(cursor, length);
  if (!numbers) throw invalid("cursor", "is not a nextCursor of this list");
  return numbers;
}

/** Makes a page from rows that were asked for with `limit + 1`. */
export function toPage<Row, Item>(
  rows: readonly Row[],
  limit: number,
  cursorOf: (row: Row) => string | readonly number[],
  view: (row: Row) => Item,
): Page<Item> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  const cursor = last === undefined ? null : cursorOf(last);
  return {
    items: rows.slice(0, limit).map(view),
    nextCursor: cursor === null || typeof cursor === "string" ? cursor : packNumbers(cursor),
  };
}

export function nameCursor(row: { name: string }): string {
  return Buffer.from(row.name).toString("base64url");
}

export function readNameCursor(cursor: string | undefined): string {
  const name = Buffer.from(cursor ?? "", "base64url").toString();
  if (nameCursor({ name }) !== (cursor ?? "")) throw invalid("cursor", "is not a nextCursor of this list");
  return name;
}
