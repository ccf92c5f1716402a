import { createHash } from "node:crypto";
import type { Clock } from "@respool/runtime";
import type { ChannelModel } from "amqplib";
import { Unsendable } from "../broker.ts";
import { ACCESS_REFUSED, NOT_FOUND, onNewChannel, replyCode } from "./connect.ts";

const EXCHANGE_PREFIX = "respool.to.";
const KEYS_TRUSTED_MS = 1_000;

export function exchangeOf(queue: string): string {
  const name = EXCHANGE_PREFIX + queue;
  return Buffer.byteLength(name) <= 255
    ? name
    : EXCHANGE_PREFIX + createHash("sha256").update(queue).digest("hex");
}

/**
 * Finds the way by which a message reaches one queue, and no other, under routing keys that are not the queue's name.
 * The best is a fanout exchange bound to that queue alone: it also serves a consumer that retries by publishing to the
 * exchange that it got the message from. A user without the rights to one goes through the default exchange, with the
 * queue in `BCC`, which would also reach any queue that is named like a key.
 */
export class Routes {
  readonly #clock: Clock;
  readonly #bindings = new Map<string, Promise<"bound" | "gone" | "forbidden">>();
  readonly #lookUps = new Map<string, Promise<unknown>>();
  #askedAt = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** The exchange to publish to, or null if the queue is gone. */
  async exchangeTo(model: ChannelModel, queue: string, keys: readonly string[]): Promise<string | null> {
    if (keys.every((key) => key === queue)) return "";
    const binding = this.#bindings.get(queue) ?? this.#bind(model, queue);
    this.#bindings.set(queue, binding);
    const state = await binding;
    if (state === "bound") return exchangeOf(queue);
    if (state === "gone") {
      this.forget(queue);
      return null;
    }
    for (const key of keys) {
      const code = key === queue || key === "" ? NOT_FOUND : await this.#lookUp(model, key);
      if (code === NOT_FOUND) continue;
      const risk =
        code === ACCESS_REFUSED
          ? `RabbitMQ does not say whether a queue is named like its routing key "${key}", and`
          : `Its routing key is also the name of the queue "${key}", which`;
      // The operator may now grant the rights.
      this.forget(queue);
      throw new Unsendable(
        `${risk} would get a copy. Give Respool's user configure, write and read on the exchange "${exchangeOf(queue)}", and write on the queue "${queue}"`,
      );
    }
    return "";
  }

  forget(queue: string): void {
    this.#bindings.delete(queue);
  }

  forbid(queue: string): void {
    this.#bindings.set(queue, Promise.resolve("forbidden"));
  }

  async #bind(model: ChannelModel, queue: string): Promise<"bound" | "gone" | "forbidden"> {
    const exchange = exchangeOf(queue);
    const declaring = await onNewChannel(model, (channel) =>
      channel.assertExchange(exchange, "fanout", { durable: true, autoDelete: true }),
    );
    if (declaring instanceof Error) return "forbidden";
    const binding = await onNewChannel(model, (channel) => channel.bindQueue(queue, exchange, ""));
    if (!(binding instanceof Error)) return "bound";
    // An exchange that has never had a binding does not delete itself.
    await onNewChannel(model, (channel) => channel.deleteExchange(exchange, { ifUnused: true }));
    return replyCode(binding) === NOT_FOUND && binding.message.includes("no queue") ? "gone" : "forbidden";
  }

  /** The code with which RabbitMQ refuses to show a queue of this name, if it does. */
  #lookUp(model: ChannelModel, key: string): Promise<unknown> {
    const now = this.#clock.now();
    if (Math.abs(now - this.#askedAt) > KEYS_TRUSTED_MS) {
      this.#lookUps.clear();
      this.#askedAt = now;
    }
    const code =
      this.#lookUps.get(key) ?? onNewChannel(model, (channel) => channel.checkQueue(key)).then(replyCode);
    this.#lookUps.set(key, code);
    return code;
  }
}
