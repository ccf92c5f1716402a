import type { Message, Outcome, SessionSubscription } from "@respool/core";
import { expiresAt, OWN_QUEUE, queueNamedBy } from "@respool/core";
import type { ClientConnection } from "../clients/connection.ts";
import type { Held, HeldDelivery, Reader } from "../delivery/reader.ts";
import { addressed } from "./addressing.ts";
import type { Offer, Outbound } from "./outbound.ts";

export interface FeedOwner {
  /** The subscriptions by which a feed's message goes. Null if the client is not to have it. */
  subscriptionsFor(key: string, message: Message): SessionSubscription[] | null;
  /** A feed that was stopped has seen its last message settled. */
  drained(key: string): void;
}

/** The queues that a session reads: its own, those of its `$share/` groups, and those it names with `$queue/`. */
export class QueueFeeds {
  readonly #connection: ClientConnection;
  readonly #outbound: Outbound;
  readonly #owner: FeedOwner;
  readonly #persistent: boolean;
  /** By `OWN_QUEUE`, or by filter. */
  readonly #readers = new Map<string, Reader>();

  constructor(connection: ClientConnection, outbound: Outbound, owner: FeedOwner, persistent: boolean) {
    this.#persistent = persistent;
    this.#connection = connection;
    this.#outbound = outbound;
    this.#owner = owner;
  }

  get keys(): string[] {
    return [...this.#readers.keys()];
  }

  async start(key: string, queue: string): Promise<void> {
    const prefetch = this.#outbound.window;
    const known = this.#readers.get(key);
    if (known) return known.regulate({ prefetch });
    const madeFor = key === OWN_QUEUE ? "session" : queueNamedBy(key) === null ? "group" : undefined;
    const reader: Reader = await this.#connection.consume(queue, {
      prefetch,
      session: { persistent: this.#persistent, madeFor },
      deliver: (deliveries) =>
        this.#outbound.offer(deliveries.flatMap((one) => this.#offer(key, reader, one))),
    });
    this.#readers.set(key, reader);
  }

  /** MQTT 5, 3.10.4: no message is added, and those under way are completed. */
  stop(key: string): void {
    const reader = this.#readers.get(key);
    reader?.regulate({ prefetch: 0 });
    if (reader?.unsettled === 0) this.#remove(key, reader);
  }

  /** For a client that leaves in good order: MQTT lets it leave messages for its next connection, or for its group. */
  release(): void {
    for (const [key, reader] of this.#readers) {
      if (queueNamedBy(key) === null) void reader.close().catch(() => undefined);
    }
  }

  #remove(key: string, reader: Reader): void {
    this.#readers.delete(key);
    // Closing fails only with the store, and then the queue's turn lapses by itself.
    void reader.close().catch(() => undefined);
  }

  /** Apart from `#offer`, so that what is kept until the acknowledgement does not hold on to the body. */
  #settler(key: string, reader: Reader, held: Held): (outcome: Outcome) => Promise<boolean> {
    return (outcome) => {
      const settled = reader.settle(held, outcome);
      if (reader.prefetch === 0 && reader.unsettled === 0 && this.#readers.get(key) === reader) {
        this.#remove(key, reader);
        this.#owner.drained(key);
      }
      return settled;
    };
  }

  #offer(key: string, reader: Reader, { entry, message, held }: HeldDelivery): Offer[] {
    const settle = this.#settler(key, reader, held);
    const subscriptions =
      this.#owner.subscriptionsFor(key, message) ?? (this.#outbound.mustRepeat(entry.id) ? [] : null);
    if (subscriptions) {
      const { qos, retain, subscriptionIds } = addressed(message, null, subscriptions);
      return [
        { message, expiresAt: expiresAt(entry), qos, retain, subscriptionIds, source: entry.id, settle },
      ];
    }
    void settle({ kind: "delivered" });
    return [];
  }
}
