import { LIMITS, publicMessageId } from "@respool/contracts";
import {
  type Delivery,
  isReplayed,
  type OutgoingMessage,
  type Output,
  type OutputFactory,
  type OutputPlan,
  outputName,
  replayMarkOf,
  type Settlement,
  type SourceConnector,
  wasUnanswered,
} from "@respool/core";
import { storedError } from "@respool/grouping";
import { Loop } from "../background/loop.ts";
import { Claimer, type DeliveryHost, logSent, settleAndClaim } from "./claimer.ts";

/** A missed hint delays a delivery by no more than this. */
const POLL_MS = 5_000;

export interface OutputConnectors {
  outputs: OutputFactory;
  sources: SourceConnector;
}

export type OutputHost = DeliveryHost & OutputConnectors;

export function openOutput(
  { outputs, sources }: OutputConnectors,
  { settings, inOrder, source }: OutputPlan,
): Output {
  if (settings.type !== "source") return outputs.open(settings, { inOrder });
  if (source) return sources.openOutput(source, settings);
  const error = `There is no source ${JSON.stringify(settings.source)}. Attach it again under that name.`;
  return {
    send: async () => ({ kind: "permanent", reason: "refused", error }),
    close: async () => undefined,
  };
}

/** Counts events in this second and the one before. */
class RecentCount {
  #second = 0;
  #current = 0;
  #previous = 0;

  add(now: number): void {
    this.#turn(now);
    this.#current += 1;
  }

  perSecond(now: number): number {
    this.#turn(now);
    return Math.max(this.#current, this.#previous);
  }

  #turn(now: number): void {
    const second = Math.floor(now / 1_000);
    if (second === this.#second) return;
    this.#previous = second === this.#second + 1 ? this.#current : 0;
    this.#current = 0;
    this.#second = second;
  }
}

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
  readonly #host: OutputHost;
  readonly #output: Output;
  readonly #loop: Loop;
  readonly #claimer: Claimer;
  readonly #unsettledIds = new Set<number>();
  readonly #sends = new Set<Promise<void>>();
  readonly #delivered = new RecentCount();
  #answered: Settlement[] = [];
  #bytesInFlight = 0;
  #draining = false;

  constructor(plan: OutputPlan, host: OutputHost) {
    this.plan = plan;
    this.#host = host;
    this.#output = openOutput(host, plan);
    this.#claimer = new Claimer(host, () => [...this.#unsettledIds]);
    this.#loop = new Loop({ queueId: plan.queueId }, host, () => this.#step());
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
    const cancelTimer = this.#host.clock.after(patienceMs, () => void this.#output.close());
    while (this.work.length > 0) await Promise.all(this.work);
    cancelTimer();
    await this.#loop.stop();
    await this.#output.close();
  }

  async #step(): Promise<number> {
    return Math.min(await settleAndClaim(this.#settle(), this.#claim(), this.#host.clock), POLL_MS);
  }

  async #settle(): Promise<void> {
    const { core, clock } = this.#host;
    const settlements = this.#answered;
    if (settlements.length === 0) return;
    this.#answered = [];
    try {
      await core.delivery.settle(this.plan.queueId, settlements, clock.now());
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
    if (deliveries.length > 0) logSent(this.#host, queue, deliveries, `the output ${outputName(settings)}`);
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
    const now = this.#host.clock.now();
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
