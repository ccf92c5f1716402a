import { setTimeout as sleep } from "node:timers/promises";
import type { HeaderPairs, OriginState, SourceSettings } from "@respool/core";
import type { AddressGuard } from "../../network/address-guard.ts";
import type { Inspector } from "../broker.ts";
import { ErrorFrame, StompConnection } from "./stomp-connection.ts";

const CONSUMERS = "/topic/ActiveMQ.Advisory.Consumer.Queue.";
const QUEUES = "/topic/ActiveMQ.Advisory.Queue";
const WAIT_MS = 1_000;

function subscription(destination: string): HeaderPairs {
  // ActiveMQ has no translator of this name, so it sends the headers alone. Debian's build cannot write the body.
  return [
    ["id", destination],
    ["destination", destination],
    ["transformation", "none"],
  ];
}

/** Whether a consumer of wildcards, or of a list of queues, may be reading this one. */
function mayCover(destination: string, queue: string): boolean {
  return destination.split("&sbquo;").some((one) => {
    const [start = "", ...rest] = one.replace(/^queue:\/\//, "").split(/[*>]/);
    return rest.length > 0 ? queue.startsWith(start) : queue === start;
  });
}

/** Counts a queue's consumers from ActiveMQ's advisories, which begin with those that are there already. */
export class Advisories implements Inspector {
  readonly #connection: StompConnection;
  readonly #counts = new Map<string, number>();
  readonly #subscribed: Promise<void>;
  #areOn = false;
  #fault: Error | null = null;

  constructor(settings: SourceSettings, guard: AddressGuard) {
    let onQueueAdvisory = (): void => {};
    const queueAdvised = new Promise<void>((resolve) => (onQueueAdvisory = resolve)).then(() => {
      this.#areOn = true;
    });
    this.#connection = new StompConnection(settings, guard, {
      lost: (error) => (this.#fault = error),
      message: ({ headers }) => {
        const { destination = "", consumerCount } = Object.fromEntries(headers);
        if (destination === QUEUES) onQueueAdvisory();
        else this.#counts.set(destination.slice(CONSUMERS.length), Number(consumerCount));
      },
    });
    this.#subscribed = this.#subscribe(queueAdvised);
  }

  async inspect(queue: string): Promise<OriginState> {
    await this.#subscribed;
    if (this.#fault) throw this.#fault;
    const count = this.#counts.get(queue) ?? 0;
    if (count > 0) return { consumers: count, waiting: null };
    const isCovered = [...this.#counts].some(
      ([destination, some]) => some > 0 && mayCover(destination, queue),
    );
    return { consumers: this.#areOn && !isCovered ? 0 : null, waiting: null };
  }

  close(): void {
    this.#connection.close();
  }

  /** There is always a queue to be told of, after the consumers. Without that, silence would pass for "none". */
  async #subscribe(queueAdvised: Promise<void>): Promise<void> {
    await this.#connection.opened;
    try {
      await this.#connection.request("SUBSCRIBE", subscription(`${CONSUMERS}>`));
      await this.#connection.request("SUBSCRIBE", subscription(QUEUES));
    } catch (error) {
      if (error instanceof ErrorFrame) return;
      throw error;
    }
    await Promise.race([queueAdvised, sleep(WAIT_MS, null, { ref: false })]);
  }
}
