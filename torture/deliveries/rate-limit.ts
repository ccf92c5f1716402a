import type { ApiClient } from "@respool/testing/clients/api-client";
import type { Load } from "../load.ts";
import { numbered, Scenario, until } from "./scenario.ts";
import { type Answer, startWebhook, type Webhook } from "./webhook.ts";

const MESSAGES = 150;
const PER_SECOND = 15;

/** A webhook takes a few in each second, and answers the rest 429. One attempt is all that a message has. */
export class RateLimit extends Scenario {
  readonly #refusal: Answer;
  #webhook: Webhook | undefined;
  #window = { second: 0, taken: 0 };

  constructor(queue: string, headers: Answer["headers"]) {
    super(queue);
    this.#refusal = { status: 429, headers };
  }

  async arrange(api: ApiClient): Promise<void> {
    this.#webhook = await startWebhook((body) => this.#answer(body));
    const output = { type: "http", url: this.#webhook.url } as const;
    const body = { subscriptions: [this.queue], maxAttempts: 1, output };
    await api.call("putQueue", { params: { name: this.queue }, body });
    await this.publish(api, numbered("event", MESSAGES));
  }

  work(load: Load): Promise<void> {
    return until(load, () => this.isEmpty(load.server.api));
  }

  override async close(): Promise<void> {
    this.#webhook?.close();
  }

  #answer(body: string): Answer {
    const second = Math.floor(performance.now() / 1_000);
    if (second !== this.#window.second) this.#window = { second, taken: 0 };
    if (this.#window.taken === PER_SECOND) {
      this.count("Requests answered 429");
      return this.#refusal;
    }
    this.#window.taken += 1;
    this.handled.add(body);
    return { status: 204 };
  }
}
