import { LIMITS, publicMessageId } from "@respool/contracts";
import type { Delivery, Settlement } from "@respool/core";
import {
  isReplayed,
  type OutgoingMessage,
  type Output,
  outputName,
  replayMarkOf,
  wasUnanswered,
} from "@respool/core";
import { storedError } from "@respool/grouping";
import { Loop } from "../background/loop.ts";
import type { Context } from "../context.ts";
import { Claimer } from "./claimer.ts";
import { noteSent } from "./note-sent.ts";
import { type OutputPlan, openOutput } from "./output-plan.ts";
import { RecentCount } from "./recent-count.ts";
import { settleAndClaim } from "./settle-and-claim.ts";

/** A missed hint delays a delivery by no more than this. */
const POLL_MS = 5_000;

function outgoing({ entry, message }: Delivery, { source }: OutputPlan): OutgoingMessage {
  const id = publicMessageId(message);
  return {
    id,
    topic: message.topic,
    contentType: message.contentType,
    headers: message.headers,
    traceparent: message.properties.traceparent ?? null,
    body: message.body,
    publishedAt: message.publishedAt,
    attempt: entry.attempts + 1,
    replayed: isReplayed(entry),
    idempotencyKey: `${id}-${entry.queueId.toString(36)}-${entry.generation.toString(36)}`,
    wasUnanswered: wasUnanswered(entry),
    toSource: source
      ? { envelope: message.properties.deadLetter ?? null, replayMark: replayMarkOf(entry, message.body) }
      : undefined,
  };
}

/** Moves one queue's messages to its output. */
export class OutputTask {
  readonly plan: OutputPlan;
  readonly #context: Context;

  readonly #output: Output;
  readonly #loop: Loop;
  readonly #claimer: Claimer;
  readonly #unsettledIds = new Set<number>();
  readonly #sends = new Set<Promise<void>>();
  readonly #delivered = new RecentCount();
  #answered: Settlement[] = [];
  #bytesInFlight = 0;
  #draining = false;

  constructor(plan: OutputPlan, context: Context) {
    this.plan = plan;
    this.#context = context;

    this.#output = openOutput(context, plan);
    this.#claimer = new Claimer(context, () => [...this.#unsettledIds]);
    this.#loop = new Loop({ queueId: plan.queueId }, context, () => this.#step());
    this.wake();
  }

  /** The claims, sends and settlements under way. */
  get work(): Promise<void>[] {
    return this.#loop.running ? [this.#loop.running, ...this.#sends] : [...this.#sends];
  }

  wake(): void {
    this.#loop.wake();
  }

  /** Claims no more, and settles the sends under way. Those that outlast `patienceMs` are put back. */
  async stop(patienceMs: number): Promise<void> {
    this.#draining = true;
    const cancelTimer = this.#context.clock.after(patienceMs, () => void this.#output.close());
    while (this.work.length > 0) await Promise.all(this.work);
    cancelTimer();
    await this.#loop.stop();
    await this.#output.close();
  }

  async #step(): Promise<number> {
    return Math.min(await settleAndClaim(this.#settle(), this.#claim(), this.#context.clock), POLL_MS);
  }

  async #settle(): Promise<void> {
    const { store, clock } = this.#context;
    const settlements = this.#answered;
    if (settlements.length === 0) return;
    this.#answered = [];
    try {
      await store.delivery.settle(this.plan.queueId, settlements, clock.now());
      for (const { entryId } of settlements) this.#unsettledIds.delete(entryId);
    } catch (error) {
      this.#answered = settlements.concat(this.#answered);
      throw error;
    }
  }

  async #claim(): Promise<number | null> {
    const { queueId, settings } = this.plan;
    const max = settings.concurrency - this.#sends.size;
    const maxBytes = LIMITS.batchBytes - this.#bytesInFlight;
    if (this.#draining || max <= 0 || maxBytes <= 0) return null;

    const { deliveries, tryAgainAt, queue } = await this.#claimer.claim({ queueId, max, maxBytes });
    if (deliveries.length > 0)
      noteSent(this.#context, queue, deliveries, `the output ${outputName(settings)}`);
    for (const delivery of deliveries) {
      const send = this.#send(delivery).finally(() => {
        this.#sends.delete(send);
        this.wake();
      });
      this.#sends.add(send);
    }
    return tryAgainAt;
  }

  async #send(delivery: Delivery): Promise<void> {
    const { id: entryId, lease, size } = delivery.entry;
    this.#bytesInFlight += size;
    this.#unsettledIds.add(entryId);
    const answer = await this.#output.send(outgoing(delivery, this.plan));
    this.#bytesInFlight -= size;
    const now = this.#context.clock.now();
    if (answer.kind === "delivered") {
      this.#delivered.add(now);
      this.#answered.push({ entryId, lease, answer });
    } else if (answer.kind === "unreachable" && this.#draining) {
      // Our own closing says nothing about the destination.
      this.#answered.push({ entryId, lease, outcome: { kind: "release" } });
    } else {
      const error = storedError(answer.error) ?? "";
      this.#loop.meter.noteError(error);
      const recentPerSecond = this.#delivered.perSecond(now);
      this.#answered.push({ entryId, lease, answer: { ...answer, error }, recentPerSecond });
    }
  }
}
