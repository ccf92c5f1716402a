/** Counts events in this second and the one before. */
export class RecentCount {
  #second = 0;
  #current = 0;
  #previous = 0;

  add(now: number): void {
    this.#turn(now);
    this.#current += 1;
  }

  perSecond(now: number): number {
    this.#turn(now);
    return Math.max(this.#current, this.#previous);
  }

  #turn(now: number): void {
    const second = Math.floor(now / 1_000);
    if (second === this.#second) return;
    this.#previous = second === this.#second + 1 ? this.#current : 0;
    this.#current = 0;
    this.#second = second;
  }
}
