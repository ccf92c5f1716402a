import { decodeEntities } from "./entities.ts";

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
