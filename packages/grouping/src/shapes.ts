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

const ROOTED_PATH =
  /(?:[A-Za-z]:[\\/]|\\\\|(?:~|\.\.?)?\/(?=[\p{L}\p{N}_.%~@$*:{[])|(?<=[A-Z][ :])\/)(?:[^\s"<>|,;()]|\([^\s()]{0,20}\))*(?<![.:!?\]])/uy;
const EXTENSION = /\.[A-Za-z][A-Za-z\d]{0,7}$/;
const NEXT_WORD = / [^\s"<>|,;:]{1,200}/y;
const SENTENCE_WORD =
  /^ (?:to|from|and|or|is|was|are|not|in|at|on|for|with|as|by|into|has|does|failed|must|->|=>|[/'\\].*)$/;
const MAX_SPACES = 3;

/** Where the path that starts at `start` with a root or a drive ends, or -1 if none starts there. */
export function rootedPathEnd(text: string, start: number): number {
  ROOTED_PATH.lastIndex = start;
  if (!ROOTED_PATH.test(text)) return -1;

  // `/in/Q3 report.xlsx` is one path: a word with a separator or an extension claims the words before it.
  let end = ROOTED_PATH.lastIndex;
  NEXT_WORD.lastIndex = end;
  for (
    let spaces = 0;
    spaces < MAX_SPACES && !EXTENSION.test(text.slice(Math.max(start, end - 9), end));
    spaces++
  ) {
    const word = NEXT_WORD.exec(text)?.[0];
    if (word === undefined || SENTENCE_WORD.test(word)) break;
    const name = word.replace(/[.!?)\]]{1,3}$/, "");
    if (EXTENSION.test(name) || /\w\\|[^/]\/.*[/.]/.test(name))
      end = NEXT_WORD.lastIndex - word.length + name.length;
  }
  return end;
}

/** Scripts written without spaces are left out, or one figure would turn a whole sentence into an id. */
const LETTER = String.raw`(?:(?![\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Thai}])[\p{L}\p{N}\p{M}_])`;
const WORD = new RegExp(
  String.raw`${LETTER}+(?:(?:[-.@+%/\\'’$]|-[-_]|\[\d{1,9}\]\.?)${LETTER}+|\[\d{1,9}\])*`,
  "uy",
);
/** No word of a language is longer, and the bound keeps the cost of the tests below constant. */
const MAX_WORD_CHARS = 200;

const TECHNICAL_TERM =
  /(?<![a-z\d])(?:utf-?(?:8|16|32)|latin-?1|iso-?8601|sha-?(?:1|256|512)|md5|base(?:32|64)|(?:big)?(?:u?int|float)(?:2|4|8|16|32|64)|[iuf](?:8|16|32|64)|ipv[46]|x\.?509|http\/?[123](?:\.[01])?|(?:tls|ssl)v?[123](?:\.\d)?|oauth2|sqlite3|python3|urllib3|psycopg2|s3|ec2|k8s|2fa|[1-5]xx|e2big)(?![a-z\d])/gi;
const TYPE_NAME = /(?:Error|Exception|Warning)$|^(?:[a-z][a-z\d_]*\.)+[A-Z][a-z][A-Za-z$]*$/;
const VENDOR_CODE =
  /^(?:(?:ORA|PLS|TNS)-\d{5}|(?:HTTP|[Hh]ttp)[-_]?[1-5]\d\d|(?:E|TS|CS|ERR|AADSTS)\d{4,6})$/;
const PREFIXED_ID = /^[a-z]{2,6}[_-](?=[a-z]*[A-Z])[A-Za-z]{6,}$/;
const HEX_LETTERS = /^(?:[a-z]{2,6}[_-])?(?:[a-f]{7,}|[A-F]{7,})$/;
const FILE_NAME =
  /\.(?:csv|tsv|jsonl?|xml|ya?ml|toml|txt|log|pdf|xlsx?|docx?|zip|gz|tar|png|jpe?g|parquet|avro|db|sql|tmp|dat|bin|html?|[cm]?js|ts|py|java|go|rb|sh)$/;
const HOST_NAME =
  /^[a-z\d.-]+\.(?:com|net|org|io|dev|local|internal|example)$|^(?:[a-z\d-]+\.){2,}(?:invalid|test)$/;
/** How JSON Schema validators name the place of a fault. */
const INSTANCE_PATH = /^(?:data|body|params|querystring|headers)\//;

/** The word that starts at `start`, with its inner punctuation, or "" if none does. */
export function wordAt(text: string, start: number): string {
  WORD.lastIndex = start;
  return WORD.exec(text)?.[0] ?? "";
}

/** The shape of a word that varies, or null for a word that belongs to the wording. */
export function wordShape(word: string): Shape | null {
  if (word.length > MAX_WORD_CHARS) return "id";
  if (word.includes("@")) return "email";
  if (isPath(word)) return "path";
  if (TYPE_NAME.test(word) || VENDOR_CODE.test(word)) return null;
  if (HOST_NAME.test(word)) return "address";
  if (/\p{N}/u.test(word.replace(TECHNICAL_TERM, ""))) return "id";
  return word.split(/[./]/).some(isIdOfLetters) ? "id" : null;
}

/** A random id has no digit now and then, and must not start a cause of its own when that happens. */
function isIdOfLetters(word: string): boolean {
  return PREFIXED_ID.test(word) || HEX_LETTERS.test(word) || looksRandom(word);
}

/** `date/time` and `read/write/execute` are wording. */
function isPath(word: string): boolean {
  if (FILE_NAME.test(word) || INSTANCE_PATH.test(word)) return true;
  return word.split(/[/\\]/).length > 2 && /[^a-z/]/.test(word) && /[a-z]/i.test(word);
}

/** Names in camel case are made of syllables; random letters change case far more often. */
function looksRandom(word: string): boolean {
  if (!/^[A-Za-z]{8,}$/.test(word)) return false;
  const shortRuns = word.match(/[A-Z][a-z]{1,2}(?=[A-Z])/g)?.length ?? 0;
  return shortRuns >= 2 && !/[a-z]{4}/.test(word) && /[A-Z]{2}/.test(word);
}
