import { MB, Refusal } from "@respool/contracts";
import type { Delivery, QueueRecord, Settlement } from "@respool/core";
import { asideMs, hasOutput, isExclusive, noSuchQueue, type StuckConsumer, standingOf } from "@respool/core";
import { STEP_ROWS } from "@respool/store";
import { Loop } from "../background/loop.ts";
import type { Context } from "../context.ts";
import { Claimer } from "./claimer.ts";
import { noteSent } from "./note-sent.ts";
import type { Reader } from "./reader.ts";
import { settleAndClaim } from "./settle-and-claim.ts";
import { SuspectTakers } from "./suspect-takers.ts";

/** A missed hint delays a delivery by no more than this. Long, as each idle session has a dispatcher. */
const POLL_MS = 30_000;
const BYTES_PER_CLAIM = 4 * MB;

interface Settling {
  settlement: Settlement;
  resolve: (counted: boolean) => void;
}

/** Moves one queue's messages to the consumers that read it on a socket of this process. */
export class Dispatcher {
  readonly #context: Context;
  readonly #loop: Loop;
  readonly #claimer: Claimer;
  readonly #takers: SuspectTakers;
  readonly #onIdle: () => void;
  /** In the order in which they came. */
  #readers: Reader[] = [];
  #nextReader = 0;
  #settling: Settling[] = [];
  #lastSettled = Promise.resolve(false);
  readonly #afterNextStep: (() => void)[] = [];
  #queue: QueueRecord;
  #withdrawnJobId: number | null = null;

  /** `onIdle` is called when the last reader has gone, and all its settlements are on disk. */
  constructor(queue: QueueRecord, context: Context, onIdle: () => void) {
    this.#queue = queue;
    this.#context = context;
    this.#onIdle = onIdle;
    this.#takers = new SuspectTakers(context.clock);
    this.#claimer = new Claimer(context, () => [
      ...this.#readers.flatMap(({ heldIds }) => heldIds),
      ...this.#settling.map(({ settlement }) => settlement.entryId),
    ]);
    this.#loop = new Loop({ queueId: queue.id }, context, () => this.#step());
  }

  get work(): Promise<void> | null {
    return this.#loop.running;
  }

  wake(): void {
    this.#loop.wake();
  }

  join(reader: Reader): void {
    this.#readers.push(reader);
    this.wake();
  }

  async leave(reader: Reader): Promise<void> {
    this.#readers = this.#readers.filter((other) => other !== reader);
    // If this fails, the turn runs out by itself.
    if (isExclusive(this.#queue.config))
      await this.#context.store.delivery.endTurn(this.#queue.id, reader.consumer).catch(() => undefined);
    const settled = this.#lastSettled;
    const stepped = new Promise<void>((resolve) => this.#afterNextStep.push(resolve));
    this.wake();
    // Other readers may keep the loop running for ever.
    await Promise.race([this.#loop.running, Promise.all([settled, stepped])]);
  }

  /** A settlement that the store fails to take is tried again, until it does. */
  settle(settlement: Settlement): Promise<boolean> {
    if ("outcome" in settlement && "error" in settlement.outcome && settlement.outcome.error)
      this.#loop.meter.noteError(settlement.outcome.error);
    if ("loss" in settlement) this.#loop.meter.noteError(settlement.loss.error);
    this.#lastSettled = new Promise((resolve) => {
      this.#settling.push({ settlement, resolve });
      this.wake();
    });
    return this.#lastSettled;
  }

  stuckReaders(now: number): Omit<StuckConsumer, "holder">[] {
    return this.#readers
      .filter((reader) => now - reader.silentSince(now) >= this.#queue.config.ackTimeoutMs)
      .map((reader) => ({ name: reader.label, held: reader.unsettled, since: reader.silentSince(now) }));
  }

  /** Says how many it has disconnected. */
  expelOverdue(now: number): number {
    const { name, config } = this.#queue;
    const { consumerTimeoutMs } = config;
    if (consumerTimeoutMs === 0) return 0;
    const overdue = this.#readers.filter((reader) => now - reader.silentSince(now) >= consumerTimeoutMs);
    for (const reader of overdue) {
      const words = `No message of the queue ${JSON.stringify(name)} was settled within its consumerTimeoutMs of ${consumerTimeoutMs} ms.`;
      this.#loop.meter.noteError(`Disconnected ${reader.label}. ${words}`);
      reader.expel(new Refusal("disconnected", words), asideMs(config));
    }
    return overdue.length;
  }

  /** As the server stops. While the store is away it would try for ever, and so keep the process alive. */
  async stop(): Promise<void> {
    await this.#loop.stop();
    for (const { resolve } of this.#settling.splice(0)) resolve(false);
  }

  async #step(): Promise<number> {
    // Acknowledgements that wait on a socket would miss the next commit, and the consumers fall behind.
    await new Promise(setImmediate);
    const waiting = this.#afterNextStep.splice(0);
    const waitMs = await settleAndClaim(this.#settleAll(), this.#claim(), this.#context.clock).finally(() => {
      for (const resolve of waiting) resolve();
    });
    if (this.#settling.length > 0 || this.#claimer.isInDoubt) return 0;
    if (this.#readers.length === 0) {
      this.#onIdle();
      if (!this.#queue.config.output) this.#context.meters.forgetDelivery(this.#queue.id);
      void this.#loop.stop();
    }
    return Math.min(waitMs, POLL_MS);
  }

  async #settleAll(): Promise<void> {
    const { store, clock } = this.#context;
    const batch = this.#settling.slice(0, STEP_ROWS);
    if (batch.length === 0) return;
    const counted = await store.delivery.settle(
      this.#queue.id,
      batch.map(({ settlement }) => settlement),
      clock.now(),
    );
    this.#settling = this.#settling.slice(batch.length);
    for (const [index, { resolve }] of batch.entries()) resolve(counted[index] ?? false);
  }

  #served(): Reader[] {
    return isExclusive(this.#queue.config) ? this.#readers.slice(0, 1) : this.#readers;
  }

  async #claim(): Promise<number | null> {
    const served = this.#served();
    if (!served[0] && !this.#claimer.isInDoubt) return null;
    // Even with no credit, as the answer tells of a queue that was deleted or a replay that has failed.
    const max = Math.min(
      served.reduce((sum, { credit }) => sum + credit, 0),
      STEP_ROWS,
    );
    const wish = {
      queueId: this.#queue.id,
      max,
      maxBytes: BYTES_PER_CLAIM,
      suspectRoom: this.#takers.room(served),
    };
    const {
      deliveries,
      tryAgainAt,
      suspectWaits = false,
      queue,
    } = await this.#claimer.claim(wish, served[0]?.consumer);
    this.#queue = queue;
    this.#deal(deliveries);
    this.#notifyEnded();
    const roomAt = this.#takers.note(this.#served(), suspectWaits);
    return max === 0 ? roomAt : Math.min(roomAt, tryAgainAt ?? Infinity);
  }

  /** One each in turn, so that a trickle of messages is spread as a backlog is. */
  #deal(deliveries: readonly Delivery[]): void {
    if (!deliveries[0]) return;
    const standing = standingOf(deliveries[0].entry);
    const served = this.#served();
    const primeTaker = standing === "prime" ? this.#takers.forPrime(served) : undefined;
    const readers = standing === "prime" ? served.filter((reader) => reader === primeTaker) : served;
    const creditOf = (reader: Reader): number =>
      standing === "plain" ? this.#takers.plainCredit(reader) : reader.credit;
    const hands = new Map<Reader, Delivery[]>();
    const hasRoom = (reader: Reader | undefined): reader is Reader =>
      !!reader && creditOf(reader) > (hands.get(reader)?.length ?? 0);
    for (const delivery of deliveries) {
      let reader: Reader | undefined;
      for (let tried = 0; tried < readers.length && !hasRoom(reader); tried += 1) {
        this.#nextReader = (this.#nextReader + 1) % readers.length;
        reader = readers[this.#nextReader];
      }
      if (hasRoom(reader))
        hands
          .set(reader, hands.get(reader) ?? [])
          .get(reader)
          ?.push(delivery);
      // Its reader went, or stopped reading, during the claim.
      else
        void this.settle({
          entryId: delivery.entry.id,
          lease: delivery.entry.lease,
          outcome: { kind: "release" },
        });
    }
    for (const [reader, hand] of hands) {
      noteSent(this.#context, this.#queue, hand, reader.label);
      reader.give(hand);
    }
  }

  #notifyEnded(): void {
    const { name, deleted, config, logReplay } = this.#queue;
    if (deleted || config.output) {
      for (const reader of this.#readers) reader.end(deleted ? noSuchQueue(name) : hasOutput(name));
    } else if (logReplay?.state === "failed" && logReplay.jobId !== this.#withdrawnJobId) {
      this.#withdrawnJobId = logReplay.jobId;
      for (const reader of this.#readers) reader.withdraw(logReplay.jobId, logReplay.reason ?? "");
    }
  }
}
