import type { Held } from "@respool/runtime";

export interface Sent {
  messageId: string;
  /** Counts the deliveries of one subscription. */
  number: number;
  held: Held;
}

/** The messages that one subscription has sent and that wait for an ACK, oldest first. */
export class Unacknowledged {
  readonly #inOrder = new Set<Sent>();
  /** A replay can bring a second copy of a message that is still held. */
  readonly #byMessageId = new Map<string, Sent[]>();
  /** Those that an unfinished transaction acknowledges. */
  readonly #promised = new Set<Sent>();

  get promised(): number {
    return this.#promised.size;
  }

  add(sent: Sent): void {
    this.#inOrder.add(sent);
    const copies = this.#byMessageId.get(sent.messageId);
    if (copies) copies.push(sent);
    else this.#byMessageId.set(sent.messageId, [sent]);
  }

  /** Without a number, the oldest copy. */
  find(messageId: string, number?: number): Sent | undefined {
    return this.#byMessageId.get(messageId)?.find((sent) => number === undefined || sent.number === number);
  }

  /** Removes it, and with `cumulative` all before it. Nothing, if it was taken already. */
  take(last: Sent, cumulative: boolean): Sent[] {
    const taken = this.#covered(last, cumulative);
    for (const sent of taken) this.#remove(sent);
    return taken;
  }

  /** Marks what `take` would remove, and gives those that were not marked before. */
  promise(last: Sent, cumulative: boolean): Sent[] {
    if (this.#promised.has(last)) return [];
    const fresh = this.#covered(last, cumulative).filter((sent) => !this.#promised.has(sent));
    for (const sent of fresh) this.#promised.add(sent);
    return fresh;
  }

  retract(promised: readonly Sent[]): void {
    for (const sent of promised) this.#promised.delete(sent);
  }

  #covered(last: Sent, cumulative: boolean): Sent[] {
    if (!this.#inOrder.has(last)) return [];
    const covered: Sent[] = [];
    for (const sent of cumulative ? this.#inOrder : [last]) {
      covered.push(sent);
      if (sent === last) break;
    }
    return covered;
  }

  #remove(sent: Sent): void {
    this.#promised.delete(sent);
    this.#inOrder.delete(sent);
    const copies = this.#byMessageId.get(sent.messageId) ?? [];
    if (copies.length > 1) copies.splice(copies.indexOf(sent), 1);
    else this.#byMessageId.delete(sent.messageId);
  }
}
