import type { ReceivedMessage } from "@respool/contracts";
import type { ApiClient } from "@respool/testing/clients/api-client";
import type { StoredRows } from "@respool/testing/stored-rows";
import type { Load } from "../load.ts";
import type { Random } from "../random.ts";
import { numbered, Scenario, until } from "./scenario.ts";

const ROUNDS = 12;

/** The log is trimmed while a consumer holds some of what a replay of it has delivered. */
export class Trims extends Scenario {
  readonly #random: Random;
  #round = 0;

  constructor(random: Random) {
    super("rewound");
    this.#random = random;
  }

  async arrange(api: ApiClient): Promise<void> {
    const subscriptions = [this.queue];
    await api.call("putReplayLog", { body: { topicFilterEnabled: true, subscriptions } });
    // What a killed process had handed out comes back when its receipt lapses.
    const body = { subscriptions, ackTimeoutMs: 3_000, retryDelayMs: 1, maxAttempts: 1_000 };
    await api.call("putQueue", { params: { name: this.queue }, body });
  }

  async work(load: Load): Promise<void> {
    const { api } = load.server;
    await this.#drain(load);
    while (this.#round < ROUNDS) {
      this.#round += 1;
      // A replay reads 1,000 ahead. A trim stops one that has more to read, and leaves a shorter one running.
      for (const part of this.#round % 4 === 0 ? ["a", "b"] : ["a"])
        await this.publish(api, numbered(`reading ${this.#round}${part}`, part === "b" ? 1_000 : 100));
      await this.#drain(load);
      await api.call("startLogReplay", { params: { name: this.queue }, body: { from: "beginning" } });
      const held = await this.#receive(api, 1 + this.#random.below(80));
      await api.call("trimReplayLog", { body: { all: true } });
      this.count("Trims during a log replay");
      await this.#acknowledge(api, held);
      await this.#drain(load);
    }
    await api.call("trimReplayLog", { body: { all: true } });
    await until(load, async () => (await api.call("getReplayLog")).stats.messages === 0);
  }

  override judge(rows: StoredRows, isOver: boolean): void {
    super.judge(rows, isOver);
    const kept = rows.messages.filter(({ topic }) => topic === this.queue);
    if (isOver && kept.length > 0) this.violate(`G10: ${kept.length} bodies were never freed`);
  }

  async #receive(api: ApiClient, max: number): Promise<ReceivedMessage[]> {
    return (await api.call("receive", { params: { name: this.queue }, body: { max, waitMs: 100 } })).items;
  }

  async #acknowledge(api: ApiClient, messages: readonly ReceivedMessage[]): Promise<void> {
    if (messages.length === 0) return;
    for (const { body } of messages) this.handled.add(`${body}`);
    const ack = messages.map(({ receipt }) => receipt);
    await api.call("settle", { params: { name: this.queue }, body: { ack } });
  }

  #drain(load: Load): Promise<void> {
    const { api } = load.server;
    return until(load, async () => {
      await this.#acknowledge(api, await this.#receive(api, 1_000));
      const { replay } = await api.call("getQueue", { params: { name: this.queue } });
      const isTrimming = (await api.call("listJobs")).items.some(
        ({ type, state }) => type === "trim" && state === "running",
      );
      return replay.job?.state !== "running" && !isTrimming && this.isEmpty(api);
    });
  }
}
