import { isUtf8 } from "node:buffer";
import { Refusal } from "@respool/contracts";
import { type FrameHead, quoted, type Version } from "./frame.ts";
import { leniently, unescaped } from "./header-text.ts";

const MOST_HEADERS = 1_000;

function withoutReturn(line: string): string {
  return line.endsWith("\r") ? line.slice(0, -1) : line;
}

function decoded(text: string, command: string, version: Version | null): string {
  if (version !== null && version !== "1.0") return unescaped(text, version);
  // "Value Encoding": CONNECT has no escapes, and 1.0 clients pad their headers with spaces.
  return command === "STOMP" ? leniently(text.trim()) : text.trim();
}

/** `bytes` run from the command to just before the line feed of the last header. A null version is not yet agreed. */
export function readHead(bytes: Buffer, version: Version | null): FrameHead {
  const text = bytes.toString();
  const lineEnd = (from: number): number => {
    const at = text.indexOf("\n", from);
    return at === -1 ? text.length : at;
  };
  const firstLine = text.slice(0, lineEnd(0));
  const command = withoutReturn(firstLine);
  // A NACK's error is whatever the consumer caught, and a stray byte or backslash in it must not cost the failure.
  const isNack = command === "NACK";
  if (!isNack && text.includes("\ufffd") && !isUtf8(bytes))
    throw new Refusal("invalid", "Headers must be UTF-8.");
  // Before 1.2 a carriage return belongs to the value, unless the client plainly ends its lines with one.
  const endsWithReturn = version === "1.2" || command !== firstLine;
  const headers: [string, string][] = [];
  const values = new Map<string, string>();
  for (let from = firstLine.length + 1; from <= text.length; ) {
    if (headers.length === MOST_HEADERS)
      throw new Refusal("too-large", `A frame may have ${MOST_HEADERS} headers. Move data to the body.`);
    const whole = text.slice(from, lineEnd(from));
    from += whole.length + 1;
    const line = endsWithReturn ? withoutReturn(whole) : whole;
    const colon = line.indexOf(":");
    const name = colon > 0 && decoded(line.slice(0, colon), command, version);
    if (!name) throw new Refusal("invalid", `A header must be name:value, and ${quoted(line)} is not.`);
    const raw = line.slice(colon + 1);
    const isError = isNack && name === "error" && version !== "1.0";
    const value = isError ? leniently(raw) : decoded(raw, command, version);
    headers.push([name, value]);
    if (!values.has(name)) values.set(name, value);
  }
  return { command, headers, values, headBytes: bytes.length };
}
