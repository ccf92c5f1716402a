import type { OutputAnswer, SourceSettings } from "@respool/core";
import type { Clock } from "@respool/runtime";
import { DELIVERED, permanent, throttled } from "../../answers.ts";
import type { AddressGuard } from "../../network/address-guard.ts";
import type { Consumer, Inspector, Sender, SourceBroker, Subscription } from "../broker.ts";
import { Advisories } from "./advisories.ts";
import { BrowsingDrain } from "./browsing-drain.ts";
import { publicationOf } from "./publication.ts";
import { QueueSession } from "./queue-session.ts";
import { ErrorFrame, StompConnection } from "./stomp-connection.ts";

function answerTo(error: Error): OutputAnswer {
  if (!(error instanceof ErrorFrame)) throw error;
  const text = `ActiveMQ refused the message: ${error.message}`;
  if (error.message.includes("is not authorized")) return permanent("permission-lost", text);
  return /is full|limit|stopping|stopped/i.test(error.message) ? throttled(text) : permanent("refused", text);
}

export class ActiveMq implements SourceBroker {
  /** Each is a connection, as ActiveMQ flushes one message of a connection at a time. */
  readonly maxSenders = 8;
  readonly countsDeliveries = false;
  readonly #settings: SourceSettings;
  readonly #guard: AddressGuard;
  readonly #clock: Clock;

  constructor(settings: SourceSettings, guard: AddressGuard, clock: Clock) {
    this.#settings = settings;
    this.#guard = guard;
    this.#clock = clock;
  }

  async testQueue(signal: AbortSignal): Promise<null> {
    await new QueueSession(this.#settings, this.#guard, signal).open();
    return null;
  }

  openInspector(): Inspector {
    return new Advisories(this.#settings, this.#guard);
  }

  async consume(consumer: Consumer, signal: AbortSignal): Promise<Subscription> {
    const session = new QueueSession(this.#settings, this.#guard, signal, consumer.lost);
    await session.open();
    const drain = new BrowsingDrain(session, this.#settings, consumer);
    return { leave: () => drain.leave() };
  }

  openSender(queue: string | null): Sender {
    const named = this.#settings;
    let connection: StompConnection | undefined;
    return {
      get isOpen() {
        return connection?.isOpen ?? false;
      },
      get stall() {
        return connection?.isKeptWaiting
          ? "ActiveMQ is holding back its producers. Its memory or store may be full"
          : null;
      },
      send: async (message) => {
        const headers = message && publicationOf(message, { queue, named, now: this.#clock.now() });
        connection ??= new StompConnection(this.#settings, this.#guard);
        await connection.opened;
        if (!headers) return DELIVERED;
        return connection.request("SEND", headers, message.body).then(() => DELIVERED, answerTo);
      },
      close: () => connection?.close(),
    };
  }
}
