import { isDeepStrictEqual } from "node:util";
import { Loop } from "../background/loop.ts";
import type { Meter } from "../background/meters.ts";
import { type DrainHost, SourceDrain } from "./source-drain.ts";

const POLL_MS = 10_000;

/** Keeps each source draining. Every node does, as consumers that share the dead-letter queue. */
export class Drains {
  readonly loop: Loop;
  readonly #host: DrainHost;
  readonly #drains = new Map<number, SourceDrain>();
  readonly #closing = new Set<Promise<void>>();
  #loadedAt: number | null = null;

  constructor(host: DrainHost) {
    this.#host = host;
    this.loop = new Loop({ name: "sources", unit: "messages" }, host, (meter) => this.#step(meter));
  }

  reload(): void {
    this.#loadedAt = null;
    this.loop.wake();
  }

  /** Once the loop has stopped. */
  async close(): Promise<void> {
    for (const id of this.#drains.keys()) this.#retire(id);
    await Promise.all(this.#closing);
  }

  async #step(meter: Meter): Promise<number> {
    const now = this.#host.clock.now();
    if (this.#loadedAt === null || Math.abs(now - this.#loadedAt) >= POLL_MS) {
      this.#loadedAt = now;
      await this.#reconcile().catch((error) => {
        this.#loadedAt = null;
        throw error;
      });
    }
    let waitMs = POLL_MS;
    // One source's fault must not leave the letters of the others waiting.
    const steps = await Promise.allSettled([...this.#drains.values()].map((drain) => drain.step(meter)));
    for (const step of steps) {
      if (step.status === "rejected") throw step.reason;
      waitMs = Math.min(waitMs, step.value);
    }
    return waitMs;
  }

  async #reconcile(): Promise<void> {
    const wanted = (await this.#host.core.drains.sources()).filter(({ settings }) => settings.draining);
    for (const [id, { settings }] of this.#drains) {
      if (!isDeepStrictEqual(settings, wanted.find((source) => source.id === id)?.settings)) this.#retire(id);
    }
    for (const source of wanted) {
      const running = this.#drains.get(source.id);
      if (running) running.compareWith(source.status);
      else this.#drains.set(source.id, new SourceDrain(source, this.#host, () => this.loop.wake()));
    }
  }

  #retire(id: number): void {
    const closing = this.#drains.get(id)?.close();
    this.#drains.delete(id);
    if (!closing) return;
    this.#closing.add(closing);
    void closing.finally(() => this.#closing.delete(closing));
  }
}
