import { z } from "zod";
import { LIMITS } from "./limits.ts";
import { inRfc3339 } from "./read-time.ts";

const CONTROL_CHARACTER = /\p{Cc}/u;
const HUNDRED_YEARS_MS = 100 * 365 * 86_400_000;

const encoder = new TextEncoder();

function fitsBytes(text: string, maxBytes: number): boolean {
  // A UTF-16 unit takes at most three bytes, which spares most texts the encoding.
  return text.length * 3 <= maxBytes || encoder.encode(text).length <= maxBytes;
}

/** A lone surrogate has no UTF-8 form: it would be stored as another character. */
export const text = z.string().refine((value) => value.isWellFormed(), "must be valid Unicode text");

export function boundedText(maxBytes: number): z.ZodString {
  return text
    .min(1, "must not be empty")
    .refine((value) => fitsBytes(value, maxBytes), `must be at most ${maxBytes} bytes long`);
}

export function singleLine(maxBytes: number): z.ZodString {
  return boundedText(maxBytes).refine(
    (value) => !CONTROL_CHARACTER.test(value),
    "must not contain control characters",
  );
}

export const name = singleLine(LIMITS.nameBytes).refine(
  (value) => value !== "." && value !== "..",
  'must not be "." or ".."',
);

export const topic = boundedText(LIMITS.topicBytes)
  .refine((value) => !value.includes("\0"), "must not contain a NUL character")
  .refine(
    (value) => value.length < LIMITS.topicLevels || value.split("/").length <= LIMITS.topicLevels,
    `must have at most ${LIMITS.topicLevels} levels`,
  );

/** Text that is sent on as the value of an HTTP header. */
export const headerValue = z.string().regex(/^[\t\x20-\x7e]*$/, "must be printable ASCII on one line");

export const id = z.string().min(1).max(400);
export const time = z.iso.datetime();
/** Every time that a user gives. Without a zone it could be theirs or the server's. */
export const zonedTime = z
  .string()
  .overwrite((value) => inRfc3339(value) ?? value)
  .check(
    z.iso.datetime({
      offset: true,
      error: "must be a date and time with its zone, such as 2026-03-01T08:00:00Z",
    }),
  );
export const count = z.int().min(0);
export const durationMs = z.int().min(0).max(HUNDRED_YEARS_MS);
export const sizeMb = z.number().positive().max(1_000_000_000);

export const pageQuery = z.strictObject({
  limit: z.coerce.number<number>().int().min(1).max(LIMITS.pageItems).default(100),
  cursor: id.optional(),
});
export type PageQuery = z.infer<typeof pageQuery>;

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; nextCursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() });
}

/** A field of an answer that may be sent back, to no effect. */
export const readOnly = z.unknown().optional().describe("Read-only: ignored when sent.");
