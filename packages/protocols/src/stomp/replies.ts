import { MB, Refusal } from "@respool/contracts";
import { sizeInWords } from "@respool/core";
import type { FrameHead } from "./frame.ts";

const MOST_BYTES = 32 * MB;
const OVERHEAD_BYTES = 128;

interface Reply {
  receipt: string | undefined;
  bytes: number;
  isDone: boolean;
  failure: { error: unknown } | null;
  next: Reply | null;
}

export interface ReplyTarget {
  confirm(receipt: string): void;
  /** Nothing is answered after this. */
  refuse(error: unknown, receipt: string | undefined): void;
}

/** Answers frames in the order in which they came: by "RECEIPT", a receipt also covers those before. */
export class Replies {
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
