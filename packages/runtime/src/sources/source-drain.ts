import { isDeepStrictEqual } from "node:util";
import { type LeftMessages, LIMITS, Refusal } from "@respool/contracts";
import type { DeadLetter, Drain, SourceRecord, SourceSettings, SourceStatus } from "@respool/core";
import { letterPublication, roomWanted, StoredUnacknowledged, storedBytes, windowFor } from "@respool/core";
import { storedError } from "@respool/grouping";
import type { Meter } from "../background/meters.ts";
import type { Context } from "../context.ts";

const FIRST_RECONNECT_MS = 500;
const LONGEST_RECONNECT_MS = 15_000;
const LOOK_FOR_ROOM_MS = 1_000;
const CHECK_ROOM_MS = 5_000;

/**
 * Moves one source's dead letters into the store. Each is acknowledged only after its commit.
 *
 * Where the broker counts deliveries (the drain has a `limit`), it drops a letter that is handed back too often. So none
 * is handed back: letters are asked for only while there is room, and those that have come are stored even past it.
 */
export class SourceDrain {
  readonly settings: SourceSettings;
  readonly #id: number;
  readonly #context: Context;
  readonly #wake: () => void;
  readonly #storedUnacknowledged = new StoredUnacknowledged();
  #drain: Drain | null = null;
  #isCounted = false;
  #letters: DeadLetter[] = [];
  #letterBytes: number | null = null;
  #window = 0;
  #roomCheckedAt: number | null = null;
  #connection: Pick<SourceStatus, "state" | "error"> = { state: "connecting", error: null };
  /** Why nothing is stored though the broker is there. */
  #hindrance: Pick<SourceStatus, "state" | "error"> | null = null;
  #left: LeftMessages | null = null;
  #storedStatus: SourceStatus | null = null;
  #reconnectMs = FIRST_RECONNECT_MS;
  /** Set while it is too soon to connect again. */
  #cancelTimer: (() => void) | null = null;

  constructor({ id, settings }: SourceRecord, context: Context, wake: () => void) {
    this.#id = id;
    this.settings = settings;
    this.#context = context;
    this.#wake = wake;
  }

  /** Says how soon it wants another step. */
  async step(meter: Meter): Promise<number> {
    try {
      return await this.#move(meter);
    } catch (error) {
      this.#hindrance = {
        state: "down",
        error: "Respool cannot store its messages. The server's log says why.",
      };
      this.#roomCheckedAt = null;
      throw error;
    } finally {
      await this.#storeStatus(meter);
    }
  }

  /** Another node may have written that it was connecting or down, and have gone since. A quota may have changed. */
  compareWith({ state }: SourceStatus): void {
    this.#roomCheckedAt = null;
    if (state === "connecting" || (state !== "draining" && this.#status.state === "draining"))
      this.#storedStatus = null;
  }

  async close(): Promise<void> {
    await this.#limit(0);
    try {
      while (this.#isCounted && this.#letters.length > 0) {
        const stored = await this.#take();
        if (stored.length === 0) break;
        for (const letter of stored) letter.acknowledge();
      }
    } catch (error) {
      this.#context.logger.error(
        { err: error },
        "Dead letters could not be stored, and stay in their broker",
      );
    }
    this.#cancelTimer?.();
    await this.#drain?.close();
  }

  get #status(): SourceStatus {
    const status =
      this.#connection.state === "draining" ? (this.#hindrance ?? this.#connection) : this.#connection;
    return this.#left ? { ...status, left: this.#left } : status;
  }

  async #storeStatus(meter: Meter): Promise<void> {
    const status = this.#status;
    if (isDeepStrictEqual(status, this.#storedStatus)) return;
    await this.#context.store.sources.setStatus(this.#id, status, this.#context.clock.now());
    this.#storedStatus = status;
    if (status.error) meter.noteError(status.error);
  }

  async #move(meter: Meter): Promise<number> {
    const drain = this.#drain;
    let stored: DeadLetter[] = [];
    try {
      if (this.#letters.length > 0) stored = await this.#take();
      // Before the acknowledgements, as each of them makes the broker send one more.
      if (this.#drain?.limit && (stored.length > 0 || this.#isRoomCheckDue()))
        await this.#limit(await this.#checkRoom());
    } catch (error) {
      await this.#limit(0);
      throw error;
    } finally {
      for (const letter of stored) {
        if (drain && drain === this.#drain) letter.acknowledge();
        else this.#storedUnacknowledged.add(letter, this.#context.clock.now());
      }
      meter.done += stored.length;
    }
    // Sooner, a new connection would bring the same letters again, to meet the same fault.
    if (!this.#drain && !this.#cancelTimer && this.#letters.length === 0) await this.#connect();
    if (this.#letters.length > 0 && stored.length > 0) return 0;
    if (this.#hindrance) return LOOK_FOR_ROOM_MS;
    return this.#isCounted ? CHECK_ROOM_MS : Infinity;
  }

  async #take(): Promise<DeadLetter[]> {
    const { store, clock } = this.#context;
    const waiting = this.#letters;
    const batch = [...waiting];
    const taken = await store.sources
      .take(this.#id, batch, clock.now(), { pastLimits: this.#isCounted })
      .catch((error) => {
        // It may have committed unheard.
        for (const letter of batch) letter.mayBeRepeat = true;
        throw error;
      });
    const isRefused = taken instanceof Refusal;
    this.#hindrance = isRefused ? { state: "no-room", error: taken.message } : null;
    const stored = isRefused ? [] : waiting.splice(0, taken);
    if (!this.#isCounted) return stored;
    this.#letterBytes = Math.max(
      (this.#letterBytes ?? 0) / 2,
      ...stored.map((letter) => this.#bytesOf(letter)),
      1,
    );
    return stored;
  }

  #bytesOf(letter: DeadLetter): number {
    return storedBytes(letterPublication(letter, this.settings.type, "")) + LIMITS.nameBytes;
  }

  #isRoomCheckDue(): boolean {
    const sinceMs = Math.abs(this.#context.clock.now() - (this.#roomCheckedAt ?? Infinity));
    return sinceMs >= (this.#hindrance ? LOOK_FOR_ROOM_MS : CHECK_ROOM_MS);
  }

  /** Gives the window that there is room for. */
  async #checkRoom(): Promise<number> {
    const { store, clock } = this.#context;
    const room = await store.sources.room(this.#id, roomWanted(this.#letterBytes));
    this.#roomCheckedAt = clock.now();
    const isRefused = room instanceof Refusal;
    this.#hindrance = isRefused ? { state: "no-room", error: room.message } : null;
    return isRefused ? 0 : windowFor(room, this.#letterBytes);
  }

  async #limit(window: number): Promise<void> {
    if (window === this.#window) return;
    this.#window = window;
    if (window > 0) this.#storedUnacknowledged.expect(this.#context.clock.now());
    await this.#drain?.limit?.(window);
  }

  async #connect(): Promise<void> {
    const { sources, clock } = this.#context;
    this.#window = await this.#checkRoom();
    this.#drain = sources.drain(
      this.settings,
      {
        opened: () => {
          this.#reconnectMs = FIRST_RECONNECT_MS;
          this.#connection = { state: "draining", error: null };
          if (this.#window > 0) this.#storedUnacknowledged.expect(clock.now());
          this.#wake();
        },
        letter: (letter) => {
          if (this.#storedUnacknowledged.claim(letter, clock.now())) return letter.acknowledge();
          this.#letters.push(letter);
          this.#wake();
        },
        left: (messages) => {
          this.#left = messages;
          this.#wake();
        },
        ended: (error) => this.#noteEnd(error),
      },
      this.#window,
    );
    this.#isCounted = this.#drain.limit !== undefined;
    // It is offered letters at no cost, and one that replaces its sent copy needs no room.
    if (!this.#isCounted) this.#hindrance = null;
  }

  #noteEnd(error: string): void {
    // The other broker sends them again, unless this delivery was the last that it allows.
    if (!this.#isCounted) this.#letters = [];
    for (const letter of this.#letters) letter.mayBeRepeat = true;
    this.#drain = null;
    this.#connection = { state: "down", error: storedError(error) };
    this.#cancelTimer = this.#context.clock.after(this.#reconnectMs, () => {
      this.#cancelTimer = null;
      this.#wake();
    });
    this.#reconnectMs = Math.min(2 * this.#reconnectMs, LONGEST_RECONNECT_MS);
    this.#wake();
  }
}
