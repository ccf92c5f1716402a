import type { LeftMessages } from "@respool/contracts";
import type { Seen } from "./queue-session.ts";
import { idLists } from "./selectors.ts";

const REASONS_SHOWN = 20;

/** The messages that stay in the dead-letter queue, each with its reason. */
export class LeftBehind {
  readonly #byIdentity = new Map<string, { id: string; reason: string }>();

  add({ id, identity }: Seen, reason: string): void {
    this.#byIdentity.set(identity, { id, reason });
  }

  has({ identity }: Seen): boolean {
    return this.#byIdentity.has(identity);
  }

  /** Forgets those that somebody has moved away. */
  keepOnly(present: readonly Seen[]): void {
    const identities = new Set(present.map(({ identity }) => identity));
    for (const identity of this.#byIdentity.keys())
      if (!identities.has(identity)) this.#byIdentity.delete(identity);
  }

  /** A selector that spares fetching them again, as far as their ids fit. */
  get passedOver(): string {
    const ids = [...this.#byIdentity.values()].map(({ id }) => id).filter((id) => id.length < 500);
    const [first] = idLists(ids);
    return first ? `JMSMessageID NOT IN (${first.text})` : "TRUE";
  }

  get summary(): LeftMessages | null {
    const counts = new Map<string, number>();
    for (const { reason } of this.#byIdentity.values()) counts.set(reason, (counts.get(reason) ?? 0) + 1);
    if (counts.size === 0) return null;
    const reasons = [...counts]
      .sort(([one, some], [other, more]) => more - some || one.localeCompare(other))
      .slice(0, REASONS_SHOWN)
      .map(([reason, count]) => ({ count, reason }));
    return { count: this.#byIdentity.size, reasons };
  }
}
