import type { SuspectRoom } from "@respool/core";
import { WIDEN_MS } from "@respool/core";
import type { Clock } from "../clock.ts";
import type { Reader } from "./reader.ts";

/** Which of a queue's readers can take a suspect. One waits for an empty hand for as long as hands are emptying. */
export class SuspectTakers {
  readonly #clock: Clock;
  #waitingSince: number | null = null;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  room(readers: readonly Reader[]): SuspectRoom {
    const taker = this.forPrime(readers);
    return {
      plain: readers.reduce((sum, reader) => sum + this.plainCredit(reader), 0),
      prime: taker ? (taker.hand.size === 0 ? "alone" : "crowded") : null,
    };
  }

  plainCredit(reader: Reader): number {
    const { hand, credit } = reader;
    return Math.min(credit, hand.roomInTrial ?? (hand.size === 0 || this.#hasStalled(reader) ? 1 : 0));
  }

  /** One that has acknowledged before, if it can be had: a consumer that crashes on everything would frame the message. */
  forPrime(readers: readonly Reader[]): Reader | undefined {
    const empty = readers.filter(({ hand, credit }) => hand.size === 0 && credit > 0);
    const sound = empty.find(({ hand }) => hand.hasAcknowledged);
    if (sound) return sound;
    const hasWaited = this.#waitingSince !== null && this.#clock.now() >= this.#waitingSince + WIDEN_MS;
    if (!hasWaited && readers.some(({ hand }) => hand.hasAcknowledged)) return undefined;
    return empty[0] ?? readers.find((reader) => reader.credit > 0 && this.#hasStalled(reader));
  }

  /** After each claim. Gives the time at which the readers may have more room though nothing is settled. */
  note(readers: readonly Reader[], suspectWaits: boolean): number {
    const now = this.#clock.now();
    if (suspectWaits || this.#waitingSince !== null)
      for (const reader of readers) reader.hand.reserve(reader, suspectWaits);
    this.#waitingSince = suspectWaits ? Math.min(this.#waitingSince ?? now, now) : null;
    return readers.reduce(
      (at, { hand }) => Math.min(at, hand.widensAt),
      suspectWaits ? now + WIDEN_MS : Infinity,
    );
  }

  #hasStalled({ hand }: Reader): boolean {
    if (this.#waitingSince === null) return false;
    return this.#clock.now() >= Math.max(this.#waitingSince, hand.lastSettledAt) + WIDEN_MS;
  }
}
