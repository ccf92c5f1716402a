import { isErrorCode, namesTheError } from "./codes.ts";
import { isHostSlot, placeholderName, withPluralCounts } from "./placeholder.ts";
import { quotationEnd } from "./quotation.ts";
import { HTTP_METHOD, isQuotedWording } from "./quoted-wording.ts";
import { rootedPathEnd, type Shape, spanAt, wordAt, wordShape } from "./shapes.ts";

const TERMINAL_COLOUR = /\p{Cc}\[[\d;]{1,20}m/gu;
const BLANKS = /(?:(?!\n)[\s\p{Cc}])+/gu;
/** Zero-width and direction marks would make two labels differ unseen, or one read backwards. */
const INVISIBLE = /\p{Cf}/gu;
/** What may stand between the items of a list, or between the parts of one compound value. */
const JOINER =
  /^(?:[-:/+=.^%]{0,2}| | - |,? (?:and|or) | \| |, ?(?:(?:null|None|true|false|True|False), ?){0,8})$/;

/** Puts placeholders in plain text. Lines stay lines, unless a quotation runs across them. */
export function proseTemplate(prose: string): string {
  const text = cleaned(prose);
  let template = "";
  let copiedTo = 0;
  for (const { shape, start, end } of joinLists(text, findVariables(text))) {
    const name = placeholderName(
      shape,
      text.slice(start, end),
      textBefore(text, start),
      textAfter(text, end),
    );
    template += `${text.slice(copiedTo, start)}‹${name}›`;
    copiedTo = end;
  }
  return withPluralCounts(template + text.slice(copiedTo));
}

function cleaned(text: string): string {
  // All of an error's text passes here after it is decoded, so none of it can pass for a placeholder.
  return text
    .replaceAll("‹", "<")
    .replaceAll("›", ">")
    .replace(TERMINAL_COLOUR, "")
    .replace(INVISIBLE, "")
    .replace(BLANKS, " ");
}

/** A list is one variable, whatever its length. */
function joinLists(text: string, variables: readonly Variable[]): Variable[] {
  const joined: Variable[] = [];
  for (const variable of variables) {
    const last = joined.at(-1);
    if (last !== undefined && JOINER.test(text.slice(last.end, variable.start))) {
      joined[joined.length - 1] = { ...last, end: variable.end };
    } else {
      joined.push(variable);
    }
  }
  return joined;
}

/** A stretch of text that varies between occurrences of one error. */
type Variable = { readonly shape: Shape; readonly start: number; readonly end: number };

/** A null shape marks wording. */
type Span = { readonly shape: Shape | null; readonly end: number };

const STRING_PREFIX = /[bur]["']/y;
/** A request line's method and the resource's name, as in `GET /api/v1/stock`, and then the rest of its target. */
const REQUEST_LINE = new RegExp(
  String.raw`(${HTTP_METHOD} (?:/api|/v\d{1,2}){0,2}/[a-z][a-z_-]{0,40}(?![^\s/?"'\x60]))([^\s"'\x60]*)`,
  "y",
);
/** As in `SQLSTATE[23000]` and `errno-111`. */
const WORD_AND_CODE = /^([A-Za-z_]{2,20})[-_[](\d[\dA-Z]{0,7})\]?$/;

/** Finds what varies, from left to right. */
function findVariables(text: string): Variable[] {
  const variables: Variable[] = [];
  const closingMarks = new Set<number>();
  let start = 0;
  while (start < text.length) {
    if (closingMarks.has(start) || /\s/.test(text.charAt(start))) {
      start++;
      continue;
    }
    const quoteEnd = quotationAt(text, start);
    if (quoteEnd !== -1 && isQuotedWording(text, start, quoteEnd)) {
      closingMarks.add(quoteEnd - 1);
      start += /[bur]/.test(text.charAt(start)) ? 2 : 1;
      REQUEST_LINE.lastIndex = start;
      const [, resource = "", rest = ""] = REQUEST_LINE.exec(text) ?? [];
      start += resource.length;
      const end = Math.min(start + rest.length, quoteEnd - 1);
      if (end > start) variables.push({ shape: "path", start, end });
      start = Math.max(start, end);
      continue;
    }
    const { shape, end } = quoteEnd === -1 ? unquotedAt(text, start) : quotedAt(text, start, quoteEnd);
    if (shape !== null) variables.push({ shape, start, end });
    start = end;
  }
  return variables;
}

function quotationAt(text: string, start: number): number {
  STRING_PREFIX.lastIndex = start;
  if (STRING_PREFIX.test(text)) return quotationEnd(text, start + 1);
  // The mark in `users' files` or `6" pipe` opens nothing.
  return /[A-Za-z\d]/.test(text.charAt(start - 1)) ? -1 : quotationEnd(text, start);
}

function quotedAt(text: string, start: number, end: number): Span {
  const before = textBefore(text, start);
  const content = text.slice(start + 1, end - 1);
  const isCode =
    (/(?:status|code)[ :=]{1,2}$/i.test(before) && namesTheError(content, before, "")) ||
    isErrorCode(content, before, textAfter(text, end));
  return { shape: isCode ? null : "quotation", end };
}

function unquotedAt(text: string, start: number): Span {
  const pathEnd = rootedPathEnd(text, start);
  if (pathEnd !== -1) return { shape: "path", end: pathEnd };

  const before = textBefore(text, start);
  const span = spanAt(text, start) ?? wordSpanAt(text, start, before);
  const isCode =
    span.shape !== null && namesTheError(text.slice(start, span.end), before, textAfter(text, span.end));
  return isCode ? { shape: null, end: span.end } : span;
}

function wordSpanAt(text: string, start: number, before: string): Span {
  const word = wordAt(text, start);
  if (word === "") return { shape: null, end: start + 1 };
  const [, lead, code = ""] = WORD_AND_CODE.exec(word) ?? [];
  if (lead && isErrorCode(code, `${before}${lead} `, "")) return { shape: null, end: start + word.length };
  return { shape: isHostSlot(word, before) ? "address" : wordShape(word), end: start + word.length };
}

/** Rules judge a variable by this much text on either side, which makes their cost constant. */
const REACH_CHARS = 40;

function textBefore(text: string, index: number): string {
  return text.slice(Math.max(0, index - REACH_CHARS), index);
}

function textAfter(text: string, index: number): string {
  return text.slice(index, index + REACH_CHARS);
}
