import { MB, Refusal } from "@respool/contracts";
import {
  asideMs,
  type Delivery,
  hasOutput,
  isExclusive,
  noSuchQueue,
  type QueueSnapshot,
  type Settlement,
  type StuckConsumer,
  standingOf,
} from "@respool/core";
import { commitWindow, STEP_ROWS } from "@respool/store";
import { Loop } from "../background/loop.ts";
import { Claimer, type DeliveryHost, logSent, settleAndClaim } from "./claimer.ts";
import type { Reader } from "./reader.ts";
import { SuspectScheduler } from "./suspect-scheduler.ts";

/** A missed hint delays a delivery by no more than this. Long, as each idle session has a dispatcher. */
const POLL_MS = 30_000;
const BYTES_PER_CLAIM = 4 * MB;

interface Settling {
  settlement: Settlement;
  resolve: (counted: boolean) => void;
}

/** Moves one queue's messages to the consumers that read it on a socket of this process. */
export class Dispatcher {
  readonly #host: DeliveryHost;
  readonly #loop: Loop;
  readonly #claimer: Claimer;
  readonly #suspects: SuspectScheduler;
  readonly #onIdle: () => void;
  /** In the order in which they came. */
  #readers: Reader[] = [];
  #nextReader = 0;
  #settling: Settling[] = [];
  #lastSettled = Promise.resolve(false);
  readonly #afterNextStep: (() => void)[] = [];
  #queue: QueueSnapshot;
  #withdrawnJobId: number | null = null;

  /** `onIdle` is called when the last reader has gone, and all its settlements are on disk. */
  constructor(queue: QueueSnapshot, host: DeliveryHost, onIdle: () => void) {
    this.#queue = queue;
    this.#host = host;
    this.#onIdle = onIdle;
    this.#suspects = new SuspectScheduler(host.clock);
    this.#claimer = new Claimer(host, () => [
      ...this.#readers.flatMap(({ heldIds }) => heldIds),
      ...this.#settling.map(({ settlement }) => settlement.entryId),
    ]);
    this.#loop = new Loop({ queueId: queue.id }, host, () => this.#step());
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
      await this.#host.core.delivery.endTurn(this.#queue.id, reader.consumer).catch(() => undefined);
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
  disconnectOverdue(now: number): number {
    const { name, config } = this.#queue;
    const { consumerTimeoutMs } = config;
    if (consumerTimeoutMs === 0) return 0;
    const overdue = this.#readers.filter((reader) => now - reader.silentSince(now) >= consumerTimeoutMs);
    for (const reader of overdue) {
      const words = `No message of the queue ${JSON.stringify(name)} was settled within its consumerTimeoutMs of ${consumerTimeoutMs} ms.`;
      this.#loop.meter.noteError(`Disconnected ${reader.label}. ${words}`);
      reader.disconnect(new Refusal("disconnected", words), asideMs(config));
    }
    return overdue.length;
  }

  /** As the server stops. While the store is away it would try for ever, and so keep the process alive. */
  async stop(): Promise<void> {
    await this.#loop.stop();
    for (const { resolve } of this.#settling.splice(0)) resolve(false);
  }

  async #step(): Promise<number> {
    // Or acknowledgements that wait on a socket would miss the next commit, and the consumers fall behind.
    await commitWindow.handOver();
    const waiting = this.#afterNextStep.splice(0);
    const waitMs = await settleAndClaim(this.#settleAll(), this.#claim(), this.#host.clock).finally(() => {
      for (const resolve of waiting) resolve();
    });
    if (this.#settling.length > 0 || this.#claimer.isInDoubt) return 0;
    if (this.#readers.length === 0) {
      this.#onIdle();
      if (!this.#queue.config.output) this.#host.meters.forgetDelivery(this.#queue.id);
      void this.#loop.stop();
    }
    return Math.min(waitMs, POLL_MS);
  }

  async #settleAll(): Promise<void> {
    const { core, clock } = this.#host;
    const batch = this.#settling.slice(0, STEP_ROWS);
    if (batch.length === 0) return;
    const counted = await core.delivery.settle(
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
    const max = served.reduce((sum, { credit }) => sum + credit, 0);
    const wish = {
      queueId: this.#queue.id,
      max,
      maxBytes: BYTES_PER_CLAIM,
      suspectCredit: this.#suspects.credit(served),
    };
    const {
      deliveries,
      tryAgainAt,
      suspectWaits = false,
      queue,
    } = await this.#claimer.claim(wish, served[0]?.consumer);
    this.#queue = queue;
    this.#distribute(deliveries);
    this.#notifyEnded();
    const creditAt = this.#suspects.afterClaim(this.#served(), suspectWaits);
    return max === 0 ? creditAt : Math.min(creditAt, tryAgainAt ?? Infinity);
  }

  /** One each in turn, so that a trickle of messages is spread as a backlog is. */
  #distribute(deliveries: readonly Delivery[]): void {
    if (!deliveries[0]) return;
    const standing = standingOf(deliveries[0].entry);
    const served = this.#served();
    const primeReader = standing === "prime" ? this.#suspects.forPrime(served) : undefined;
    const readers = standing === "prime" ? served.filter((reader) => reader === primeReader) : served;
    const creditOf = (reader: Reader): number =>
      standing === "plain" ? this.#suspects.plainCredit(reader) : reader.credit;
    const shares = new Map<Reader, Delivery[]>();
    const hasCredit = (reader: Reader | undefined): reader is Reader =>
      !!reader && creditOf(reader) > (shares.get(reader)?.length ?? 0);
    for (const delivery of deliveries) {
      let reader: Reader | undefined;
      for (let tried = 0; tried < readers.length && !hasCredit(reader); tried += 1) {
        this.#nextReader = (this.#nextReader + 1) % readers.length;
        reader = readers[this.#nextReader];
      }
      if (hasCredit(reader))
        shares
          .set(reader, shares.get(reader) ?? [])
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
    for (const [reader, share] of shares) {
      logSent(this.#host, this.#queue, share, reader.label);
      reader.give(share);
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
