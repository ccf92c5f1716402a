import { decodeEntities } from "./entities.ts";
import type { Field } from "./fields.ts";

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
