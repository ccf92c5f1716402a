/** What a varying piece of text looks like. Its placeholder's name also depends on the words around it. */
export type Shape =
  "quotation" | "number" | "id" | "time" | "duration" | "size" | "address" | "email" | "url" | "path";

const MONTH =
  "(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Oct(?:ober)?|(?:Sep|Nov|Dec)(?:t?ember)?)";
const WEEKDAY = "(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6},? )?";
const ZONE = String.raw`(?:Z| ?(?:GMT|UTC|[ECMP][SD]T|CES?T|EES?T|BST|IST|JST))?(?: ?[+-]\d\d(?::?\d\d)?)?(?: UTC| \([A-Z][A-Za-z ]{1,40} Time\)|\[\w{1,20}/\w{1,30}\])?`;
const CLOCK = String.raw`\d\d?:\d\d(?::\d\d(?:[.,]\d{1,9})?)?(?:\s?[AP]M)?${ZONE}`;
const DATE = String.raw`\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[/.]\d\d?[/.]\d{4}|\d\d?[ /-]${MONTH}[ /-]\d{4}|${MONTH} {1,2}\d\d?(?:,? \d{4})?`;
const AMOUNT = String.raw`\d{1,15}(?:[.,]\d{1,20}){0,3}`;
const TIME_UNIT = "(?:(?:milli|micro|nano)?seconds?|secs?|minutes?|mins?|hours?|days?)";
const IPV4 = String.raw`\d{1,3}(?:\.\d{1,3}){3}`;
const IPV6 = String.raw`(?<!\w)(?:(?:[\da-f]{1,4}:){7}[\da-f]{1,4}|(?:[\da-f]{1,4}(?::[\da-f]{1,4}){0,6})?::(?:${IPV4}|[\da-f]{1,4}(?::(?:${IPV4}|[\da-f]{1,4})){0,6}))(?:%\w{1,16})?`;
const PORT = String.raw`:\d{1,5}`;
/** A shape counts only as a whole word: `5s` is a duration, and `5s7` or `5s-b` is not. */
const WHOLE = String.raw`(?![\w@]|[-./]\w)`;

/** Shapes that reach across punctuation or spaces, most specific first. */
const SPANS: readonly (readonly [Shape, RegExp])[] = [
  ["url", /(?:jdbc:)?[a-z][a-z\d+]{1,15}:\/\/[^\s"<>]*(?<![.,;:!?)\]'])/iy],
  [
    "time",
    new RegExp(
      `(?:${WEEKDAY}(?:${DATE})(?:(?:T|,? |:| at )${CLOCK}(?: \\d{4})?)?|${CLOCK})${WHOLE}(?!:\\w)`,
      "y",
    ),
  ],
  ["address", new RegExp(String.raw`(?:\[${IPV6}\]|${IPV6}|${IPV4}|localhost)${PORT}${WHOLE}`, "iy")],
  ["address", /[a-z][\w-]{0,63}(?:\.[\w-]{1,63}){1,6}:\d{2,5}(?![\w:])/y],
  ["address", new RegExp(`(?:${IPV6}|${IPV4})${WHOLE}`, "iy")],
  ["id", /[\da-f]{2}(?::[\da-f]{2}){5,31}\b/iy],
  [
    "duration",
    new RegExp(
      `-?(?:(?:${AMOUNT}(?:ms|[nµu]s|[dhms])){1,4}|${AMOUNT} ?${TIME_UNIT}|${AMOUNT} [sh])${WHOLE}`,
      "y",
    ),
  ],
  ["size", new RegExp(`${AMOUNT}(?: ?(?:[kKMGT]i?B|[kmg]b|bytes?)| B)${WHOLE}`, "y")],
  [
    "number",
    new RegExp(
      String.raw`[-+−]?(?:(?:\d{1,40}(?:_\d{3}){0,9}(?:\.\d{1,40})?|\.\d{1,40})(?:[eE][-+]?\d{1,4})?|Infinity|NaN)${WHOLE}`,
      "y",
    ),
  ],
];

/** The shape that starts at `start`, and where it ends. */
export function spanAt(text: string, start: number): { shape: Shape; end: number } | null {
  for (const [shape, pattern] of SPANS) {
    pattern.lastIndex = start;
    if (pattern.test(text)) return { shape, end: pattern.lastIndex };
  }
  return null;
}
