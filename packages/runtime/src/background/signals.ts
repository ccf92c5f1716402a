import type { Clock } from "../clock.ts";

/** Lets callers wait for news about one of many things, without missing any that came just before. */
export class Signals {
  readonly #clock: Clock;
  readonly #revisions = new Map<number, number>();
  readonly #waiters = new Map<number, Set<() => void>>();
  #closed = false;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Nobody should wait again, as the broker is stopping. */
  get closed(): boolean {
    return this.#closed;
  }

  revision(key: number): number {
    return this.#revisions.get(key) ?? 0;
  }

  notify(key: number): void {
    this.#revisions.set(key, this.revision(key) + 1);
    for (const wake of this.#waiters.get(key) ?? []) wake();
  }

  /** Resolves once the revision is not `seen`, the time has passed, or the caller has gone. */
  async wait(key: number, seen: number, timeoutMs: number, gone?: AbortSignal): Promise<void> {
    if (this.#closed || gone?.aborted || this.revision(key) !== seen || timeoutMs <= 0) return;
    const waiters = this.#waiters.get(key) ?? new Set();
    this.#waiters.set(key, waiters);
    await new Promise<void>((resolve) => {
      const wake = (): void => {
        cancelTimer();
        gone?.removeEventListener("abort", wake);
        waiters.delete(wake);
        resolve();
      };
      const cancelTimer = this.#clock.after(timeoutMs, wake);
      gone?.addEventListener("abort", wake);
      waiters.add(wake);
    });
  }

  close(): void {
    this.#closed = true;
    for (const key of this.#waiters.keys()) this.notify(key);
  }
}
