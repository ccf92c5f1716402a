import type { EntryRow } from "./tables/message-rows.ts";

const SLOTS = 4_096;

/**
 * Entries that this process has just written, so that their claim and their settlement need not read them back.
 * Each has the slot that its id gives, and may be forgotten at any time. Maps would have the garbage collector
 * carry most rows into the old generation.
 */
export class RecentRows {
  /** False where another node may change an entry. */
  readonly keepsEntries: boolean;
  readonly #entries = new Array<EntryRow | undefined>(SLOTS);
  readonly #rollbackListeners: (() => void)[] = [];
  #isInDoubt = false;

  constructor({ isShared }: { isShared: boolean }) {
    this.keepsEntries = !isShared;
  }

  /** A transaction that did not commit wrote nothing, and gave back its ids for other rows to get. */
  beginTransaction(): void {
    if (this.#isInDoubt) {
      this.forgetAllEntries();
      for (const listener of this.#rollbackListeners) listener();
    }
    this.#isInDoubt = true;
  }

  /** For another cache of what was written. It is called before the next transaction begins. */
  onRollback(listener: () => void): void {
    this.#rollbackListeners.push(listener);
  }

  committed(): void {
    this.#isInDoubt = false;
  }

  /** Call it after the statement that wrote them. The connection has them forgotten when they change again. */
  addEntries(entries: readonly EntryRow[]): void {
    if (!this.keepsEntries) return;
    // A history can be long.
    for (const entry of entries) this.#entries[entry.id % SLOTS] = entry.history === "" ? entry : undefined;
  }

  entry(id: number): EntryRow | undefined {
    const found = this.#entries[id % SLOTS];
    return found?.id === id ? found : undefined;
  }

  forgetEntries(entries: readonly { id: number }[]): void {
    for (const { id } of entries) this.#entries[id % SLOTS] = undefined;
  }

  forgetAllEntries(): void {
    this.#entries.fill(undefined);
  }
}
