import type { OriginState, SourceSettings } from "@respool/core";
import type { ConsumeMessage } from "amqplib";
import type { AddressGuard } from "../../network/address-guard.ts";
import { type Broker, type Consumer, type Lane, PREFETCH } from "../broker.ts";
import { ChannelLane } from "./channel-lane.ts";
import { connect, lostConnection, NOT_FOUND, PRECONDITION_FAILED, replyCode, replyText } from "./connect.ts";
import { readDeadLetter } from "./dead-letter.ts";
import { watchProperties } from "./raw-frames.ts";
import { SharedConnection } from "./shared-connection.ts";

export class RabbitMq implements Broker {
  readonly maxLanes = 32;
  readonly #settings: SourceSettings;
  readonly #guard: AddressGuard;
  #sending: SharedConnection | null = null;

  constructor(settings: SourceSettings, guard: AddressGuard) {
    this.#settings = settings;
    this.#guard = guard;
  }

  async look(signal: AbortSignal): Promise<number> {
    const { queue } = this.#settings;
    const model = await connect(this.#settings, this.#guard, signal);
    try {
      const channel = (await model.createChannel()).on("error", () => {});
      const { messageCount } = await channel.checkQueue(queue);
      await channel.prefetch(1);
      // RabbitMQ checks the right to read before the arguments, so this one is refused and no message moves.
      await channel
        .consume(queue, () => {}, { arguments: { "x-priority": "Respool's connection test" } })
        .catch((error: Error) => {
          if (replyCode(error) !== PRECONDITION_FAILED) throw error;
        });
      return messageCount;
    } catch (error) {
      throw this.#cannotRead(error as Error);
    } finally {
      await model.close().catch(() => {});
    }
  }

  async inspect(queue: string, signal: AbortSignal): Promise<OriginState> {
    const model = await connect(this.#settings, this.#guard, signal);
    try {
      const channel = (await model.createChannel()).on("error", () => {});
      const { consumerCount, messageCount } = await channel.checkQueue(queue);
      return { consumers: consumerCount, waiting: messageCount };
    } catch (error) {
      if (replyCode(error) === NOT_FOUND) return { consumers: 0, waiting: null };
      throw error;
    } finally {
      await model.close().catch(() => {});
    }
  }

  async consume({ letter, lost }: Consumer, signal: AbortSignal): Promise<() => Promise<void>> {
    const settings = this.#settings;
    const model = await connect(settings, this.#guard, signal);
    for (const event of ["error", "close"])
      model.on(event, (error?: Error) => lost(lostConnection(settings, error)));
    const propertyBytes = watchProperties(model);
    try {
      const channel = await model.createChannel();
      let isOpen = true;
      channel
        .on("error", (error: Error) => lost(this.#cannotRead(error)))
        .on("close", () => (isOpen = false));
      await channel.prefetch(PREFETCH);
      await channel.consume(settings.queue, (message: ConsumeMessage | null) => {
        if (!message)
          return lost(
            new Error(
              `RabbitMQ stopped delivering: the queue "${settings.queue}" was deleted, or its node is down`,
            ),
          );
        letter({
          // A copy, or a small body would keep the whole of the library's read buffer alive.
          ...readDeadLetter(propertyBytes(), Buffer.from(message.content), settings),
          mayBeRepeat: message.fields.redelivered,
          acknowledge: () => void (isOpen && channel.ack(message)),
        });
      });
      return async () => {
        // Closing the connection alone could overtake the acknowledgements.
        if (isOpen) await channel.close();
        await model.close();
      };
    } catch (error) {
      throw this.#cannotRead(error as Error);
    }
  }

  openLane(queue: string | null): Lane {
    if (!this.#sending || this.#sending.isRetired)
      this.#sending = new SharedConnection((signal) => connect(this.#settings, this.#guard, signal));
    return new ChannelLane(this.#sending, this.#settings, queue);
  }

  #cannotRead(error: Error): Error {
    const { queue } = this.#settings;
    const text = replyText(error);
    if (replyCode(error) === NOT_FOUND && text.startsWith("no queue"))
      return new Error(`There is no queue "${queue}" in RabbitMQ`);
    return new Error(`Cannot read the queue "${queue}": ${text}`);
  }
}
