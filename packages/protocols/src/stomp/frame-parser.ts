import { KB, LIMITS, Refusal } from "@respool/contracts";
import { bodyTooLarge, sizeInWords } from "@respool/core";
import { type Frame, type FrameHead, type Version, wholeNumber } from "./frame.ts";
import { readHead } from "./read-head.ts";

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
