import { setTimeout as sleep } from "node:timers/promises";
import type { Channel, ConsumeMessage } from "amqplib";
import { onEveryDelivery } from "./raw-frames.ts";

// In real time, as they pace a conversation with the broker.
const POLL_MS = 5;
const QUIET_MS = 2_000;

/** Consumes a queue with a window that can change, and hands nothing back when it does. */
export class WindowedConsumer {
  readonly #channel: Channel;
  readonly #queue: string;
  #current: { tag: string; window: number; unacknowledged: number } | null = null;
  #consumers = 0;

  constructor(
    channel: Channel,
    queue: string,
    deliver: (message: ConsumeMessage, acknowledge: () => void) => void,
  ) {
    this.#channel = channel;
    this.#queue = queue;
    onEveryDelivery(channel, (message) => {
      const consumer = this.#current?.tag === message.fields.consumerTag ? this.#current : null;
      if (consumer) consumer.unacknowledged += 1;
      deliver(message, () => {
        if (consumer) consumer.unacknowledged -= 1;
        channel.ack(message);
      });
    });
  }

  /** A prefetch holds only for later consumers. What a cancelled one has received stays ours. */
  async limit(window: number): Promise<void> {
    if (this.#current) {
      await this.#awaitLastDelivery(this.#current);
      await this.#channel.cancel(this.#current.tag);
      this.#current = null;
    }
    // Also without a consumer, as its answer follows the last delivery.
    await this.#channel.prefetch(Math.max(window, 1));
    if (window === 0) return;
    this.#current = { tag: `respool-${++this.#consumers}`, window, unacknowledged: 0 };
    await this.#channel.consume(this.#queue, () => {}, { consumerTag: this.#current.tag });
  }

  /** A quorum queue takes back, and counts, what is on its way to a consumer that cancels. */
  async #awaitLastDelivery(consumer: { window: number; unacknowledged: number }): Promise<void> {
    // A consumer that is not the single active one gets nothing, however many wait.
    const until = performance.now() + QUIET_MS;
    while (consumer.unacknowledged < consumer.window && performance.now() < until) {
      if ((await this.#channel.checkQueue(this.#queue)).messageCount === 0) return;
      await sleep(POLL_MS);
    }
  }
}
