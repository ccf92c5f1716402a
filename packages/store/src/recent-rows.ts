import { MB } from "@respool/contracts";
import type { EntryRow } from "./tables/message-rows.ts";

const SLOTS = 4_096;
const MOST_BYTES = 4 * MB;

/**
 * Rows that this process has just written, so that their claim and their settlement need not read them back.
 * Each has the slot that its id gives, and may be forgotten at any time. Maps would have the garbage collector
 * carry most rows into the old generation.
 */
export class RecentRows {
  /** A message never changes, but another node may change an entry. */
  readonly keepsEntries: boolean;
  readonly #messages = new Array<{ message: { id: number }; bytes: number } | undefined>(SLOTS);
  readonly #entries = new Array<EntryRow | undefined>(SLOTS);
  #bytes = 0;
  #isInDoubt = false;

  constructor({ isShared }: { isShared: boolean }) {
    this.keepsEntries = !isShared;
  }

  /** A transaction that did not commit wrote nothing, and gave back its ids for other rows to get. */
  beginTransaction(): void {
    if (this.#isInDoubt) this.#forgetAll();
    this.#isInDoubt = true;
  }

  committed(): void {
    this.#isInDoubt = false;
  }

  addMessage(message: { id: number }, bytes: number): void {
    if (bytes > MOST_BYTES) return;
    // What is left by now was purged, or claimed by another node.
    if (this.#bytes + bytes > MOST_BYTES) this.#forgetAll();
    const slot = message.id % SLOTS;
    this.#bytes += bytes - (this.#messages[slot]?.bytes ?? 0);
    this.#messages[slot] = { message, bytes };
  }

  takeMessage<Message>(id: number): Message | undefined {
    const found = this.#messages[id % SLOTS];
    if (found?.message.id !== id) return undefined;
    this.#messages[id % SLOTS] = undefined;
    this.#bytes -= found.bytes;
    return found.message as Message;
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

  #forgetAll(): void {
    this.#messages.fill(undefined);
    this.forgetAllEntries();
    this.#bytes = 0;
  }
}
