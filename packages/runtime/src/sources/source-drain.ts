import { isDeepStrictEqual } from "node:util";
import type { LeftMessages } from "@respool/contracts";
import type {
  Core,
  DeadLetter,
  Drain,
  SourceConnector,
  SourceRecord,
  SourceSettings,
  SourceStatus,
} from "@respool/core";
import { storedError } from "@respool/grouping";
import type { LoopHost } from "../background/loop.ts";
import type { Meter } from "../background/meters.ts";
import { StoredUnacknowledged } from "./stored-unacknowledged.ts";

const FIRST_RECONNECT_MS = 500;
const LONGEST_RECONNECT_MS = 15_000;
const LOOK_FOR_ROOM_MS = 1_000;
const CHECK_ROOM_MS = 5_000;

export interface DrainHost extends LoopHost {
  core: Core;
  sources: SourceConnector;
}

/**
 * Moves one source's dead letters into the store. Each is acknowledged only after its commit.
 *
 * Where the broker counts deliveries (the drain has a `limit`), it drops a letter that is handed back too often. So none
 * is handed back: letters are asked for only while there is room, and those that have come are stored even past it.
 */
export class SourceDrain {
  readonly settings: SourceSettings;
  readonly #id: number;
  readonly #host: DrainHost;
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

  constructor({ id, settings }: SourceRecord, host: DrainHost, wake: () => void) {
    this.#id = id;
    this.settings = settings;
    this.#host = host;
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
      this.#host.logger.error({ err: error }, "Dead letters could not be stored, and stay in their broker");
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
    await this.#host.core.drains.setStatus(this.#id, status, this.#host.clock.now());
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
        else this.#storedUnacknowledged.add(letter, this.#host.clock.now());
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
    const { core, clock } = this.#host;
    const waiting = this.#letters;
    const batch = [...waiting];
    const data = batch.map(({ acknowledge: _acknowledge, fingerprint: _fingerprint, ...letter }) => letter);
    const { count, largestBytes, noRoom } = await core.drains
      .take(this.#id, data, clock.now(), { pastLimits: this.#isCounted })
      .catch((error) => {
        // It may have committed unheard.
        for (const letter of batch) letter.mayBeRepeat = true;
        throw error;
      });
    this.#noteRoom(noRoom);
    if (this.#isCounted) this.#letterBytes = Math.max((this.#letterBytes ?? 0) / 2, largestBytes, 1);
    return waiting.splice(0, count);
  }

  #noteRoom(noRoom: string | null): void {
    this.#hindrance = noRoom === null ? null : { state: "no-room", error: noRoom };
  }

  #isRoomCheckDue(): boolean {
    const sinceMs = Math.abs(this.#host.clock.now() - (this.#roomCheckedAt ?? Infinity));
    return sinceMs >= (this.#hindrance ? LOOK_FOR_ROOM_MS : CHECK_ROOM_MS);
  }

  /** Gives the window that there is room for. */
  async #checkRoom(): Promise<number> {
    const { core, clock } = this.#host;
    const { window, noRoom } = await core.drains.window(this.#id, this.#letterBytes);
    this.#roomCheckedAt = clock.now();
    this.#noteRoom(noRoom);
    return window;
  }

  async #limit(window: number): Promise<void> {
    if (window === this.#window) return;
    this.#window = window;
    if (window > 0) this.#storedUnacknowledged.expect(this.#host.clock.now());
    await this.#drain?.limit?.(window);
  }

  async #connect(): Promise<void> {
    const { sources, clock } = this.#host;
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
    this.#cancelTimer = this.#host.clock.after(this.#reconnectMs, () => {
      this.#cancelTimer = null;
      this.#wake();
    });
    this.#reconnectMs = Math.min(2 * this.#reconnectMs, LONGEST_RECONNECT_MS);
    this.#wake();
  }
}
