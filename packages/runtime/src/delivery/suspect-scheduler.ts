import type { SuspectCredit } from "@respool/core";
import { WIDEN_MS } from "@respool/core";
import type { Clock } from "../clock.ts";
import type { Reader } from "./reader.ts";

/** Which of a queue's readers can take a suspect. One waits for an empty window for as long as windows are emptying. */
export class SuspectScheduler {
  readonly #clock: Clock;
  #waitingSince: number | null = null;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  credit(readers: readonly Reader[]): SuspectCredit {
    const primeReader = this.forPrime(readers);
    return {
      plain: readers.reduce((sum, reader) => sum + this.plainCredit(reader), 0),
      prime: primeReader ? (primeReader.window.size === 0 ? "alone" : "crowded") : null,
    };
  }

  plainCredit(reader: Reader): number {
    const { window, credit } = reader;
    return Math.min(credit, window.creditInTrial ?? (window.size === 0 || this.#hasStalled(reader) ? 1 : 0));
  }

  /** One that has acknowledged before, if it can be had: a consumer that crashes on everything would frame the message. */
  forPrime(readers: readonly Reader[]): Reader | undefined {
    const empty = readers.filter(({ window, credit }) => window.size === 0 && credit > 0);
    const sound = empty.find(({ window }) => window.hasAcknowledged);
    if (sound) return sound;
    const hasWaited = this.#waitingSince !== null && this.#clock.now() >= this.#waitingSince + WIDEN_MS;
    if (!hasWaited && readers.some(({ window }) => window.hasAcknowledged)) return undefined;
    return empty[0] ?? readers.find((reader) => reader.credit > 0 && this.#hasStalled(reader));
  }

  /** After each claim. Gives the time at which the readers may have more credit though nothing is settled. */
  afterClaim(readers: readonly Reader[], suspectWaits: boolean): number {
    const now = this.#clock.now();
    if (suspectWaits || this.#waitingSince !== null)
      for (const reader of readers) reader.window.reserve(reader, suspectWaits);
    this.#waitingSince = suspectWaits ? Math.min(this.#waitingSince ?? now, now) : null;
    return readers.reduce(
      (at, { window }) => Math.min(at, window.widensAt),
      suspectWaits ? now + WIDEN_MS : Infinity,
    );
  }

  #hasStalled({ window }: Reader): boolean {
    if (this.#waitingSince === null) return false;
    return this.#clock.now() >= Math.max(this.#waitingSince, window.lastSettledAt) + WIDEN_MS;
  }
}
