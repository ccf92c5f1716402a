import { MB } from "@respool/contracts";
import type { CheckedMessage } from "./message.ts";

const SLOTS = 4_096;
const MOST_BYTES = 4 * MB;

/** Messages that this process has just stored, so that their claim need not read them back. As `RecentRows` is for entries. */
export class RecentMessages {
  readonly #slots = new Array<{ message: CheckedMessage; bytes: number } | undefined>(SLOTS);
  #bytes = 0;

  add(message: CheckedMessage, bytes: number): void {
    if (bytes > MOST_BYTES) return;
    // What is left by now was purged, or claimed by another node.
    if (this.#bytes + bytes > MOST_BYTES) this.clear();
    const slot = message.id % SLOTS;
    this.#bytes += bytes - (this.#slots[slot]?.bytes ?? 0);
    this.#slots[slot] = { message, bytes };
  }

  take(id: number): CheckedMessage | undefined {
    const found = this.#slots[id % SLOTS];
    if (found?.message.id !== id) return undefined;
    this.#slots[id % SLOTS] = undefined;
    this.#bytes -= found.bytes;
    return found.message;
  }

  clear(): void {
    this.#slots.fill(undefined);
    this.#bytes = 0;
  }
}
