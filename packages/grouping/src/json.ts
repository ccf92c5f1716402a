import type { Field } from "./fields.ts";

type JsonReading = { readonly fields: Field[]; readonly end: number };

// Every field carries its path, so both are bounded to keep the work in proportion to the text.
const MAX_PATH_NAMES = 8;
const MAX_NAME_CHARS = 64;

const DOCUMENT_START =
  /^\[\s{0,40}"|(?<!["'`\\])(?:\[\s{0,40})?(?<!["'`]\[)\{\s{0,40}(?:"[^"\n]{1,64}"|'[^'\n]{1,64}')\s{0,4}:/;
const TOKEN = /"((?:[^"\\]|\\.)*)("?)|'((?:[^'\\]|\\.)*)('?)|[{}[\]:,]|[^\s{}[\]:,"']+/gs;
const ESCAPE = /\\(?:u([\da-fA-F]{4})|u[\da-fA-F]{0,3}$|(.))/gs;
const ESCAPED: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", b: " ", f: " " };

/** Where the first JSON document or Python dictionary starts that is not in quotes, or -1. */
export function findJson(text: string): number {
  return text.search(DOCUMENT_START);
}

/** Reads the scalars of the value at `start`, without recursion. It may be cut off or malformed anywhere. */
export function readJson(text: string, start: number): JsonReading {
  const fields: Field[] = [];
  const open: { isObject: boolean; path: readonly string[] }[] = [];
  let path: readonly string[] = [];
  let expectsName = false;

  for (const match of text.slice(start).matchAll(TOKEN)) {
    const token = match[0];
    if (token === "{" || token === "[") {
      expectsName = token === "{";
      open.push({ isObject: expectsName, path });
    } else if (token === "}" || token === "]") {
      path = open.pop()?.path ?? [];
    } else if (token === "," || token === ":") {
      expectsName = token === "," && open.at(-1)?.isObject === true;
    } else {
      const quoted = match[1] ?? match[3];
      const scalar = quoted === undefined ? token : unescaped(quoted);
      const end = start + match.index + token.length;
      const isCut = quoted === undefined ? end === text.length : (match[2] ?? match[4]) === "";
      if (expectsName) {
        path = [...(open.at(-1)?.path ?? []), scalar.slice(0, MAX_NAME_CHARS)].slice(-MAX_PATH_NAMES);
      } else {
        fields.push({ path, text: scalar, isString: quoted !== undefined, isCut });
      }
    }
    if (open.length === 0) return { fields, end: start + match.index + token.length };
  }
  return { fields, end: text.length };
}

function unescaped(text: string): string {
  return text.replace(ESCAPE, (_escape, hex: string | undefined, char: string | undefined) => {
    if (hex !== undefined) return String.fromCharCode(Number.parseInt(hex, 16));
    return char === undefined ? "" : (ESCAPED[char] ?? char);
  });
}
