import { readableText } from "@respool/contracts";
import { diffArrays } from "diff";

const BYTE_ORDER_MARK = "\uFEFF";
const LINE_END = /\r\n|\r|\n/g;

/** Null for bytes that are not UTF-8 text, which is all that an edit is saved as. */
export function textOf(bytes: Uint8Array): string | null {
  return readableText(bytes, "utf-8");
}

/** A text area turns every line ending into LF, and would hide a byte-order mark where a key can delete it. */
export function toDraft(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(LINE_END, "\n");
}

/** Puts back what `toDraft` took. A changed line ends as the one it replaces, and a new one as the line before it. */
export function fromDraft(draft: string, original: string): string {
  const mark = original.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
  const endings = original.match(LINE_END) ?? [];
  const [first = "\n"] = endings;
  if (endings.every((ending) => ending === first)) return mark + draft.replaceAll("\n", first);

  const lines = draft.split("\n");
  const places: number[] = [];
  let [at, replaced] = [0, 0];
  for (const { added, removed, count } of diffArrays(toDraft(original).split("\n"), lines)) {
    for (let line = 0; line < count && !removed; line++)
      places.push(added ? Math.min(at - replaced + line, at - 1) : at + line);
    replaced = removed ? count : 0;
    if (!added) at += count;
  }
  const endingOf = (line: number): string =>
    line === lines.length - 1 ? "" : (endings[places[line] ?? 0] ?? first);
  return mark + lines.map((text, line) => text + endingOf(line)).join("");
}

/** Why a draft is not JSON. What is parsed is thrown away. */
export function jsonFault(draft: string): string | null {
  try {
    JSON.parse(draft);
    return null;
  } catch (error) {
    return error instanceof Error ? error.message : String(error);
  }
}
