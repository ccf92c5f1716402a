import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import type { LeftMessages } from "@respool/contracts";
import {
  type DeadLetter,
  type Drain,
  type OutgoingMessage,
  type Output,
  type SourceSettings,
  WIDEST_WINDOW,
} from "@respool/core";
import { ManualClock } from "@respool/testing/manual-clock";
import { onTestFinished } from "vitest";
import { createSources } from "../sources/create-sources.ts";
import { aMessage } from "./samples.ts";

export function someSource(settings: Partial<SourceSettings> & Pick<SourceSettings, "url">): SourceSettings {
  return {
    type: settings.url.startsWith("amqp") ? "rabbitmq" : "activemq",
    username: null,
    password: null,
    queue: "dead",
    errorHeader: null,
    originHeader: null,
    draining: true,
    watchMs: 0,
    ...settings,
  };
}

/** Things that arrive one by one, for a test to wait on. */
export class Arrivals<Item> {
  readonly #items: Item[] = [];
  #wake = (): void => {};

  readonly add = (item: Item): void => {
    this.#items.push(item);
    this.#wake();
  };

  async take(count: number): Promise<Item[]> {
    while (this.#items.length < count) await new Promise<void>((resolve) => (this.#wake = resolve));
    return this.#items.splice(0, count);
  }

  async next(): Promise<Item> {
    return (await this.take(1))[0] as Item;
  }
}

export interface WatchedDrain extends Drain {
  letters: Arrivals<DeadLetter>;
  left: Arrivals<LeftMessages | null>;
  /** "opened", and the reason that it ended. */
  events: Arrivals<string>;
}

/** The connector on a clock that stands still. What it opens lasts as long as the test. */
export class SourceRig {
  readonly clock = new ManualClock();
  readonly sources = createSources({ clock: this.clock, allowLinkLocal: false });

  drain(settings: SourceSettings, window: number = WIDEST_WINDOW): WatchedDrain {
    const [letters, events] = [new Arrivals<DeadLetter>(), new Arrivals<string>()];
    const left = new Arrivals<LeftMessages | null>();
    const listener = {
      opened: () => events.add("opened"),
      letter: letters.add,
      left: left.add,
      ended: events.add,
    };
    const drain = this.sources.drain(settings, listener, window);
    onTestFinished(drain.close);
    return { letters, left, events, ...drain };
  }

  output(settings: SourceSettings, queue: string | null = null): Output {
    const output = this.sources.openOutput(settings, { queue, timeoutMs: 5_000 });
    onTestFinished(() => output.close());
    return output;
  }
}

export function replayOf(
  { body, contentType, headers, native }: Pick<DeadLetter, "body" | "contentType" | "headers" | "native">,
  broker: SourceSettings["type"],
): OutgoingMessage {
  return aMessage({
    body,
    contentType,
    headers,
    toSource: { envelope: { broker, native }, replayMark: "mark-1" },
  });
}

export interface Relay {
  url: string;
  fromBroker(): Buffer;
  /** Passes nothing more on the connections that it has. */
  freeze(): void;
  cut(): void;
}

/** Stands between a client and a test's broker. */
export async function startRelay(brokerUrl: string): Promise<Relay> {
  const url = new URL(brokerUrl);
  const brokerPort = Number(url.port);
  const heard: Buffer[] = [];
  const sockets: Socket[] = [];
  const server = createServer((client) => {
    const broker = connect(brokerPort, "127.0.0.1").on("data", (chunk: Buffer) => heard.push(chunk));
    for (const socket of [client, broker]) sockets.push(socket.on("error", () => {}));
    client.pipe(broker).pipe(client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cut = (): void => {
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => {
    cut();
    server.close();
  });
  url.port = String((server.address() as AddressInfo).port);
  return {
    url: url.href,
    fromBroker: () => Buffer.concat(heard),
    freeze() {
      for (const socket of sockets) socket.unpipe();
    },
    cut,
  };
}
