import type { Refusal } from "@respool/contracts";
import {
  type Consumer,
  LIMITS,
  type Page,
  type PageQuery,
  type ReceivedMessage,
  type ReceiveRequest,
  type SettleRequest,
} from "@respool/contracts";
import type { Delivery, Outcome, QueueRecord, Receipt } from "@respool/core";
import {
  asideMs,
  bodyView,
  deliveryView,
  hasOutput,
  isExclusive,
  isoTime,
  noSuchQueue,
  packNumbers,
  readCursor,
  toPage,
  unpackNumbers,
} from "@respool/core";
import { storedError } from "@respool/grouping";
import { findQueue } from "../queues/old-find-queue.ts";
import type { WorkspaceContext } from "../workspaces/workspace.ts";
import { Dispatcher } from "./dispatcher.ts";
import { Extenders } from "./extenders.ts";
import type { Hand } from "./hand.ts";
import { noteSent } from "./note-sent.ts";
import { consumerKey, consumerLabel, type Identity, type Presence } from "./presence.ts";
import { Reader, type ReaderOptions } from "./reader.ts";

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

export function failedOutcome({
  error,
  errorClass,
}: Omit<SettleRequest["fail"][number], "receipt">): Outcome {
  return errorClass === "permanent"
    ? { kind: "permanent", reason: "refused", error: storedError(error) }
    : { kind: "transient", error: storedError(error), retryAfterMs: null };
}

/** Those who read queues: by asking and settling with a receipt, or on a socket. */
export class Consumers {
  readonly #context: WorkspaceContext;
  readonly #presence: Presence;

  constructor(context: WorkspaceContext) {
    this.#context = context;
    this.#presence = context.presence;
  }

  count(queueId: number): number {
    return this.#presence.count(queueId);
  }

  async list(queueName: string, { cursor, limit }: PageQuery): Promise<Page<Consumer>> {
    const queue = await findQueue(this.#context, queueName);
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

  async receive(
    queueName: string,
    request: ReceiveRequest,
    caller: Caller & { gone?: AbortSignal },
  ): Promise<ReceivedMessage[]> {
    const queue = await this.#context.knownQueues.find(this.#context, queueName);
    const identity = { name: request.consumer ?? null, actor: caller.actor, address: caller.address };
    const leave = this.#presence.arrive(queue.id, identity);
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
      await this.#context.store.delivery.settle(queue.id, released, this.#context.clock.now());
      return [];
    }
    noteSent(this.#context, queue, deliveries, consumerLabel(identity));
    return deliveries.map(({ entry, message }) =>
      Object.assign(deliveryView(entry, message), bodyView(message.body), {
        receipt: packNumbers([entry.id, entry.lease]),
        ackTimeoutMs,
      }),
    );
  }

  /** A consumer on a socket, to which messages are pushed. */
  async attach(
    queueName: string,
    identity: Identity,
    options: ReaderOptions & { hand: Hand; end(why: Refusal): void; onClose(): void },
  ): Promise<Reader> {
    const { dispatchers } = this.#context;
    const queue = await findQueue(this.#context, queueName);
    if (queue.config.output) throw hasOutput(queueName);
    const dispatcher =
      dispatchers.get(queue.id) ?? new Dispatcher(queue, this.#context, () => dispatchers.delete(queue.id));
    dispatchers.set(queue.id, dispatcher);
    const leave = this.#presence.arrive(queue.id, identity);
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

  /** Resolves once it is on disk, with the receipts that settled nothing. */
  async settle(queueName: string, { ack, extend, fail }: SettleRequest, caller: Caller): Promise<string[]> {
    const { store, clock, meters, extenders } = this.#context;
    const queue = await this.#context.knownQueues.find(this.#context, queueName);
    const now = clock.now();
    const extension = (receipt: string): Outcome =>
      extenders.get(queue.id)?.isOverdue(callerKey(caller), receipt, queue.config, now)
        ? { kind: "release", delayMs: readReceipt(receipt).lease > 1 ? asideMs(queue.config) : 0 }
        : { kind: "extend" };
    const asked: Asked[] = [
      ...ack.map((receipt): Asked => [receipt, { kind: "delivered" }]),
      ...fail.map((one): Asked => [one.receipt, failedOutcome(one)]),
      ...extend.map((receipt): Asked => [receipt, extension(receipt)]),
    ];
    const settlements = asked.map(([receipt, outcome]) => Object.assign(readReceipt(receipt), { outcome }));
    const counted = await store.delivery.settle(queue.id, settlements, now);
    const error = fail.findLast((one, index) => one.error && counted[ack.length + index])?.error;
    if (error) meters.delivery(queue.id).noteError(storedError(error));
    const isStale = asked.map(([, { kind }], index) => !counted[index] || kind === "release");
    if (extend.length > 0 || extenders.has(queue.id)) this.#noteExtensions(queue, caller, asked, isStale);
    return asked.filter((_, index) => isStale[index]).map(([receipt]) => receipt);
  }

  #noteExtensions({ id, config }: QueueRecord, caller: Caller, asked: Asked[], isStale: boolean[]): void {
    const { clock, extenders } = this.#context;
    const own = extenders.get(id) ?? new Extenders();
    extenders.set(id, own);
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
    const { store, clock, queueSignals, meters } = this.#context;
    // A timer, as the wall clock may jump.
    const patience = new AbortController();
    const giveUp = (): void => patience.abort();
    const cancelTimer = clock.after(waitMs, giveUp);
    gone?.addEventListener("abort", giveUp);
    try {
      for (;;) {
        const seen = queueSignals.revision(queueId);
        const now = clock.now();
        const claim = { queueId, max, maxBytes: LIMITS.batchBytes, by: { consumer }, now };
        const { deliveries, tryAgainAt, queue } = await meters
          .delivery(queueId)
          .run(() => store.delivery.claim(claim));
        if (queue.deleted) throw noSuchQueue(queue.name);
        if (queue.config.output) throw hasOutput(queue.name);
        const found = { deliveries, ackTimeoutMs: queue.config.ackTimeoutMs };
        if (deliveries.length > 0) return found;
        // The claim spent its step on overdue messages, and good ones may lie behind them.
        if (tryAgainAt === now) continue;
        if (waitMs === 0) return found;
        const pauseMs = Math.min((tryAgainAt ?? Infinity) - clock.now(), POLL_MS);
        await queueSignals.wait(queueId, seen, pauseMs, patience.signal);
        if (patience.signal.aborted || queueSignals.closed) return found;
      }
    } finally {
      cancelTimer();
      gone?.removeEventListener("abort", giveUp);
    }
  }
}
