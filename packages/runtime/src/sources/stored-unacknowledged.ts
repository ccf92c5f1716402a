import type { DeadLetter } from "@respool/core";

/** Another node may get them, and then they never come here. */
const EXPECTED_FOR_MS = 60_000;

/** Letters that were stored after their connection had ended. They come again, and may have no id to be known by. */
export class StoredUnacknowledged {
  readonly #counts = new Map<string, number>();
  #until = Infinity;

  add(letter: DeadLetter, now: number): void {
    if (now > this.#until) this.#counts.clear();
    this.#until = Infinity;
    const fingerprint = letter.fingerprint?.();
    if (fingerprint) this.#counts.set(fingerprint, (this.#counts.get(fingerprint) ?? 0) + 1);
  }

  /** The broker is delivering again. */
  expect(now: number): void {
    this.#until = Math.min(this.#until, now + EXPECTED_FOR_MS);
  }

  /** True once for each that was added, so that twins stay two. */
  claim(letter: DeadLetter, now: number): boolean {
    if (this.#counts.size === 0 || !letter.mayBeRepeat || now > this.#until) return false;
    const fingerprint = letter.fingerprint?.() ?? "";
    const count = this.#counts.get(fingerprint) ?? 0;
    if (count > 1) this.#counts.set(fingerprint, count - 1);
    else this.#counts.delete(fingerprint);
    return count > 0;
  }
}
