import { READ_LIMIT_CHARS } from "./error-template.ts";

const PLACEHOLDER = /‹[a-z]+›/;
const MOST_SLOTS = 8;
const MOST_VALUE_CHARS = 200;
const QUOTED = /^(?:\\?(["'`]|&quot;)(.*?)\\?\1|[«»](.*?)[«»])/;

/** Where some wording stands. A template may have tidied it, so its words nearest the value will do. */
function locate(text: string, wording: string, from: number, side: "start" | "end"): [number, number] | null {
  const words = wording.trim().split(" ");
  for (const length of [words.length, 3, 2, 1]) {
    const part = (side === "start" ? words.slice(0, length) : words.slice(-length)).join(" ");
    // With its spaces first, so that "in" is not found inside a value.
    for (const sought of length === words.length ? [wording, part] : [part]) {
      const at = text.indexOf(sought, from);
      if (at >= 0) return [at, at + sought.length];
    }
  }
  return null;
}

/** What stands in an error where its template has placeholders, each value once. One that cannot be placed is left out. */
export function valuesIn(error: string | null, template: string): string[] {
  const text = (error ?? "").slice(0, READ_LIMIT_CHARS);
  const wordings = template.split(PLACEHOLDER, MOST_SLOTS + 1);
  const values = new Set<string>();
  let at = 0;
  for (const [slot, after] of wordings.slice(1).entries()) {
    const before = locate(text, wordings[slot] ?? "", at, "end");
    if (!before) break;
    const [line = ""] = text.slice(before[1], before[1] + MOST_VALUE_CHARS).split(/[\r\n]/, 1);
    const rest = line.trimStart();
    const quoted = QUOTED.exec(rest);
    // Without wording after it, a value ends with its line, or with the JSON string that it stands in.
    const end =
      quoted?.[0].length ??
      (after === "" ? null : locate(rest, after, 1, "start"))?.[0] ??
      rest.search(/"[,}]|$/);
    const value = quoted?.[2] ?? quoted?.[3]?.trim() ?? rest.slice(0, end).trim();
    if (value !== "") values.add(value.toWellFormed());
    at = before[1] + line.length - rest.length + end;
  }
  return [...values];
}
