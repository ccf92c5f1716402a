import type { Shape } from "./shapes.ts";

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
