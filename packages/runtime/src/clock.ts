export interface Clock {
  /** Wall time, in milliseconds since 1970. It may jump. */
  now(): number;
  /** Calls back once, after `delayMs`. The function returned cancels that. */
  after(delayMs: number, callback: () => void): () => void;
}

// Node fires a longer timer at once.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => Date.now(),
  after(delayMs, callback) {
    const timer = setTimeout(callback, Math.min(delayMs, LONGEST_TIMER_MS));
    return () => clearTimeout(timer);
  },
};
