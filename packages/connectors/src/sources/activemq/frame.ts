import type { HeaderPairs } from "@respool/core";

export interface Frame {
  command: string;
  headers: HeaderPairs;
  body: Buffer;
  /** Its body was dropped. */
  isTooLarge: boolean;
  /** A name held a colon or a line break, so the headers are not those that were meant. */
  hasOddName: boolean;
}

const ESCAPES: Readonly<Record<string, string>> = { "\\": "\\\\", "\n": "\\n", "\r": "\\r", ":": "\\c" };
const MEANINGS = new Map(Object.entries(ESCAPES).map(([meaning, written]) => [written, meaning]));

const escaped = (text: string, special: RegExp): string =>
  text.replace(special, (one) => ESCAPES[one] ?? one);

/** ActiveMQ unescapes values, those of CONNECT too, but passes names on as they are written. */
export function headerLine([name, value]: HeaderPairs[number]): string {
  return `${escaped(name, /[\n\r:]/g)}:${escaped(value, /[\\\n\r:]/g)}\n`;
}

export function frameBytes(command: string, headers: HeaderPairs, body: Buffer = Buffer.alloc(0)): Buffer {
  return Buffer.concat([
    Buffer.from(`${command}\n${headers.map(headerLine).join("")}\n`),
    body,
    Buffer.of(0),
  ]);
}

/** The command and the headers, without the empty line after them. */
export function readHead(text: string): Omit<Frame, "body"> {
  const [command = "", ...lines] = text.split("\n");
  const parts = lines.map((line) => line.split(":"));
  return {
    command,
    headers: parts.map(([name = "", ...value]) => [
      name,
      value.join(":").replace(/\\./g, (one) => MEANINGS.get(one) ?? one),
    ]),
    isTooLarge: false,
    hasOddName: parts.some(({ length }) => length !== 2),
  };
}
