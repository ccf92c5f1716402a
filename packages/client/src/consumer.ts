import { inspect } from "node:util";
import { ApiError, LIMITS, type ReceivedMessage, type SettleRequest } from "@respool/contracts";
import type { HttpClient } from "./http-client.ts";
import { type Message, messageOf, PermanentError } from "./messages.ts";

/** The last cause is often the reason. The bound is for a chain that leads back to itself. */
const MOST_CAUSES = 50;

/** What a handler threw, as a failure's text: each error's stack, which the broker groups by type and message. */
function errorText(thrown: unknown): string {
  const parts: string[] = [];
  for (let error = thrown; parts.length < MOST_CAUSES; error = error.cause) {
    if (!(error instanceof Error)) {
      parts.push(typeof error === "string" ? error : inspect(error));
      break;
    }
    // A stack keeps the message that its error had when it was made.
    parts.push(error.stack?.includes(error.message) ? error.stack : `${error.name}: ${error.message}`);
    if (error.cause === undefined) break;
  }
  return parts.join("\nCaused by: ").toWellFormed();
}

const POLL_MS = 25_000;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 10_000;
const SETTLE_ATTEMPTS = 8;

/** `signal` aborts if the message has gone back to its queue, as after an outage longer than `ackTimeoutMs`. */
export type Handler = (message: Message, context: { signal: AbortSignal }) => unknown;

export interface ConsumeOptions {
  /** How many messages are handled at once. 1 by default. */
  concurrency?: number;
  /** Shown in the console. It tells consumers apart on an exclusive queue. */
  name?: string;
  /** Stops the consumer, as `stop` does. */
  signal?: AbortSignal;
  /** Hears of each call that failed and will be made again, and of each message that was lost hold of. By default they go to `console.warn`. */
  onError?(error: Error): void;
  /** Runs a callback after a time, and returns what cancels that. For tests with a clock of their own. */
  after?(ms: number, callback: () => void): () => void;
}

type Settlement = Partial<SettleRequest>;

function systemTimer(ms: number, callback: () => void): () => void {
  const timer = setTimeout(callback, ms);
  return () => clearTimeout(timer);
}

function isTransient(error: unknown): error is ApiError {
  return error instanceof ApiError && (error.status === 0 || error.status === 429 || error.status >= 500);
}

/** Hands a queue's messages to a handler, until it is stopped. It rides out a server that is away. */
export class Consumer {
  /** Resolves once it has stopped and every message is settled. Rejects if it cannot go on, as when its queue or token is gone. */
  readonly done: Promise<void>;
  readonly #http: HttpClient;
  readonly #params: { name: string };
  readonly #handler: Handler;
  readonly #options: Required<Pick<ConsumeOptions, "concurrency" | "onError" | "after">> & ConsumeOptions;
  readonly #stopping = new AbortController();
  readonly #handling = new Set<Promise<void>>();
  #onRoom: (() => void) | null = null;

  constructor(http: HttpClient, queue: string, handler: Handler, options: ConsumeOptions) {
    const { concurrency = 1, after = systemTimer, signal } = options;
    if (!Number.isInteger(concurrency) || concurrency < 1 || concurrency > LIMITS.batchMessages)
      throw new RangeError(`concurrency must be a whole number from 1 to ${LIMITS.batchMessages}.`);
    const onError =
      options.onError ??
      ((error) => console.warn(`Respool, queue ${JSON.stringify(queue)}: ${error.message}`));
    this.#http = http;
    this.#params = { name: queue };
    this.#handler = handler;
    this.#options = { ...options, concurrency, after, onError };
    const stop = (): void => this.#stopping.abort();
    if (signal?.aborted) stop();
    signal?.addEventListener("abort", stop);
    this.done = this.#run().finally(async () => {
      signal?.removeEventListener("abort", stop);
      await Promise.all(this.#handling);
    });
  }

  /** Takes no more messages, and resolves once those in hand are handled and settled. */
  stop(): Promise<void> {
    this.#stopping.abort();
    return this.done;
  }

  async #run(): Promise<void> {
    const { signal } = this.#stopping;
    const { concurrency, onError } = this.#options;
    let isIdle = false;
    for (let faults = 0; !signal.aborted; ) {
      const max = concurrency - this.#handling.size;
      if (max === 0) {
        await new Promise<void>((resolve) => (this.#onRoom = resolve));
        continue;
      }
      try {
        const items = await this.#receive(max, isIdle);
        isIdle = items.length === 0;
        faults = 0;
        for (const item of items) this.#track(this.#handle(item));
      } catch (error) {
        if (signal.aborted) return;
        if (!isTransient(error)) throw error;
        onError(error);
        await this.#pause(faults++, signal);
      }
    }
  }

  /** Only the wait on an empty queue is broken off: messages in an answer that is not read are held until they time out. */
  async #receive(max: number, waits: boolean): Promise<ReceivedMessage[]> {
    const { items } = await this.#http.call("POST /workspaces/{workspace}/queues/{name}/receive", {
      params: this.#params,
      body: { max, waitMs: waits ? POLL_MS : 0, consumer: this.#options.name },
      timeoutMs: 2 * POLL_MS,
      signal: waits ? this.#stopping.signal : undefined,
    });
    return items;
  }

  #track(work: Promise<void>): void {
    const tracked = work
      .catch((error) => this.#options.onError(error))
      .finally(() => {
        this.#handling.delete(tracked);
        this.#onRoom?.();
      });
    this.#handling.add(tracked);
  }

  async #handle(item: ReceivedMessage): Promise<void> {
    const { receipt, ackTimeoutMs } = item;
    const lost = new AbortController();
    const stopExtending = this.#keepExtending(receipt, ackTimeoutMs, lost);
    let settlement: Settlement = { ack: [receipt] };
    try {
      await this.#handler(messageOf(item), { signal: lost.signal });
    } catch (error) {
      const errorClass = error instanceof PermanentError ? "permanent" : "transient";
      settlement = { fail: [{ receipt, error: errorText(error), errorClass }] };
    }
    stopExtending();
    for (let attempt = 1; ; attempt += 1) {
      try {
        // After a call with no answer, a stale receipt may only mean that that call was carried out.
        if ((await this.#settle(settlement)) || attempt > 1) return;
        throw new Error(`The message ${item.id} was no longer this consumer's, and may be delivered again.`);
      } catch (error) {
        if (!isTransient(error) || attempt === SETTLE_ATTEMPTS) throw error;
        this.#options.onError(error);
        await this.#pause(attempt - 1);
      }
    }
  }

  /** At a third of the time, so that one call may fail. */
  #keepExtending(receipt: string, ackTimeoutMs: number, lost: AbortController): () => void {
    const { after, onError } = this.#options;
    const everyMs = Math.min(Math.ceil(ackTimeoutMs / 3), 3_600_000);
    let isOver = false;
    const extend = (): void => {
      cancel = after(everyMs, extend);
      this.#settle({ extend: [receipt] }).then((counted) => {
        if (counted || isOver) return;
        cancel();
        lost.abort();
      }, onError);
    };
    let cancel = after(everyMs, extend);
    return () => {
      isOver = true;
      cancel();
    };
  }

  async #settle(body: Settlement): Promise<boolean> {
    const endpoint = "POST /workspaces/{workspace}/queues/{name}/settle";
    return (await this.#http.call(endpoint, { params: this.#params, body })).stale.length === 0;
  }

  #pause(faults: number, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const end = (): void => {
        cancel();
        signal?.removeEventListener("abort", end);
        resolve();
      };
      const cancel = this.#options.after(Math.min(FIRST_PAUSE_MS * 2 ** faults, LONGEST_PAUSE_MS), end);
      signal?.addEventListener("abort", end);
      if (signal?.aborted) end();
    });
  }
}
