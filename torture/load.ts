import { EventEmitter } from "node:events";
import type { TestServer } from "@respool/testing/start-server";
import type { Ledger } from "./ledger.ts";

/** The clients of one process. They emit what they are about to send, and their own names at each answer. */
export class Load extends EventEmitter {
  readonly server: TestServer;
  readonly ledger: Ledger;
  readonly #clients: Promise<void>[] = [];
  readonly #faulted = new AbortController();
  isRunning = true;

  constructor(server: TestServer, ledger: Ledger) {
    super();
    this.server = server;
    this.ledger = ledger;
  }

  /** Before the kill no client has a reason to fail. */
  add(...clients: Promise<void>[]): void {
    const watched = clients.map((client) =>
      client.catch((error) => this.isRunning && this.#faulted.abort(error)),
    );
    this.#clients.push(...watched.map(async (client) => void (await client)));
  }

  /** Rejects if a client fails first, or if the broker stalls. */
  async until(event: string, times = 1, withinMs = 60_000): Promise<void> {
    const { signal } = this.#faulted;
    const timer = setTimeout(
      () => this.#faulted.abort(new Error(`No "${event}" in ${withinMs} ms.`)),
      withinMs,
    );
    try {
      for (let seen = 0; seen < times; seen += 1) await EventEmitter.once(this, event, { signal });
    } catch (error) {
      throw signal.reason ?? error;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Resolves when each answer that was on its way is in the ledger. */
  async kill(): Promise<void> {
    this.isRunning = false;
    await this.server.kill("SIGKILL");
    await Promise.all(this.#clients);
    this.#faulted.signal.throwIfAborted();
  }
}
