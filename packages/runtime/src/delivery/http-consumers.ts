import { LIMITS, type ReceivedMessage, type ReceiveRequest, type SettleRequest } from "@respool/contracts";
import {
  type At,
  asideMs,
  bodyView,
  type Delivery,
  deliveryView,
  failedOutcome,
  hasOutput,
  noSuchQueue,
  type Outcome,
  packNumbers,
  type QueueSnapshot,
  type Receipt,
  type StuckConsumer,
  unpackNumbers,
} from "@respool/core";
import { storedError } from "@respool/grouping";
import { Signals } from "../background/signals.ts";
import { type DeliveryHost, logSent } from "./claimer.ts";
import { LeaseExtensions } from "./lease-extensions.ts";
import { consumerKey, consumerLabel, type Identity, type Presence } from "./presence.ts";

/** A missed hint delays a waiting consumer by no more than this. */
const POLL_MS = 5_000;

type Caller = Pick<Identity, "actor" | "address">;
type Asked = [receipt: string, outcome: Outcome];

function callerKey({ actor, address }: Caller): string {
  return consumerKey({ name: null, actor, address });
}

function receiptOf({ entry }: Delivery): Receipt {
  return { entryId: entry.id, lease: entry.lease };
}

function readReceipt(text: string): Receipt {
  const [entryId = 0, lease = 0] = unpackNumbers(text, 2) ?? [];
  return { entryId, lease };
}

/** Consumers that ask for messages, and settle each with a receipt. */
export class HttpConsumers {
  readonly #host: DeliveryHost;
  readonly #presence: Presence;
  /** By queue id: something happened that may let a message be claimed. */
  readonly #signals: Signals;
  /** By queue id, for the queues in which a receipt has been extended. */
  readonly #extensions = new Map<number, LeaseExtensions>();
  /** Callers share a read that is under way, and so go on in the order in which they came. */
  #queues = new Map<string, Promise<QueueSnapshot>>();

  constructor(host: DeliveryHost, presence: Presence) {
    this.#host = host;
    this.#presence = presence;
    this.#signals = new Signals(host.clock);
  }

  wake(queueId: number): void {
    this.#signals.notify(queueId);
  }

  /** When any setting has changed. */
  forgetQueues(): void {
    this.#queues = new Map();
  }

  endWaits(): void {
    this.#signals.close();
  }

  stuck(now: number): [queueId: number, stuck: Omit<StuckConsumer, "holder">[]][] {
    return [...this.#extensions].map(([queueId, extensions]) => {
      const stuck = extensions.stuck(now);
      if (extensions.isEmpty) this.#extensions.delete(queueId);
      return [queueId, stuck];
    });
  }

  async receive(
    at: At,
    queueName: string,
    request: ReceiveRequest,
    caller: Caller & { gone?: AbortSignal },
  ): Promise<ReceivedMessage[]> {
    const queue = await this.#findQueue(at, queueName);
    const identity = { name: request.consumer ?? null, actor: caller.actor, address: caller.address };
    const leave = this.#presence.register(queue.id, identity);
    const { deliveries, ackTimeoutMs } = await this.#claimWithin(
      queue.id,
      consumerKey(identity),
      request,
      caller.gone,
    ).finally(() => leave());
    if (caller.gone?.aborted && deliveries.length > 0) {
      const released = deliveries.map((one) => ({
        ...receiptOf(one),
        outcome: { kind: "release" } as const,
      }));
      await this.#host.core.delivery.settle(queue.id, released, this.#host.clock.now());
      return [];
    }
    logSent(this.#host, queue, deliveries, consumerLabel(identity));
    return deliveries.map(({ entry, message }) =>
      Object.assign(deliveryView(entry, message), bodyView(message.body), {
        receipt: packNumbers([entry.id, entry.lease]),
        ackTimeoutMs,
      }),
    );
  }

  /** Resolves once it is on disk, with the receipts that settled nothing. */
  async settle(
    at: At,
    queueName: string,
    { ack, extend, fail }: SettleRequest,
    caller: Caller,
  ): Promise<string[]> {
    const { core, clock, meters } = this.#host;
    const queue = await this.#findQueue(at, queueName);
    const now = clock.now();
    const extension = (receipt: string): Outcome =>
      this.#extensions.get(queue.id)?.isOverdue(callerKey(caller), receipt, queue.config, now)
        ? { kind: "release", delayMs: readReceipt(receipt).lease > 1 ? asideMs(queue.config) : 0 }
        : { kind: "extend" };
    const asked: Asked[] = [
      ...ack.map((receipt): Asked => [receipt, { kind: "delivered" }]),
      ...fail.map((one): Asked => [one.receipt, failedOutcome(one)]),
      ...extend.map((receipt): Asked => [receipt, extension(receipt)]),
    ];
    const settlements = asked.map(([receipt, outcome]) => Object.assign(readReceipt(receipt), { outcome }));
    const counted = await core.delivery.settle(queue.id, settlements, now);
    const error = fail.findLast((one, index) => one.error && counted[ack.length + index])?.error;
    if (error) meters.delivery(queue.id).noteError(storedError(error));
    const isStale = asked.map(([, { kind }], index) => !counted[index] || kind === "release");
    if (extend.length > 0 || this.#extensions.has(queue.id))
      this.#recordExtensions(queue, caller, asked, isStale);
    return asked.filter((_, index) => isStale[index]).map(([receipt]) => receipt);
  }

  #recordExtensions({ id, config }: QueueSnapshot, caller: Caller, asked: Asked[], isStale: boolean[]): void {
    const { clock } = this.#host;
    const own = this.#extensions.get(id) ?? new LeaseExtensions();
    this.#extensions.set(id, own);
    const key = callerKey(caller);
    // A settlement carries no consumer's name.
    const [only, another] = this.#presence.list(id).filter(({ identity }) => callerKey(identity) === key);
    const name = consumerLabel(only && !another ? only.identity : { ...caller, name: null });
    for (const [index, [receipt, { kind }]] of asked.entries()) {
      if (isStale[index]) own.ended(key, receipt);
      else if (kind === "extend") own.extended(key, name, receipt, config, clock.now());
      else own.ended(key, receipt, clock.now());
    }
  }

  async #claimWithin(
    queueId: number,
    consumer: string,
    { max, waitMs }: ReceiveRequest,
    gone?: AbortSignal,
  ): Promise<{ deliveries: Delivery[]; ackTimeoutMs: number }> {
    const { core, clock, meters } = this.#host;
    // A timer, as the wall clock may jump.
    const patience = new AbortController();
    const giveUp = (): void => patience.abort();
    const cancelTimer = clock.after(waitMs, giveUp);
    gone?.addEventListener("abort", giveUp);
    try {
      for (;;) {
        const seen = this.#signals.revision(queueId);
        const now = clock.now();
        const claim = { queueId, max, maxBytes: LIMITS.batchBytes, by: { consumer }, now };
        const { deliveries, tryAgainAt, queue } = await meters
          .delivery(queueId)
          .run(() => core.delivery.claim(claim));
        if (queue.deleted) throw noSuchQueue(queue.name);
        if (queue.config.output) throw hasOutput(queue.name);
        const found = { deliveries, ackTimeoutMs: queue.config.ackTimeoutMs };
        if (deliveries.length > 0) return found;
        // The claim spent its step on overdue messages, and good ones may lie behind them.
        if (tryAgainAt === now) continue;
        if (waitMs === 0) return found;
        const pauseMs = Math.min((tryAgainAt ?? Infinity) - clock.now(), POLL_MS);
        await this.#signals.wait(queueId, seen, pauseMs, patience.signal);
        if (patience.signal.aborted || this.#signals.closed) return found;
      }
    } finally {
      cancelTimer();
      gone?.removeEventListener("abort", giveUp);
    }
  }

  /** Spares each receive and settle a read, so that they join the next commit. The claim finds out what is out of date. */
  #findQueue(at: At, name: string): Promise<QueueSnapshot> {
    const queues = this.#queues;
    const key = `${at.workspaceId} ${name}`;
    const known = queues.get(key);
    if (known) return known;
    const found = this.#host.core.queues.find(at, name);
    queues.set(key, found);
    found.catch(() => queues.delete(key));
    return found;
  }
}
