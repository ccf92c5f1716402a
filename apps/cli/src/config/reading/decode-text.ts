import type { Mistake } from "./mistakes.ts";

const MARKS: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };

/** UTF-8, or UTF-16 with its byte order mark, as PowerShell's `>` writes it. Lines end in \n. */
export function decodeText(bytes: Buffer): string | Mistake {
  const encoding = MARKS[bytes.toString("hex", 0, 2)] ?? "utf-8";
  const text = new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");
  const unreadable = text.search(/[\0\ufffd]/);
  if (unreadable === -1) return text;
  const lines = text.slice(0, unreadable).split("\n");
  const column = (lines.at(-1)?.length ?? 0) + 1;
  return { line: lines.length, column, message: "This is not UTF-8 text. Save the file as UTF-8." };
}
