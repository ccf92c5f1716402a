import { LIMITS } from "@respool/contracts";

const MARKS_BYTES = 80;
const GAP = "[…]";
const CUT_MARKS = /\n\[…\](?=\n)|\[…\]|… \[cut: the error was \d+ bytes long\]$/g;
/** Where a text is best cut: between lines, also those inside a JSON string, between fields, or between words. */
const BREAKS = ["\n", "\\n", ',"', ', "', " "];
const FRAME = /^(?:\s|#\d+ |$)/;

function startOf(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
}

function endOf(text: string, bytes: number): string {
  // The first character may be cut in two.
  return Buffer.from(text.slice(-bytes))
    .subarray(-bytes)
    .toString()
    .replace(/^\uFFFD+/, "");
}

/**
 * Takes out the middle, as the reason may stand at either end: Java gives it first and Python last. The
 * middle's own lines stay as far as they fit, without the frames, as a `Caused by` may be among them.
 */
export function withoutMiddle(text: string, bytes: number): string {
  const share = Math.floor(bytes / 3);
  const [start, end] = [startOf(text, share), endOf(text, share)];
  const mark = BREAKS.find((one) => end.trimEnd().includes(one));
  if (mark === undefined) return startOf(text, bytes);
  const head = start.lastIndexOf(mark) > 0 ? start.slice(0, start.lastIndexOf(mark)) : start;
  const tail = end.slice(end.indexOf(mark));
  if (mark !== "\n") return `${head}${GAP}${tail}`;
  const lines = text.slice(head.length, -tail.length).split("\n").slice(1);
  const messages = [...new Set(lines.filter((line) => !FRAME.test(line)))].join("\n");
  // The frames that follow a message would else be read as its further lines.
  const rest = messages === "" ? tail : tail.replace(/^(?:\n\s.*)+/, "");
  return `${[head, GAP, startOf(messages, share)].filter(Boolean).join("\n")}${rest}`;
}

/** An error is never refused: what no database can hold is replaced, and a long one is cut visibly. */
export function storedError(error: string | null | undefined): string | null {
  if (!error) return null;
  const text = error.toWellFormed().replaceAll("\0", "\uFFFD");
  const bytes = Buffer.byteLength(text);
  if (bytes <= LIMITS.errorBytes) return text;
  return `${withoutMiddle(text, LIMITS.errorBytes - MARKS_BYTES)}… [cut: the error was ${bytes} bytes long]`;
}

/** So that an error has one cause, whether or not it was cut. */
export function withoutCutMarks(error: string): string {
  return error.replace(CUT_MARKS, "");
}
