import { isDeepStrictEqual } from "node:util";
import type { Meter } from "../background/meter.ts";
import type { Context } from "../context.ts";
import { storedError } from "../failures/error-text.ts";
import { Refusal } from "../refusal.ts";
import { type DeadLetter, type Drain, type SourceSettings, WIDEST_WINDOW } from "./source-connector.ts";
import type { SourceRecord, SourceStatus } from "./source-store.ts";

const FIRST_RECONNECT_MS = 500;
const LONGEST_RECONNECT_MS = 15_000;
const LOOK_FOR_ROOM_MS = 1_000;

/** Moves one source's dead letters into the store. Each is acknowledged only after its commit. */
export class SourceDrain {
  readonly settings: SourceSettings;
  readonly #id: number;
  readonly #context: Context;
  readonly #wake: () => void;
  #drain: Drain | null = null;
  #letters: DeadLetter[] = [];
  #status: SourceStatus = { state: "connecting", error: null };
  #storedStatus: SourceStatus | null = null;
  #reconnectMs = FIRST_RECONNECT_MS;
  #cancelTimer: (() => void) | null = null;

  constructor({ id, settings }: SourceRecord, context: Context, wake: () => void) {
    this.#id = id;
    this.settings = settings;
    this.#context = context;
    this.#wake = wake;
    this.#connect();
  }

  /** Says how soon it wants another step. */
  async step(meter: Meter): Promise<number> {
    const { store, clock } = this.#context;
    const waitMs = this.#letters.length > 0 ? await this.#take(meter) : Infinity;
    const status = this.#status;
    if (!isDeepStrictEqual(status, this.#storedStatus)) {
      await store.sources.setStatus(this.#id, status, clock.now());
      this.#storedStatus = status;
      if (status.error) meter.noteError(status.error);
    }
    return waitMs;
  }

  /** Another node may have written that it was connecting or down, and have gone since. */
  compareWith({ state }: SourceStatus): void {
    if (state === "connecting" || (state !== "draining" && this.#status.state === "draining"))
      this.#storedStatus = null;
  }

  async close(): Promise<void> {
    this.#cancelTimer?.();
    await this.#drain?.close();
  }

  async #take(meter: Meter): Promise<number> {
    const { store, clock } = this.#context;
    const waiting = this.#letters;
    const batch = [...waiting];
    const taken = await store.sources.take(this.#id, batch, clock.now()).catch((error) => {
      // It may have committed unheard.
      for (const letter of batch) letter.mayBeRepeat = true;
      throw error;
    });
    const isRefused = taken instanceof Refusal;
    if (waiting === this.#letters)
      this.#status = isRefused
        ? { state: "no-room", error: taken.message }
        : { state: "draining", error: null };
    if (isRefused) return LOOK_FOR_ROOM_MS;
    for (const letter of waiting.splice(0, taken)) letter.acknowledge();
    meter.done += taken;
    return waiting.length > 0 ? 0 : Infinity;
  }

  #connect(): void {
    const { sources, clock } = this.#context;
    this.#drain = sources.drain(
      this.settings,
      {
        opened: () => {
          this.#reconnectMs = FIRST_RECONNECT_MS;
          this.#status = { state: "draining", error: null };
          this.#wake();
        },
        letter: (letter) => {
          this.#letters.push(letter);
          this.#wake();
        },
        left: () => {},
        ended: (error) => {
          // The other broker still has them, and sends them again.
          this.#letters = [];
          this.#drain = null;
          this.#status = { state: "down", error: storedError(error) };
          this.#cancelTimer = clock.after(this.#reconnectMs, () => this.#connect());
          this.#reconnectMs = Math.min(2 * this.#reconnectMs, LONGEST_RECONNECT_MS);
          this.#wake();
        },
      },
      WIDEST_WINDOW,
    );
  }
}
