import { randomUUID } from "node:crypto";
import { type Frame, readHead } from "./frame.ts";

export const LARGEST_BODY_BYTES: number = 64 * 2 ** 20;
const LONGEST_HEAD_BYTES = 4 * 2 ** 20;
const NEW_LINE = 0x0a;

/** The frame with which ActiveMQ ends a browse. A message may have the same headers, but also has a timestamp. */
export function endsBrowse({ headers }: Pick<Frame, "headers">): boolean {
  const byName = new Map(headers);
  return byName.get("browser") === "end" && !byName.has("timestamp");
}

/**
 * Cuts what ActiveMQ sends into frames. A JMS property named `content-length` goes out as that header, and a text may
 * hold a zero byte, so neither says where a message ends. A browsed one therefore runs up to the next frame of a browse,
 * which is known by a subscription id that no body can hold.
 */
export class FrameReader {
  /** Starts the id of each browsing subscription. While one runs, nothing else may be asked of the broker. */
  readonly browsePrefix: string = `browse-${randomUUID()}-`;
  #buffer = Buffer.alloc(0);
  #unread = Buffer.alloc(0);
  #head: Omit<Frame, "body"> | null = null;
  #searchedBytes = 0;

  /** Throws if the bytes are not STOMP. */
  *read(chunk: Buffer): Generator<Frame> {
    this.#append(chunk);
    for (let frame = this.#next(); frame; frame = this.#next()) yield frame;
    if (this.#unread.length === 0) this.#buffer = this.#unread = Buffer.alloc(0);
  }

  #append(chunk: Buffer): void {
    const length = this.#unread.length + chunk.length;
    let start = this.#unread.byteOffset - this.#buffer.byteOffset;
    if (start + length > this.#buffer.length) {
      this.#buffer = Buffer.allocUnsafeSlow(2 * length);
      this.#unread.copy(this.#buffer);
      start = 0;
    }
    chunk.copy(this.#buffer, start + this.#unread.length);
    this.#unread = this.#buffer.subarray(start, start + length);
  }

  #skip(bytes: number): void {
    this.#unread = this.#unread.subarray(bytes);
    this.#searchedBytes = 0;
  }

  #find(text: string): number {
    const at = this.#unread.indexOf(text, Math.max(this.#searchedBytes - text.length, 0));
    if (at < 0) this.#searchedBytes = this.#unread.length;
    return at;
  }

  #next(): Frame | null {
    const head = this.#head ?? this.#nextHead();
    if (!head) return null;
    this.#head = head;
    const end = this.#endOf(head);
    if (end < 0) {
      if (this.#unread.length > LARGEST_BODY_BYTES + LONGEST_HEAD_BYTES) {
        head.isTooLarge = true;
        this.#skip(this.#unread.length - LONGEST_HEAD_BYTES);
      }
      return null;
    }
    const isTooLarge = head.isTooLarge || end > LARGEST_BODY_BYTES;
    const body = Buffer.from(this.#unread.subarray(0, isTooLarge ? 0 : end));
    this.#skip(end + 1);
    this.#head = null;
    return { ...head, body, isTooLarge };
  }

  #nextHead(): Omit<Frame, "body"> | null {
    while (this.#unread[0] === NEW_LINE) this.#skip(1);
    const end = this.#find("\n\n");
    if (end < 0) {
      if (this.#unread.length > LONGEST_HEAD_BYTES) throw new Error("a frame's headers do not end");
      return null;
    }
    const head = readHead(this.#unread.toString("utf8", 0, end));
    this.#skip(end + 2);
    return head;
  }

  /** Where the zero byte after the body is, or -1. */
  #endOf(head: Omit<Frame, "body">): number {
    const byName = new Map(head.headers);
    if (byName.get("subscription")?.startsWith(this.browsePrefix) && !endsBrowse(head)) {
      const id = this.#find(`\nsubscription:${this.browsePrefix}`);
      if (id < 0) return -1;
      const end = this.#unread.lastIndexOf(0, this.#unread.lastIndexOf("\nMESSAGE\n", id));
      if (end < 0 || end > id) throw new Error("a frame does not end");
      return end;
    }
    const length = Number(byName.get("content-length"));
    return length >= 0 ? this.#unread.indexOf(0, length) : this.#find("\0");
  }
}
