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

/** What a value must be, in words that follow its field's name. */
export function plainWords(issue: z.core.$ZodRawIssue): string | undefined {
  const unit = { string: " characters long", array: " items long" }[issue.origin as string] ?? "";
  switch (issue.code) {
    case "invalid_type":
      if (issue.input === undefined) return "is required";
      return `must be ${issue.expected === "int" ? "a whole number" : `of type ${issue.expected}`}`;
    case "too_small":
      if (unit && issue.minimum === 1) return "must not be empty";
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}${unit}`;
    case "too_big":
      return `must be ${issue.inclusive ? "at most" : "less than"} ${issue.maximum}${unit}`;
    case "invalid_value":
      return `must be ${issue.values.map((value) => JSON.stringify(value)).join(" or ")}`;
    case "invalid_format":
      return issue.format === "datetime"
        ? "must be an ISO 8601 time with a zone, such as 2026-01-31T14:00:00Z"
        : `must be valid ${issue.format}`;
    case "invalid_union":
      return "has none of the accepted forms";
    default:
      return undefined;
  }
}

/** One schema for a body and for a query string, as a search's filter goes into both. */
export const includeOverflow = z
  .union([z.boolean(), z.stringbool({ truthy: ["true"], falsy: ["false"] })], "must be true or false")
  .optional()
  .describe("`true` takes in the failures that are in Overflow.");
