import type { Clock } from "@respool/runtime";

interface Timer {
  dueAt: number;
  callback: () => void;
}

/** A clock that moves only when a test moves it. */
export class ManualClock implements Clock {
  #now: number;
  #elapsedMs = 0;
  readonly #timers = new Set<Timer>();

  constructor(start = Date.UTC(2026, 0, 1)) {
    this.#now = start;
  }

  now(): number {
    return this.#now;
  }

  after(delayMs: number, callback: () => void): () => void {
    const timer = { dueAt: this.#elapsedMs + delayMs, callback };
    this.#timers.add(timer);
    return () => this.#timers.delete(timer);
  }

  /** Lets time pass in one stride, then fires each timer that is due, earliest first. */
  advance(ms: number): void {
    this.#now += ms;
    this.#elapsedMs += ms;
    const due = [...this.#timers].filter((timer) => timer.dueAt <= this.#elapsedMs);
    for (const timer of due.sort((a, b) => a.dueAt - b.dueAt)) {
      if (this.#timers.delete(timer)) timer.callback();
    }
  }

  /** Sets the wall time forward or back, which no timer notices. */
  jump(ms: number): void {
    this.#now += ms;
  }
}
