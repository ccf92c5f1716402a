import { constants, gunzipSync } from "node:zlib";
import { decodeText, holdsText, MB, singleSpaced } from "@respool/contracts";
import { decodeEntities } from "@respool/grouping";
import type { Message } from "../spool/message.ts";

/** A few kilobytes of gzip can unpack to gigabytes. */
const MOST_UNPACKED_BYTES = MB;

const JSON_START = /^\s*"|[{[]\s{0,200}"/;
const INNER_JSON_START = /"\s?[{[]\s{0,200}\\"/;
const JSON_ESCAPES = /(?:\\(?:u[\da-fA-F]{4}|["\\/bfnrt])){1,1000}/g;
/** The mark that an escape hides counts as part of the escape. */
const JSON_MARK = /\\.|"| ?[{[] ?[}\]] ?| ?[{}[\]:,] ?/g;

/** Of a body that is damaged, or too large unpacked, as much of the start as can be had. */
function unpacked(body: Buffer): Buffer {
  if (body[0] !== 0x1f || body[1] !== 0x8b) return body;
  const options = { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: MOST_UNPACKED_BYTES };
  for (let length = body.length; length > 0; length >>= 1) {
    try {
      const start = gunzipSync(body.subarray(0, length), options);
      return start.length > 0 ? start : body;
    } catch {}
  }
  return body;
}

export function bodyText({ body, contentType }: Pick<Message, "body" | "contentType">): string {
  return decodeText(unpacked(body), contentType);
}

/** JSON as the Payload tab lays it out, with one space for each line break and its indent. */
function laidOut(json: string): string {
  let inString = false;
  return singleSpaced(json).replace(JSON_MARK, (found) => {
    if (found === '"') inString = !inString;
    if (inString || found === '"' || found.startsWith("\\")) return found;
    const mark = found.replaceAll(" ", "");
    if (mark.length === 2) return mark;
    return mark === "}" || mark === "]" ? ` ${mark}` : `${mark} `;
  });
}

function unescaped(json: string): string {
  return json.replace(JSON_ESCAPES, (escapes) => JSON.parse(`"${escapes}"`));
}

/** Nothing is parsed into values, so that every digit of a long number counts. */
function* spellingsOf(text: string, sought: string): Generator<string> {
  yield text;
  if (text.includes("&") && text.includes("<")) yield decodeEntities(text);
  const mayNeedLayout = /[{[:,] | [}\]]|[{}[\]:,]{2}|"[:,]/.test(sought);
  if (!(mayNeedLayout || text.includes("\\")) || !JSON_START.test(text)) return;
  for (const json of mayNeedLayout ? [text, laidOut(text)] : [text]) {
    if (json !== text) yield json;
    if (!json.includes("\\")) continue;
    const plain = unescaped(json);
    yield plain;
    if (INNER_JSON_START.test(json)) yield unescaped(plain);
  }
}

/** Whether a person who reads the text, in any form in which it is shown, sees the sought text in it. */
export function shows(text: string, sought: string): boolean {
  for (const spelling of spellingsOf(text, sought)) if (holdsText(spelling, sought)) return true;
  return false;
}
