import { isUtf8 } from "node:buffer";
import { KB, LIMITS, Refusal } from "@respool/contracts";
import { bodyTooLarge, type HeaderPairs, invalid, sizeInWords } from "@respool/core";

/** Oldest first. Comments in this folder cite the sections of STOMP 1.2 by their titles. */
export const VERSIONS = ["1.0", "1.1", "1.2"] as const;
export type Version = (typeof VERSIONS)[number];

export interface FrameHead {
  command: string;
  /** All of them, in the order in which they came. */
  headers: HeaderPairs;
  /** "Repeated Header Entries": the first value of a name is the one that counts. */
  values: ReadonlyMap<string, string>;
  headBytes: number;
}

export interface Frame extends FrameHead {
  body: Buffer;
}

/** A client's text, short enough for an ERROR. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 200 ? `${text.slice(0, 200)}…` : text);
}

export function required(frame: FrameHead, name: string): string {
  const value = frame.values.get(name);
  if (!value) throw invalid(name, `is a header that ${frame.command} needs`);
  return value;
}

export function flag(frame: FrameHead, name: string): boolean | undefined {
  // Python and .NET write "True".
  const value = frame.values.get(name)?.toLowerCase();
  if (value === undefined) return undefined;
  if (value !== "true" && value !== "false") throw invalid(name, 'must be "true" or "false"');
  return value === "true";
}

export function wholeNumber(frame: FrameHead, name: string): number | undefined {
  const value = frame.values.get(name);
  if (value === undefined) return undefined;
  if (!/^\d{1,20}$/.test(value)) throw invalid(name, `must be a whole number, and is ${quoted(value)}`);
  return Number(value);
}

const MEANINGS: Record<string, string> = { "\\r": "\r", "\\n": "\n", "\\c": ":", "\\\\": "\\" };

/** "Value Encoding": an escape that the version does not define is a fatal error. */
function unescaped(text: string, version: Exclude<Version, "1.0">): string {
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
function leniently(text: string): string {
  return text.replace(/\\[rnc\\]/g, (sequence) => MEANINGS[sequence] ?? sequence);
}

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
function readHead(bytes: Buffer, version: Version | null): FrameHead {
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

const NUL = 0;
const LF = 10;
const CR = 13;
const EMPTY = Buffer.alloc(0);

const BYTES_BEFORE_CONNECT = 8 * KB;
/** Room for a message's headers with every character escaped, and for the protocol's own. */
const HEAD_BYTES = 2 * LIMITS.headerBytes + 8 * KB;

function tooLargeBeforeConnect(): Refusal {
  const limit = sizeInWords(BYTES_BEFORE_CONNECT);
  return new Refusal("too-large", `The first frame must be a CONNECT of at most ${limit}.`);
}

/** Cuts a stream into frames ("STOMP Frames"). It looks at each byte once, however the stream was cut. */
export class FrameParser {
  /** Unread input lies from `#start` to `#end`. What follows is room to append. */
  #buffer: Buffer = EMPTY;
  #start = 0;
  #end = 0;
  /** How far past `#start` the end of the head, or of the body, is known not to be. */
  #searched = 0;
  #head: FrameHead | null = null;
  #version: Version | null = null;
  #maxBodyBytes = BYTES_BEFORE_CONNECT;

  /** Of the frame whose body is being read, so that a refusal can name its receipt. */
  get head(): FrameHead | null {
    return this.#head;
  }

  connected(version: Version, maxBodyBytes: number): void {
    this.#version = version;
    this.#maxBodyBytes = maxBodyBytes;
  }

  push(chunk: Buffer): void {
    const unread = this.#end - this.#start;
    if (unread === 0) {
      this.#use(chunk, chunk.length);
      return;
    }
    if (this.#end + chunk.length > this.#buffer.length) {
      const grown = Buffer.allocUnsafe(2 * unread + chunk.length);
      this.#buffer.copy(grown, 0, this.#start, this.#end);
      this.#use(grown, unread);
    }
    this.#end += chunk.copy(this.#buffer, this.#end);
  }

  /** Null until more has come. Throws a refusal, after which the stream cannot be read on. */
  next(): Frame | null {
    this.#head ??= this.#nextHead();
    const head = this.#head;
    const body = head && this.#nextBody(head);
    // An idle connection holds no buffer.
    if (this.#start === this.#end) this.#use(EMPTY, 0);
    if (!head || !body) return null;
    this.#head = null;
    const { command, headers, values, headBytes } = head;
    return { command, headers, values, headBytes, body };
  }

  #use(buffer: Buffer, end: number): void {
    this.#buffer = buffer;
    this.#start = 0;
    this.#end = end;
  }

  #nextHead(): FrameHead | null {
    const buffer = this.#buffer;
    // "Heart-beating": line ends may stand between frames.
    while (this.#start < this.#end && (buffer[this.#start] === LF || buffer[this.#start] === CR))
      this.#start += 1;
    const start = this.#start;
    const limit = start + this.#headLimit();
    const end = Math.min(this.#end, limit);
    for (let at = start + this.#searched; at < end; at += 1) {
      const byte = buffer[at];
      if (byte === NUL)
        throw new Refusal("invalid", "A NUL came before the empty line that ends the headers.");
      if (byte !== LF) continue;
      const before = buffer[at - 1] === CR ? at - 2 : at - 1;
      if (buffer[before] !== LF) continue;
      this.#start = at + 1;
      this.#searched = 0;
      return readHead(buffer.subarray(start, before), this.#version);
    }
    this.#searched = end - start;
    if (end < limit) return null;
    if (this.#version === null) throw tooLargeBeforeConnect();
    const most = sizeInWords(LIMITS.headerBytes);
    throw new Refusal("too-large", `The headers are over the limit of ${most}. Move data to the body.`);
  }

  #headLimit(): number {
    if (this.#version === null) return BYTES_BEFORE_CONNECT;
    // NACK alone begins with N. Its error text is cut to size rather than refused.
    const isNack = this.#buffer[this.#start] === "N".charCodeAt(0);
    return isNack ? Math.max(HEAD_BYTES, this.#maxBodyBytes) : HEAD_BYTES;
  }

  /** "Header content-length": that many bytes, whatever they are; without it, all up to the first NUL. */
  #nextBody(head: FrameHead): Buffer | null {
    const start = this.#start;
    const length = wholeNumber(head, "content-length") ?? this.#bytesBeforeNul();
    if (length > this.#maxBodyBytes)
      throw this.#version === null ? tooLargeBeforeConnect() : bodyTooLarge(this.#maxBodyBytes);
    if (start + length >= this.#end) return null;
    if (this.#buffer[start + length] !== NUL) {
      throw new Refusal(
        "invalid",
        `No NUL follows the ${length} bytes of content-length. It must count bytes, not characters.`,
      );
    }
    this.#start += length + 1;
    this.#searched = 0;
    // A copy, or a small message would keep a whole chunk in memory.
    if (length === 0) return EMPTY;
    const body = Buffer.allocUnsafe(length);
    this.#buffer.copy(body, 0, start, start + length);
    return body;
  }

  #bytesBeforeNul(): number {
    const unread = this.#buffer.subarray(this.#start, this.#end);
    const at = unread.indexOf(NUL, this.#searched);
    this.#searched = at === -1 ? unread.length : at;
    return this.#searched;
  }
}
