import { Refusal } from "@respool/contracts";
import { quoted, type Version } from "./frame.ts";

const MEANINGS: Record<string, string> = { "\\r": "\r", "\\n": "\n", "\\c": ":", "\\\\": "\\" };

// No version can carry a NUL in a header: most clients would end the frame there.
const ESCAPES: Record<string, string> = {
  "\r": "\\r",
  "\n": "\\n",
  ":": "\\c",
  "\\": "\\\\",
  "\0": "\ufffd",
};

/** 1.0 has no escapes. It gets those of 1.2 for just the characters that would break its frame. */
const SPECIAL: Record<Version, { name: RegExp; value: RegExp }> = {
  "1.0": { name: /[\r\n:\0]/g, value: /[\r\n\0]/g },
  "1.1": { name: /[\n:\\\0]/g, value: /[\n:\\\0]/g },
  "1.2": { name: /[\r\n:\\\0]/g, value: /[\r\n:\\\0]/g },
};

const ANY_SPECIAL = /[\r\n:\\\0]/;

function escapeOf(character: string): string {
  return ESCAPES[character] ?? character;
}

/** "Value Encoding". */
export function headerLine(name: string, value: string, version: Version): string {
  if (!ANY_SPECIAL.test(name) && !ANY_SPECIAL.test(value)) return `${name}:${value}\n`;
  const special = SPECIAL[version];
  return `${name.replace(special.name, escapeOf)}:${value.replace(special.value, escapeOf)}\n`;
}

/** "Value Encoding": an escape that the version does not define is a fatal error. */
export function unescaped(text: string, version: Exclude<Version, "1.0">): string {
  if (!text.includes("\\")) return text;
  return text.replace(/\\.?/gsu, (sequence) => {
    const meaning = version === "1.1" && sequence === "\\r" ? undefined : MEANINGS[sequence];
    if (meaning) return meaning;
    throw new Refusal(
      "invalid",
      `The header text ${quoted(text)} has an escape that STOMP ${version} does not define. Write a backslash twice.`,
    );
  });
}

/** For the frame STOMP, whose headers some clients escape and others do not. */
export function leniently(text: string): string {
  return text.replace(/\\[rnc\\]/g, (sequence) => MEANINGS[sequence] ?? sequence);
}
