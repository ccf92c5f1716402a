import { MB } from "@respool/contracts";
import type { Clock, Logger, Peer } from "@respool/runtime";

/** Its bytes, or its parts. Those are copied once, into the buffer that goes out. */
export type OutgoingFrame = Buffer | string | { head: string; body: Buffer; lastByte: number };

export function byteLength(frame: OutgoingFrame): number {
  if (typeof frame === "string") return Buffer.byteLength(frame);
  return Buffer.isBuffer(frame) ? frame.length : Buffer.byteLength(frame.head) + frame.body.length + 1;
}

/** `bytes` is the sum of their lengths. */
export function joinFrames(frames: readonly OutgoingFrame[], bytes: number): Buffer {
  if (frames.length === 1 && Buffer.isBuffer(frames[0])) return frames[0];
  const joined = Buffer.allocUnsafe(bytes);
  let end = 0;
  for (const frame of frames) {
    if (typeof frame === "string") end += joined.write(frame, end);
    else if (Buffer.isBuffer(frame)) end += frame.copy(joined, end);
    else {
      end += joined.write(frame.head, end);
      joined.set(frame.body, end);
      end = joined.writeUInt8(frame.lastByte, end + frame.body.length);
    }
  }
  return joined;
}

export const SIGN_IN_MS = 10_000;
/** How long a client has to read the last words before its socket is cut. */
const LINGER_MS = 2_000;
const WRITABLE_BYTES = MB;

/** A TCP, TLS or WebSocket connection, as a wire needs it. */
export interface Channel extends Pick<Peer, "transport" | "address"> {
  /** Calls back when they have left the process. */
  send(frames: OutgoingFrame[], bytes: number, sent: () => void): void;
  pause(paused: boolean): void;
  end(): void;
  destroy(): void;
}

/** The protocol's side of one connection. What it throws is logged, and closes that connection alone. */
export interface WireHandler {
  /** A chunk may be pinned by any slice of it: copy what is kept. */
  data(chunk: Buffer): void;
  writable(writable: boolean): void;
  /** Called once, however the connection ended. No `data` follows. */
  closed(): void;
}

interface WireOptions {
  clock: Clock;
  logger: Logger;
  maxBodyBytes: number;
}

/** One client's connection: gathers writes, applies back-pressure, and closes one that never signs in. */
export class Wire {
  readonly transport: Peer["transport"];
  readonly address: string;
  readonly #channel: Channel;
  readonly #options: WireOptions;
  readonly #handler: WireHandler;
  readonly #pausedFor = new Set<string>();
  #frames: OutgoingFrame[] = [];
  #framesBytes = 0;
  #unsentBytes = 0;
  #writable = true;
  #state: "open" | "ending" | "closed" = "open";
  #cancelTimer: () => void;

  constructor(channel: Channel, accept: (wire: Wire) => WireHandler, options: WireOptions) {
    this.transport = channel.transport;
    this.address = channel.address;
    this.#channel = channel;
    this.#options = options;
    this.#cancelTimer = options.clock.after(SIGN_IN_MS, () => this.end());
    this.#handler = accept(this);
  }

  get isOpen(): boolean {
    return this.#state === "open";
  }

  /** No byte is read meanwhile, so silence must not be held against the client. */
  get isPaused(): boolean {
    return this.#pausedFor.size > 0;
  }

  signedIn(): void {
    if (this.isOpen) this.#cancelTimer();
  }

  /** What is written in one turn goes out in one system call. */
  write(frame: OutgoingFrame): void {
    if (!this.isOpen) return;
    if (this.#frames.push(frame) === 1) process.nextTick(() => this.#flush());
    const bytes = byteLength(frame);
    this.#framesBytes += bytes;
    this.#addUnsent(bytes);
  }

  /** Reading goes on when no reason for pausing is left. */
  pause(reason: string, paused: boolean): void {
    const wasPaused = this.isPaused;
    if (paused && this.isOpen) this.#pausedFor.add(reason);
    else this.#pausedFor.delete(reason);
    if (this.isPaused !== wasPaused) this.#channel.pause(this.isPaused);
  }

  /** Sends what was written, then closes. The handler is told at once, in a turn of its own. */
  end(): void {
    if (!this.isOpen) return;
    this.#flush();
    this.#state = "ending";
    this.#cancelTimer();
    this.#cancelTimer = this.#options.clock.after(LINGER_MS, () => this.#channel.destroy());
    // Unread input would make the system reset the connection, and the last words be lost.
    this.#channel.pause(false);
    this.#channel.end();
    process.nextTick(() => this.#guarded(() => this.#handler.closed()));
  }

  /** For the transport. */
  received(chunk: Buffer): void {
    if (this.isOpen) this.#guarded(() => this.#handler.data(chunk));
  }

  /** For the transport. */
  closed(): void {
    const wasOpen = this.isOpen;
    this.#state = "closed";
    this.#cancelTimer();
    if (wasOpen) this.#guarded(() => this.#handler.closed());
  }

  #flush(): void {
    const frames = this.#frames;
    if (frames.length === 0 || !this.isOpen) return;
    this.#frames = [];
    const bytes = this.#framesBytes;
    this.#framesBytes = 0;
    this.#channel.send(frames, bytes, () => this.#addUnsent(-bytes));
  }

  #addUnsent(bytes: number): void {
    this.#unsentBytes += bytes;
    // Messages stop well before this. Only a client that asks for answers and reads none gets here.
    const isFlooded = this.#unsentBytes > 2 * this.#options.maxBodyBytes + 8 * MB;
    if (isFlooded || this.isPaused) this.pause("unread answers", isFlooded);
    const writable = this.#unsentBytes < WRITABLE_BYTES;
    if (writable === this.#writable || !this.isOpen) return;
    this.#writable = writable;
    this.#guarded(() => this.#handler.writable(writable));
  }

  #guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#options.logger.error({ err: error, address: this.address }, "A connection failed");
      this.end();
    }
  }
}
