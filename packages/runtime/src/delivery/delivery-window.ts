import { LIMITS } from "@respool/contracts";
import { type Entry, type Loss, type Receipt, standingOf, suspicionOf, WIDEN_MS } from "@respool/core";
import type { Clock } from "../clock.ts";

/** A consumer that acknowledges only in batches may have to sit this out. */
const LONGEST_ALONE_MS = 120_000;

/** Small, so that it can be kept while the body is let go. */
export interface Held extends Receipt {
  jobId: number | null;
}

/** One of the connection's readers. */
interface Member {
  wake(): void;
}

/** It begins with one suspect, and widens as time passes, so that no consumer is starved. */
interface Trial {
  first: Held;
  firstAloneMs: number;
  firstWasCrowded: boolean;
  startedAt: number;
  widensAt: number;
  out: Set<Held>;
  newest: Held[];
  newestAt: number;
  anySettled: boolean;
}

export type Blame = (held: Held) => Pick<Loss, "alone" | "aloneMs" | "goesFirst">;

/** All that one connection holds, of whatever queue: a crash loses it together. */
export class DeliveryWindow {
  size = 0;
  hasAcknowledged = false;
  lastSettledAt = -Infinity;
  readonly readers = new Set<Member>();
  readonly clock: Clock;
  /** Those whose queue has a suspect that waits for this window to empty. */
  readonly #reserving = new Set<Member>();
  #trial: Trial | null = null;

  constructor(clock: Clock) {
    this.clock = clock;
  }

  creditFor(reader: Member): number {
    if (this.#reserving.size > 0 && !this.#reserving.has(reader)) return 0;
    return this.#trial?.out.size ? this.#creditIn(this.#trial) : Infinity;
  }

  /** Null unless it is taking suspects. */
  get creditInTrial(): number | null {
    const trial = this.#trial;
    return trial && (trial.out.size > 0 || !this.#isWideOpen(trial)) ? this.#creditIn(trial) : null;
  }

  /** When it next gains credit without a settlement. */
  get widensAt(): number {
    const trial = this.#trial;
    if (!trial?.out.size || this.#isWideOpen(trial)) return Infinity;
    return trial.widensAt + this.#widenings(trial) * WIDEN_MS;
  }

  reserve(reader: Member, isReserved: boolean): void {
    if (isReserved) this.#reserving.add(reader);
    else if (this.#reserving.delete(reader)) this.#wake();
  }

  /** `first` is the entry of the first of them. They all stand as it does. */
  take(first: Entry, helds: Held[]): void {
    const standing = standingOf(first);
    const now = this.clock.now();
    const trial = this.#trial;
    if (standing === "clear") {
      if (trial && (trial.out.size === 0 || this.#isWideOpen(trial))) this.#trial = null;
    } else if (helds[0] && (standing === "prime" || this.creditInTrial === null)) {
      const firstAloneMs = suspicionOf(first).aloneMs ?? WIDEN_MS;
      this.#trial = {
        first: helds[0],
        firstAloneMs,
        firstWasCrowded: this.size > 0,
        startedAt: now,
        widensAt: now + (this.size > 0 ? WIDEN_MS : firstAloneMs),
        out: new Set(),
        newest: [],
        newestAt: now,
        anySettled: false,
      };
    }
    this.size += helds.length;
    if (!this.#trial) return;
    for (const held of helds) this.#trial.out.add(held);
    Object.assign(this.#trial, { newest: helds, newestAt: now });
  }

  /** `answer` is null for a message that goes back without a word from the consumer. */
  drop(held: Held, answer: "acknowledged" | "failed" | null): void {
    const trial = this.#trial;
    this.size -= 1;
    trial?.out.delete(held);
    if (answer) {
      this.lastSettledAt = this.clock.now();
      this.hasAcknowledged ||= answer === "acknowledged";
      if (trial) trial.anySettled = true;
    }
    if (trial?.first === held) trial.widensAt = Math.min(trial.widensAt, this.clock.now() + WIDEN_MS);
    if (trial || this.#reserving.size > 0) this.#wake();
  }

  /** What a crash at this moment would say of each message that it holds. */
  blame(): Blame {
    if (this.size === 1) return () => ({ alone: true });
    const trial = this.#trial;
    if (!trial?.out.has(trial.first)) return () => ({ alone: false });
    const now = this.clock.now();
    // Either the first takes long to crash the consumer, or one of the newest crashed it while it gathered a batch.
    const newest = new Set(!trial.anySettled && now - trial.newestAt < WIDEN_MS ? trial.newest : []);
    const hadLongAlone = trial.firstAloneMs > WIDEN_MS;
    const longerMs = Math.min(Math.max(2 * (now - trial.startedAt), WIDEN_MS), LONGEST_ALONE_MS);
    return (held) => {
      if (newest.has(held)) return { alone: false, aloneMs: WIDEN_MS, goesFirst: held === trial.first };
      if (held !== trial.first || trial.firstWasCrowded) return { alone: false };
      return { alone: false, aloneMs: hadLongAlone && newest.size > 0 ? WIDEN_MS : longerMs };
    };
  }

  #widenings({ widensAt }: Trial): number {
    return Math.max(Math.floor((this.clock.now() - widensAt) / WIDEN_MS) + 1, 0);
  }

  /** A consumer that settles is most likely just back from a restart. One that does not may be gathering a batch. */
  #widthOf(trial: Trial): number {
    return (trial.anySettled ? 8 : 2) ** this.#widenings(trial);
  }

  #isWideOpen(trial: Trial): boolean {
    return this.#widthOf(trial) > LIMITS.prefetch;
  }

  #creditIn(trial: Trial): number {
    return Math.max(this.#widthOf(trial) - trial.out.size, 0);
  }

  #wake(): void {
    for (const reader of this.readers) reader.wake();
  }
}
