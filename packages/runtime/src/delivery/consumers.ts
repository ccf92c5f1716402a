import type { Consumer, Page, PageQuery, Refusal } from "@respool/contracts";
import {
  type At,
  hasOutput,
  isExclusive,
  isoTime,
  readCursor,
  type StuckConsumer,
  toPage,
} from "@respool/core";
import type { Progress } from "@respool/store";
import type { Hint } from "../nodes/hints.ts";
import type { DeliveryHost } from "./claimer.ts";
import type { DeliveryWindow } from "./delivery-window.ts";
import { Dispatcher } from "./dispatcher.ts";
import { HttpConsumers } from "./http-consumers.ts";
import { consumerKey, consumerLabel, type Identity, type Presence } from "./presence.ts";
import { Reader, type ReaderOptions } from "./reader.ts";

const MOST_STUCK_NAMED = 10;

/** Those who read queues on this node: on a socket, or over HTTP. */
export class Consumers {
  /** What a workspace offers of it. */
  readonly operations = {
    list: this.#list.bind(this),
    attach: this.#attach.bind(this),
    receive: (...args: Parameters<HttpConsumers["receive"]>) => this.#http.receive(...args),
    settle: (...args: Parameters<HttpConsumers["settle"]>) => this.#http.settle(...args),
  };
  readonly #host: DeliveryHost;
  readonly #presence: Presence;
  readonly #http: HttpConsumers;
  /** By queue id, for the queues that are read on a socket. */
  readonly #dispatchers = new Map<number, Dispatcher>();
  /** By queue id: what this node has stored of its stuck consumers, as JSON. */
  readonly #storedStuck = new Map<number, string>();

  constructor(host: DeliveryHost, presence: Presence) {
    this.#host = host;
    this.#presence = presence;
    this.#http = new HttpConsumers(host, presence);
  }

  /** The steps that are under way. */
  get work(): Promise<void>[] {
    return [...this.#dispatchers.values()].flatMap(({ work }) => work ?? []);
  }

  onChanges({ settingsOf, queueIds }: Hint): void {
    if (settingsOf.size > 0) this.#http.forgetQueues();
    for (const id of queueIds) {
      this.#http.wake(id);
      this.#dispatchers.get(id)?.wake();
    }
  }

  /** For when changes may have been missed. */
  wakeAll(): void {
    this.#http.forgetQueues();
    for (const dispatcher of this.#dispatchers.values()) dispatcher.wake();
  }

  /** Answers those that wait for a message over HTTP, and lets none wait again. */
  endWaits(): void {
    this.#http.endWaits();
  }

  async stop(): Promise<void> {
    await Promise.all([...this.#dispatchers.values()].map((dispatcher) => dispatcher.stop()));
  }

  /** Disconnects this node's consumers that are past their time, and stores those that are stuck for all nodes to show. */
  async sweepStuck(now: number): Promise<Progress> {
    const holder = this.#host.nodes.id;
    const found = new Map<number, StuckConsumer[]>([...this.#storedStuck.keys()].map((id) => [id, []]));
    const add = (queueId: number, stuck: Omit<StuckConsumer, "holder">[]): void => {
      if (stuck.length === 0) return;
      const all = [...(found.get(queueId) ?? []), ...stuck.map((one) => ({ holder, ...one }))];
      found.set(queueId, all.sort((a, b) => a.since - b.since).slice(0, MOST_STUCK_NAMED));
    };
    let done = 0;
    for (const [queueId, dispatcher] of this.#dispatchers) {
      done += dispatcher.disconnectOverdue(now);
      add(queueId, dispatcher.stuckReaders(now));
    }
    for (const [queueId, stuck] of this.#http.stuck(now)) add(queueId, stuck);
    await Promise.all([...found].map(([queueId, stuck]) => this.#storeStuck(queueId, holder, stuck)));
    return { done, more: false };
  }

  async #storeStuck(queueId: number, holder: string, stuck: StuckConsumer[]): Promise<void> {
    const text = JSON.stringify(stuck);
    if (this.#storedStuck.get(queueId) === text) return;
    // If the write fails it may still have happened, so it must be made again.
    this.#storedStuck.set(queueId, "");
    await this.#host.core.delivery.setStuck(queueId, holder, stuck);
    if (stuck.length > 0) this.#storedStuck.set(queueId, text);
    else this.#storedStuck.delete(queueId);
  }

  async #list(at: At, queueName: string, { cursor, limit }: PageQuery): Promise<Page<Consumer>> {
    const queue = await this.#host.core.queues.find(at, queueName);
    const after = readCursor(cursor, 1)?.[0] ?? 0;
    const present = this.#presence.list(queue.id).filter(({ number }) => number > after);
    return toPage(
      present,
      limit,
      ({ number }) => [number],
      ({ identity, calls, lastAt }) => ({
        ...identity,
        waitingCalls: calls,
        lastAt: isoTime(lastAt),
        stuck: queue.stuck.some(({ name }) => name === consumerLabel(identity)),
        served: !isExclusive(queue.config) || queue.served?.consumer === consumerKey(identity),
      }),
    );
  }

  /** A consumer on a socket, to which messages are pushed. */
  async #attach(
    at: At,
    queueName: string,
    identity: Identity,
    options: ReaderOptions & { window: DeliveryWindow; end(why: Refusal): void; onClose(): void },
  ): Promise<Reader> {
    const dispatchers = this.#dispatchers;
    const queue = await this.#host.core.queues.find(at, queueName);
    if (queue.config.output) throw hasOutput(queueName);
    const dispatcher =
      dispatchers.get(queue.id) ?? new Dispatcher(queue, this.#host, () => dispatchers.delete(queue.id));
    dispatchers.set(queue.id, dispatcher);
    const leave = this.#presence.register(queue.id, identity);
    const onClose = (): void => {
      leave(true);
      options.onClose();
    };
    const reader = new Reader(dispatcher, {
      ...options,
      queue: queueName,
      consumer: consumerKey(identity),
      label: consumerLabel(identity),
      onClose,
    });
    dispatcher.join(reader);
    return reader;
  }
}
