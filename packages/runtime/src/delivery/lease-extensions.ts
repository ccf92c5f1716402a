import type { QueueSettings } from "@respool/contracts";
import type { StuckConsumer } from "@respool/core";

/** Behind a load balancer, a node sees only some of a receipt's extensions. */
const KEPT_FOR_TIMEOUTS = 10;

interface ExtendingConsumer {
  name: string;
  settledAt: number;
  receipts: Map<string, { since: number; lastAt: number }>;
}

/** The consumers over HTTP that keep a queue's messages by extending them, as this node has seen them. */
export class LeaseExtensions {
  readonly #byKey = new Map<string, ExtendingConsumer>();
  #ackTimeoutMs = 0;

  get isEmpty(): boolean {
    return this.#byKey.size === 0;
  }

  /** Whether its consumer has kept this message, and settled no other, for `consumerTimeoutMs`. */
  isOverdue(key: string, receipt: string, { consumerTimeoutMs }: QueueSettings, now: number): boolean {
    const consumer = this.#byKey.get(key);
    const since = Math.max(consumer?.receipts.get(receipt)?.since ?? now, consumer?.settledAt ?? now);
    return consumerTimeoutMs > 0 && now - since >= consumerTimeoutMs;
  }

  extended(key: string, name: string, receipt: string, { ackTimeoutMs }: QueueSettings, now: number): void {
    const consumer = this.#byKey.get(key) ?? { name, settledAt: -Infinity, receipts: new Map() };
    this.#byKey.set(key, consumer);
    this.#ackTimeoutMs = ackTimeoutMs;
    consumer.receipts.set(receipt, { since: consumer.receipts.get(receipt)?.since ?? now, lastAt: now });
  }

  /** `settledAt` is for one that the consumer has acknowledged or failed. */
  ended(key: string, receipt: string, settledAt = -Infinity): void {
    const consumer = this.#byKey.get(key);
    if (!consumer) return;
    consumer.receipts.delete(receipt);
    consumer.settledAt = Math.max(consumer.settledAt, settledAt);
  }

  /** Only an extension shows that a message is still held, as another node may have had its acknowledgement. */
  stuck(now: number): Omit<StuckConsumer, "holder">[] {
    const timeoutMs = this.#ackTimeoutMs;
    return [...this.#byKey].flatMap(([key, { name, settledAt, receipts }]) => {
      for (const [receipt, { lastAt }] of receipts)
        if (now - lastAt > KEPT_FOR_TIMEOUTS * timeoutMs) receipts.delete(receipt);
      if (receipts.size === 0) this.#byKey.delete(key);
      const held = [...receipts.values()].filter(({ lastAt }) => now - lastAt < timeoutMs);
      // The oldest is first.
      const since = Math.max(held[0]?.since ?? now, settledAt);
      return held.some(({ lastAt }) => lastAt - since >= timeoutMs)
        ? [{ name, held: held.length, since }]
        : [];
    });
  }
}
