import type { OutgoingMessage, OutputAnswer, SourceSettings } from "@respool/core";
import type { ConfirmChannel } from "amqplib";
import { DELIVERED, permanent, throttled } from "../../answers.ts";
import { type Sender, Unsendable } from "../broker.ts";
import { ACCESS_REFUSED, lostConnection, NOT_FOUND, replyCode, replyText } from "./connect.ts";
import { type Addressed, addressed, through } from "./publication.ts";
import { publishRaw } from "./raw-frames.ts";
import type { SharedConnection } from "./shared-connection.ts";

function queueGone(queue: string): OutputAnswer {
  return permanent("refused", `The queue "${queue}" no longer exists in RabbitMQ`);
}

function refusal(error: Error): OutputAnswer {
  const text = replyText(error);
  const isTooLarge = /^message size \d+ is larger/.test(text);
  const reason =
    replyCode(error) === ACCESS_REFUSED ? "permission-lost" : isTooLarge ? "too-large" : "refused";
  const remedy = text.startsWith("user_id") ? `. Give Respool's user the tag "impersonator"` : "";
  return permanent(reason, `RabbitMQ refused the message: ${text}${remedy}`);
}

export class ChannelSender implements Sender {
  readonly #connection: SharedConnection;
  readonly #settings: SourceSettings;
  readonly #queue: string | null;
  #channel: ConfirmChannel | null = null;
  #refusal: Error | null = null;
  #state: "new" | "open" | "closed" = "new";
  #isSending = false;

  constructor(connection: SharedConnection, settings: SourceSettings, queue: string | null) {
    this.#connection = connection;
    this.#settings = settings;
    this.#queue = queue;
    connection.join(this);
  }

  get isOpen(): boolean {
    return this.#state === "open" && (this.#isSending || !this.#connection.isRetired);
  }

  get stall(): string | null {
    const { blockedFor } = this.#connection;
    return blockedFor === null ? null : `RabbitMQ has blocked its publishers: ${blockedFor}`;
  }

  async send(message: OutgoingMessage | null): Promise<OutputAnswer> {
    const toSend = message && addressed(message, this.#queue, this.#settings);
    this.#isSending = true;
    try {
      return await (toSend
        ? this.#publish(toSend)
        : this.#check(this.#channel ?? (await this.#openChannel())));
    } finally {
      this.#isSending = false;
    }
  }

  close(): void {
    this.#state = "closed";
    this.#connection.leave(this, { mayBeStuck: this.#isSending });
  }

  #lost(): Error {
    return lostConnection(this.#settings, this.#connection.fault);
  }

  async #openChannel(): Promise<ConfirmChannel> {
    const model = await this.#connection.open();
    const channel = await model.createConfirmChannel().catch((error: Error) => {
      throw lostConnection(this.#settings, this.#connection.fault ?? error);
    });
    this.#refusal = null;
    channel.on("error", (error: Error) => (this.#refusal = error)).on("close", () => (this.#channel = null));
    // Its message has been answered as not sent.
    if (this.#state === "closed") throw this.#lost();
    this.#state = "open";
    this.#channel = channel;
    return channel;
  }

  async #publish(message: Addressed, isSecondTry = false): Promise<OutputAnswer> {
    const { queue, keys } = message;
    const { routes } = this.#connection;
    const channel = this.#channel ?? (await this.#openChannel());
    const exchange = await routes.exchangeTo(await this.#connection.open(), queue, keys).catch((error) => {
      throw error instanceof Unsendable ? error : this.#lost();
    });
    if (exchange === null) return queueGone(queue);
    if (this.#state === "closed" || channel !== this.#channel) throw this.#lost();
    let isReturned = false;
    channel.removeAllListeners("return").on("return", () => (isReturned = true));
    const isConfirmed = await publishRaw(channel, through(exchange, message));
    if (isConfirmed && !isReturned) return DELIVERED;
    const code = this.#refusal && replyCode(this.#refusal);
    // Our exchange goes when its queue does, and the queue may have been declared again.
    if (exchange !== "" && !isSecondTry && (isReturned || code === NOT_FOUND || code === ACCESS_REFUSED)) {
      if (code === ACCESS_REFUSED) routes.forbid(queue);
      else routes.forget(queue);
      return this.#publish(message, true);
    }
    if (isReturned) return queueGone(queue);
    if (this.#refusal) return refusal(this.#refusal);
    if (!this.#channel) throw this.#lost();
    return throttled(`RabbitMQ did not take the message. The queue "${queue}" may be full`);
  }

  async #check(channel: ConfirmChannel): Promise<OutputAnswer> {
    if (this.#queue === null) return DELIVERED;
    try {
      await channel.checkQueue(this.#queue);
      return DELIVERED;
    } catch (error) {
      if (replyCode(error) === NOT_FOUND) return queueGone(this.#queue);
      if (!this.#refusal) throw this.#lost();
      // Since 4.2.6, RabbitMQ shows a queue only to a user with some right to it, which sending does not need.
      return DELIVERED;
    }
  }
}
