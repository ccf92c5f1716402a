import { MB, Refusal } from "@respool/contracts";
import { sizeInWords } from "@respool/core";
import type { Link } from "@respool/runtime";
import type { Protocol, ProtocolOptions } from "../wire/protocol.ts";
import type { Wire, WireHandler } from "../wire/wire.ts";
import { Commands } from "./commands.ts";
import { type Frame, type FrameHead, FrameParser, type Version } from "./frame-parser.ts";
import { agreeOnBeats, HeartBeats } from "./heart-beats.ts";
import { connectedFrame, errorFrame, receiptFrame } from "./server-frames.ts";
import { agreeOnVersion, signIn } from "./sign-in.ts";

const MOST_BYTES = 32 * MB;
const OVERHEAD_BYTES = 128;

interface Reply {
  receipt: string | undefined;
  bytes: number;
  isDone: boolean;
  failure: { error: unknown } | null;
  next: Reply | null;
}

interface ReplyTarget {
  confirm(receipt: string): void;
  /** Nothing is answered after this. */
  refuse(error: unknown, receipt: string | undefined): void;
}

/** Answers frames in the order in which they came: by "RECEIPT", a receipt also covers those before. */
class Replies {
  readonly #target: ReplyTarget;
  #first: Reply | null = null;
  #last: Reply | null = null;
  #bytes = 0;
  #afterwards: (() => void) | null = null;
  #hasRefused = false;

  constructor(target: ReplyTarget) {
    this.#target = target;
  }

  /** The frame is answered when `work` is done, and those before it are answered. */
  add(frame: FrameHead, work?: Promise<unknown>): void {
    const receipt = frame.values.get("receipt");
    if (receipt === undefined && !work) return;
    const bytes = OVERHEAD_BYTES + (receipt === undefined ? 0 : frame.headBytes);
    const reply: Reply = { receipt, bytes, isDone: !work, failure: null, next: null };
    if (this.#last) this.#last.next = reply;
    else this.#first = reply;
    this.#last = reply;
    this.#bytes += bytes;
    const done = (): void => {
      reply.isDone = true;
      this.#answer();
    };
    if (!work) done();
    work?.then(done, (error) => {
      reply.failure = { error };
      done();
    });
    // Pausing is no remedy, as this client's acknowledgements may be what the first one waits for.
    if (this.#bytes > MOST_BYTES) {
      const limit = sizeInWords(MOST_BYTES);
      throw new Refusal(
        "too-large",
        `Over ${limit} of frames wait for their receipts. Wait for some of them.`,
      );
    }
  }

  /** Calls back when all so far are confirmed. A later call takes the place of this one. */
  afterwards(callback: () => void): void {
    this.#afterwards = callback;
    this.#answer();
  }

  #answer(): void {
    while (this.#first?.isDone && !this.#hasRefused) {
      const { receipt, bytes, failure, next } = this.#first;
      // One reply that has reached the old generation would otherwise keep all later ones from being collected.
      this.#first.next = null;
      this.#first = next;
      this.#bytes -= bytes;
      this.#hasRefused = failure !== null;
      if (failure) this.#target.refuse(failure.error, receipt);
      else if (receipt !== undefined) this.#target.confirm(receipt);
    }
    if (this.#first || this.#hasRefused) return;
    const afterwards = this.#afterwards;
    this.#last = null;
    this.#afterwards = null;
    afterwards?.();
  }
}

/** One client from its first byte to its last: takes its frames one after another, and ends it. */
class StompConnection implements WireHandler {
  readonly #wire: Wire;
  readonly #options: ProtocolOptions;
  readonly #track: (work: Promise<void>) => void;
  readonly #parser = new FrameParser();
  readonly #replies: Replies;
  #version: Version | null = null;
  #commands: Commands | null = null;
  #beats: HeartBeats | null = null;
  /** A frame is being carried out that the next must wait for. */
  #isBusy = false;
  #takesFrames = true;
  #isClosed = false;
  #failure: { error: unknown; receipt: string | undefined } | null = null;

  /** `track` is given the work that may outlast the wire. */
  constructor(wire: Wire, options: ProtocolOptions, track: (work: Promise<void>) => void) {
    this.#wire = wire;
    this.#options = options;
    this.#track = track;
    this.#replies = new Replies({
      confirm: (receipt) => wire.write(receiptFrame(receipt, this.#version ?? "1.0")),
      refuse: (error, receipt) => {
        // A message that waited for room is refused as the connection ends. Why it ends is what matters.
        const cause = error instanceof Refusal && error.code === "unavailable" ? this.#failure : null;
        this.#sendError(cause ?? { error, receipt });
      },
    });
  }

  data(chunk: Buffer): void {
    this.#beats?.heard();
    if (!this.#takesFrames) return;
    this.#parser.push(chunk);
    if (this.#isBusy) this.#wire.pause("busy", true);
    else this.#takeFrames();
  }

  writable(writable: boolean): void {
    this.#commands?.setWritable(writable);
  }

  closed(): void {
    this.#isClosed = true;
    this.#beats?.stop();
    this.#commands?.setWritable(false);
    // If it is busy, the frames that came before the end are still to be carried out.
    if (!this.#isBusy) this.#release();
  }

  #takeFrames(): void {
    while (this.#takesFrames && !this.#isBusy) {
      let frame: Frame | null = null;
      try {
        frame = this.#parser.next();
        if (!frame) break;
        const work = this.#run(frame);
        if (work) this.#waitFor(work, frame);
      } catch (error) {
        this.#fail(error, frame ?? this.#parser.head);
      }
    }
    if (this.#isBusy) return;
    this.#wire.pause("busy", false);
    if (this.#isClosed || this.#failure) this.#release();
  }

  #run(frame: Frame): Promise<void> | undefined {
    if (!this.#commands) return this.#connect(frame);
    if (frame.command !== "DISCONNECT") return this.#commands.run(frame);
    this.#disconnect(frame, this.#commands);
    return undefined;
  }

  #waitFor(work: Promise<void>, frame: Frame): void {
    this.#isBusy = true;
    this.#track(
      work
        .catch((error) => this.#fail(error, frame))
        .then(() => {
          this.#isBusy = false;
          this.#takeFrames();
        }),
    );
  }

  async #connect(frame: Frame): Promise<void> {
    const wire = this.#wire;
    const { broker } = this.#options;
    const version = agreeOnVersion(frame);
    const beats = agreeOnBeats(version === "1.0" ? undefined : frame.values.get("heart-beat"));
    const link: Link = {
      sendDirect: (delivery) => this.#commands?.subscriptions.sendDirect(delivery),
      pauseReading: (paused) => wire.pause("commits", paused),
      end: (why) => this.#fail(why, null),
    };
    const connection = await signIn(frame, { version, wire, link }, this.#options);
    this.#commands = new Commands(
      { connection, wire, version },
      (frame, work) => void this.#replies.add(frame, work),
      broker.clock,
    );
    this.#version = version;
    this.#parser.connected(version, broker.maxBodyBytes);
    if (!wire.isOpen) return this.#commands.setWritable(false);
    wire.signedIn();
    this.#beats = new HeartBeats(beats, wire, broker.clock, link.end);
    // "Header receipt" excepts CONNECT, but ActiveMQ answers one in this way.
    const receipt = frame.values.get("receipt");
    wire.write(
      connectedFrame([
        ["version", version],
        ["session", connection.id],
        ["server", `Respool/${this.#options.version}`],
        ["heart-beat", `${beats.sendMs},${beats.expectMs}`],
        ...(receipt === undefined ? [] : [["receipt-id", receipt] as const]),
      ]),
    );
  }

  /** "DISCONNECT": its receipt says that all before it is done. */
  #disconnect(frame: Frame, commands: Commands): void {
    this.#takesFrames = false;
    const left = commands.subscriptions.removeAll();
    this.#replies.add(frame, left);
    this.#replies.afterwards(() => this.#wire.end());
  }

  /** Earlier frames get their receipts first. */
  #fail(error: unknown, frame: FrameHead | null): void {
    if (this.#failure) return;
    const failure = { error, receipt: frame?.values.get("receipt") };
    this.#failure = failure;
    this.#release();
    this.#replies.afterwards(() => this.#sendError(failure));
  }

  /** "ERROR": the connection is closed just after it. */
  #sendError({ error, receipt }: { error: unknown; receipt: string | undefined }): void {
    const isRefusal = error instanceof Refusal;
    if (!isRefusal)
      this.#options.logger.error({ err: error, address: this.#wire.address }, "A STOMP frame failed");
    const why = isRefusal ? error : new Refusal("internal", "The server failed. Its log says why.");
    this.#wire.write(errorFrame(why, receipt, this.#version));
    this.#release();
    this.#wire.end();
  }

  #release(): void {
    this.#takesFrames = false;
    if (this.#commands) this.#track(this.#commands.close());
  }
}

export async function createStomp(options: ProtocolOptions): Promise<Protocol> {
  const unfinished = new Set<Promise<void>>();
  const track = (work: Promise<void>): void => {
    const tracked = work
      .catch((error) => options.logger.error({ err: error }, "A STOMP connection failed"))
      .then(() => void unfinished.delete(tracked));
    unfinished.add(tracked);
  };
  return {
    subprotocols: ["v12.stomp", "v11.stomp", "v10.stomp", "stomp"],
    usesText: true,
    accept: (wire) => new StompConnection(wire, options, track),
    async stop() {
      while (unfinished.size > 0) await Promise.all(unfinished);
    },
  };
}
