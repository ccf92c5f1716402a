import { setTimeout as sleep } from "node:timers/promises";
import type { ApiClient } from "@respool/testing/clients/api-client";
import type { StompWire } from "@respool/testing/clients/stomp-wire";
import type { StoredRows } from "@respool/testing/stored-rows";
import type { Load } from "../load.ts";
import type { Random } from "../random.ts";
import { connectStomp } from "../senders.ts";
import { numbered, Scenario, until } from "./scenario.ts";

const MESSAGES = 1_000;
const POISONED = 3;

/** A STOMP consumer with the default prefetch dies of a few messages, and restarts sooner or later than their retries. */
export class Poison extends Scenario {
  readonly #random: Random;
  readonly #bodies = numbered("order", MESSAGES);
  readonly #poisoned: Set<string>;

  constructor(random: Random) {
    super("poisoned");
    this.#random = random;
    this.#poisoned = new Set(random.shuffled(this.#bodies).slice(0, POISONED));
  }

  async arrange(api: ApiClient): Promise<void> {
    const body = { subscriptions: [this.queue], retryDelayMs: 20, maxRetryDelayMs: 100 };
    await api.call("putQueue", { params: { name: this.queue }, body });
    await this.publish(api, this.#bodies);
  }

  async work(load: Load): Promise<void> {
    let isOver = false;
    let client: StompWire | undefined;
    const restart = async (): Promise<void> => {
      while (!isOver && load.isRunning) {
        client = await connectStomp(load.server);
        if (!isOver) await this.#consume(client).catch(() => undefined);
        client.socket.destroy();
        await sleep(this.#random.below(300));
      }
    };
    const watch = until(load, () => this.isEmpty(load.server.api)).finally(() => {
      isOver = true;
      client?.socket.destroy();
    });
    await Promise.all([restart(), watch]);
  }

  override judge(rows: StoredRows, isOver: boolean): void {
    super.judge(rows, isOver);
    if (isOver && this.handled.size !== MESSAGES - POISONED)
      this.violate(`G11: only ${this.handled.size} healthy messages were handled`);
  }

  protected override mayFail(body: string): boolean {
    return this.#poisoned.has(body);
  }

  async #consume(client: StompWire): Promise<void> {
    client.write("SUBSCRIBE", { id: "1", destination: `/queue/${this.queue}`, ack: "client-individual" });
    for (;;) {
      const { headers, text } = await client.next("MESSAGE");
      if (this.#poisoned.has(text)) return this.count("Crashes of a consumer");
      this.handled.add(text);
      client.write("ACK", { id: `${headers.ack}` });
    }
  }
}
