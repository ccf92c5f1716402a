import { setTimeout as sleep } from "node:timers/promises";
import type { Job } from "@respool/contracts";
import type { ApiClient } from "@respool/testing/clients/api-client";
import type { Load } from "../load.ts";
import type { Random } from "../random.ts";
import { numbered, Scenario, until } from "./scenario.ts";
import { type Answer, startWebhook, type Webhook } from "./webhook.ts";

const MESSAGES = 300;
const CONCURRENCY = 4;
/** With the default threshold of 10. */
const MOST_SENT_WHILE_BROKEN = 20;

/** A cause is replayed into a destination that is still broken, and then into a slow one, with a cancel each time. */
export class Cancels extends Scenario {
  readonly #random: Random;
  #webhook: Webhook | undefined;
  #isBroken = true;
  /** The bodies that have come since the operator's last act, and how many that act allows. */
  #since = { came: new Set<string>(), most: Infinity, act: "" };

  constructor(random: Random) {
    super("cancelled");
    this.#random = random;
  }

  async arrange(api: ApiClient): Promise<void> {
    this.#webhook = await startWebhook((body) => this.#answer(body));
    const output = { type: "http", url: this.#webhook.url, concurrency: CONCURRENCY } as const;
    await api.call("putQueue", {
      params: { name: this.queue },
      body: { subscriptions: [this.queue], output },
    });
    await this.publish(api, numbered("invoice", MESSAGES));
  }

  async work(load: Load): Promise<void> {
    const { api } = load.server;
    for (;;) {
      const running = await this.#runningJob(api);
      if (running && !this.#isBroken) await this.#cancel(api, running);
      await until(load, async () => !(await this.#runningJob(api)) && (await this.isEmpty(api)));
      const [cause] = (await api.call("listCauses", { query: { queue: this.queue } })).items;
      if (!cause) return;

      this.#isBroken &&= (this.counts["Replays into a broken destination"] ?? 0) < 2;
      if (this.#isBroken) this.count("Replays into a broken destination");
      this.#allow(this.#isBroken ? MOST_SENT_WHILE_BROKEN : Infinity, "a replay into a broken destination");
      await api.call("replayCause", { params: { id: cause.id }, body: { through: cause.through } });
      const enough = Math.min(1 + this.#random.below(40), cause.count);
      if (!this.#isBroken) await until(load, () => this.#since.came.size >= enough);
    }
  }

  override async close(): Promise<void> {
    this.#webhook?.close();
  }

  protected override mayFail(_body: string, isOver: boolean): boolean {
    return !isOver;
  }

  async #runningJob(api: ApiClient): Promise<Job | undefined> {
    const { items } = await api.call("listJobs");
    return items.find(({ queue, state }) => queue === this.queue && state === "running");
  }

  async #cancel(api: ApiClient, { id }: Job): Promise<void> {
    // It may have ended by itself meanwhile.
    const answer = await api.send("cancelJob", { params: { id } });
    await answer.arrayBuffer();
    this.#allow(CONCURRENCY, "a cancel");
    if (answer.ok) this.count("Replays cancelled");
  }

  #allow(most: number, act: string): void {
    this.#since = { came: new Set(), most, act };
  }

  async #answer(body: string): Promise<Answer> {
    const { came, most, act } = this.#since;
    if (came.add(body).size > most) this.violate(`G12: more than ${most} were sent after ${act}`);
    if (this.#isBroken) return { status: 422 };
    await sleep(25);
    this.handled.add(body);
    return { status: 204 };
  }
}
