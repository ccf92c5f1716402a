import { malformed, REASON, Violation } from "../reason-codes.ts";

/** MQTT 5, 2.1.2: the types of the packets that a client sends. */
export const PACKET = {
  connect: 1,
  publish: 3,
  puback: 4,
  pubrec: 5,
  pubrel: 6,
  pubcomp: 7,
  subscribe: 8,
  unsubscribe: 10,
  pingreq: 12,
  disconnect: 14,
} as const;

export interface Frame {
  type: number;
  flags: number;
  /** What follows the fixed header. It pins the chunk that it came in. */
  body: Buffer;
}

const EMPTY: Buffer = Buffer.alloc(0);

/** Cuts a stream into packets (MQTT 5, 2.1). */
export class Framer {
  #buffer = EMPTY;
  #start = 0;
  #end = 0;

  get bufferedBytes(): number {
    return this.#end - this.#start;
  }

  push(chunk: Buffer): void {
    const held = this.bufferedBytes;
    if (held === 0) {
      this.#hold(chunk, chunk.length);
      return;
    }
    if (this.#end + chunk.length > this.#buffer.length) {
      // Doubling keeps a packet that comes a byte at a time linear, in time and in memory.
      const larger = Buffer.allocUnsafe(2 * held + chunk.length);
      this.#hold(larger, this.#buffer.copy(larger, 0, this.#start, this.#end));
    }
    this.#end += chunk.copy(this.#buffer, this.#end);
  }

  /** The next whole packet. `mostBytes` may throw for a type that is not expected. */
  next(mostBytes: (type: number) => number): Frame | null {
    if (this.bufferedBytes === 0) return null;
    const first = this.#buffer.readUInt8(this.#start);
    const limit = mostBytes(first >> 4);
    let at = this.#start + 1;
    let length = 0;
    for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
      if (shift === 28) throw malformed("The Remaining Length has more than four bytes.");
      if (at === this.#end) return null;
      byte = this.#buffer.readUInt8(at++);
      length |= (byte & 0x7f) << shift;
    }
    const bytes = at - this.#start + length;
    if (bytes > limit)
      throw new Violation(REASON.packetTooLarge, `The packet has ${bytes} bytes, and the limit is ${limit}.`);
    if (bytes > this.bufferedBytes) return null;
    const body = this.#buffer.subarray(at, at + length);
    this.#start += bytes;
    if (this.bufferedBytes === 0) this.#hold(EMPTY, 0);
    return { type: first >> 4, flags: first & 0x0f, body };
  }

  #hold(buffer: Buffer, bytes: number): void {
    this.#buffer = buffer;
    this.#start = 0;
    this.#end = bytes;
  }
}
