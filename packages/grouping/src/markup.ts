import type { Field } from "./fields.ts";

// Reads the HTML pages and XML documents that servers answer with.

const ENTITY = /&(?:#(\d{1,7})|#x([\da-f]{1,6})|([a-z]{2,8}));|&#?\w{0,8}$/gi;
const MAX_CODE_POINT = 0x10ffff;
const NAMED: ReadonlyMap<string, string> = new Map(
  Object.entries({
    amp: "&",
    lt: "<",
    gt: ">",
    quot: '"',
    apos: "'",
    nbsp: " ",
    lsquo: "‘",
    rsquo: "’",
    ldquo: "“",
    rdquo: "”",
    laquo: "«",
    raquo: "»",
    ndash: "–",
    mdash: "—",
    hellip: "…",
  }),
);

/** Decodes character references, and drops one that the end of the text cuts in two. */
export function decodeEntities(text: string): string {
  return text.replace(ENTITY, (entity, decimal?: string, hex?: string, name?: string) => {
    if (name !== undefined) return NAMED.get(name) ?? entity;
    const codePoint = decimal === undefined ? Number.parseInt(hex ?? "", 16) : Number(decimal);
    return codePoint <= MAX_CODE_POINT ? String.fromCodePoint(codePoint) : "";
  });
}

const PAGE_START =
  /^<(?:h[1-6]|p|pre|div|title|center)[ >]|(?<!["'`])<(?:!doctype html|html|head|body)[\s>]/i;
const QUOTED_PAGE = /["'`]<(?:!doctype|html)/i;
// Each alternative also ends at the end of the text: pages arrive cut off, and no scan is ever repeated.
const UNSEEN = /<!--.*?(?:-->|$)|<(script|style|svg)\b.*?(?:<\/\1>|$)/gis;
const TITLE = /<title>([^<]*)(?:<\/title>)?/i;
const TAG = /<(?:[/!?]?([a-z][a-z\d]*)[^>]*(?:>|$)|\/?$)/gi;
const INLINE_TAG = /^(?:a|abbr|b|code|em|i|kbd|samp|small|span|strong|tt|u|var)$/i;

/** Where an HTML page starts that is not in quotes, or -1. */
export function findHtml(text: string): number {
  const start = text.search(PAGE_START);
  return start === -1 || QUOTED_PAGE.test(text.slice(0, start)) ? -1 : start;
}

/** What a browser would show, a line for each block. The title is left out where the page repeats it. */
export function htmlText(html: string): string {
  const page = html.replace(UNSEEN, "");
  const title = textOf(TITLE.exec(page)?.[1] ?? "").trim();
  const body = textOf(page.replace(TITLE, ""));
  const titleAddsNothing = body.trim() !== "" && (title === "Error" || body.trimStart().startsWith(title));
  return titleAddsNothing ? body : `${title}\n${body}`;
}

function textOf(html: string): string {
  return decodeEntities(
    html.replace(TAG, (_tag, name?: string) => (INLINE_TAG.test(name ?? "") ? "" : "\n")),
  );
}

const DOCUMENT_START = /^<[A-Za-z][\w:]{0,64}[\s>]|(?<!["'`])<\?xml\s/;
const ELEMENT_WITH_TEXT = /<(?:\w{1,32}:)?([A-Za-z][\w-]{0,63})(?:\s[^<>]*)?>(?:<!\[CDATA\[)?([^<]*)/g;

/** Where an XML document starts that is not in quotes, or -1. */
export function findXml(text: string): number {
  const start = text.search(DOCUMENT_START);
  return start !== -1 && text.includes("</", start) ? start : -1;
}

/** The text of each element, under the element's local name. */
export function xmlFields(xml: string): Field[] {
  return [...xml.matchAll(ELEMENT_WITH_TEXT)].map((match) => ({
    path: [match[1] === "Text" ? "message" : (match[1] ?? "")],
    text: decodeEntities(match[2] ?? "")
      .replace("]]>", "")
      .trim(),
    isString: true,
    isCut: match.index + match[0].length === xml.length,
  }));
}
