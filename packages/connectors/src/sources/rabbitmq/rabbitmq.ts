import type { SourceSettings } from "@respool/core";
import type { Clock } from "@respool/runtime";
import type { AddressGuard } from "../../network/address-guard.ts";
import type { Consumer, Inspector, Sender, SourceBroker, Subscription } from "../broker.ts";
import { ChannelSender } from "./channel-sender.ts";
import {
  ACCESS_REFUSED,
  connect,
  lostConnection,
  NOT_FOUND,
  onNewChannel,
  PRECONDITION_FAILED,
  replyCode,
  replyText,
} from "./connect.ts";
import { readDeadLetter } from "./dead-letter.ts";
import { watchProperties } from "./raw-frames.ts";
import { SharedConnection } from "./shared-connection.ts";
import { WindowedConsumer } from "./windowed-consumer.ts";

export class RabbitMq implements SourceBroker {
  readonly maxSenders = 32;
  readonly countsDeliveries = true;
  readonly #settings: SourceSettings;
  readonly #guard: AddressGuard;
  readonly #clock: Clock;
  #sending: SharedConnection | null = null;

  constructor(settings: SourceSettings, guard: AddressGuard, clock: Clock) {
    this.#clock = clock;
    this.#settings = settings;
    this.#guard = guard;
  }

  async testQueue(signal: AbortSignal): Promise<number> {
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

  openInspector(): Inspector {
    const connection = this.#newConnection();
    const inspector: Inspector = {
      async inspect(queue) {
        const answer = await onNewChannel(await connection.open(), (channel) => channel.checkQueue(queue));
        // Since 4.2.6, RabbitMQ shows a queue only to a user with a right to it.
        if (replyCode(answer) === ACCESS_REFUSED) return null;
        if (answer instanceof Error)
          return { consumers: replyCode(answer) === NOT_FOUND ? 0 : null, waiting: null };
        return { consumers: answer.consumerCount, waiting: answer.messageCount };
      },
      close: () => connection.leave(inspector, { mayBeStuck: false }),
    };
    connection.join(inspector);
    return inspector;
  }

  async consume({ letter, lost, window }: Consumer, signal: AbortSignal): Promise<Subscription> {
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
      channel.on("cancel", () =>
        lost(
          new Error(
            `RabbitMQ stopped delivering: the queue "${settings.queue}" was deleted, or its node is down`,
          ),
        ),
      );
      const consumer = new WindowedConsumer(channel, settings.queue, (message, acknowledge) =>
        letter({
          // A copy, or a small body would keep the whole of the library's read buffer alive.
          ...readDeadLetter(propertyBytes(), Buffer.from(message.content), settings),
          mayBeRepeat: message.fields.redelivered,
          acknowledge: () => void (isOpen && acknowledge()),
        }),
      );
      await consumer.limit(window);
      return {
        limit: (count) => consumer.limit(count),
        async leave() {
          // Closing the connection alone could overtake the acknowledgements.
          if (isOpen) await channel.close();
          await model.close();
        },
      };
    } catch (error) {
      throw this.#cannotRead(error as Error);
    }
  }

  openSender(queue: string | null): Sender {
    if (!this.#sending || this.#sending.isRetired) this.#sending = this.#newConnection();
    return new ChannelSender(this.#sending, this.#settings, queue);
  }

  #newConnection(): SharedConnection {
    return new SharedConnection((signal) => connect(this.#settings, this.#guard, signal), this.#clock);
  }

  #cannotRead(error: Error): Error {
    const { queue } = this.#settings;
    const text = replyText(error);
    if (replyCode(error) === NOT_FOUND && text.startsWith("no queue"))
      return new Error(`There is no queue "${queue}" in RabbitMQ`);
    return new Error(`Cannot read the queue "${queue}": ${text}`);
  }
}
