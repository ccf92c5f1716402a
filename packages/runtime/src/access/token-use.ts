import type { TokenTimes } from "@respool/core";
import type { Context } from "../context.ts";

const PRECISION_MS = 60_000;

/** Keeps each token's last use to the minute, so that no request waits for a write. */
export class TokenUse {
  readonly #context: Context;
  readonly #unsaved = new Map<number, number>();

  constructor(context: Context) {
    this.#context = context;
  }

  note(token: TokenTimes): void {
    const now = this.#context.clock.now();
    const last = this.lastOf(token);
    if (last === null || Math.abs(now - last) >= PRECISION_MS) this.#unsaved.set(token.id, now);
  }

  lastOf({ id, lastUsedAt }: TokenTimes): number | null {
    return this.#unsaved.get(id) ?? lastUsedAt;
  }

  async save(): Promise<void> {
    const uses = [...this.#unsaved].map(([id, lastUsedAt]) => ({ id, lastUsedAt }));
    if (uses.length === 0) return;
    await this.#context.store.access.noteTokenUses(uses);
    for (const { id, lastUsedAt } of uses) if (this.#unsaved.get(id) === lastUsedAt) this.#unsaved.delete(id);
  }
}
