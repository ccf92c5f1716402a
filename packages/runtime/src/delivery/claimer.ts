import {
  type Claim,
  type Claimed,
  type Core,
  type Delivery,
  eventIn,
  type QueueSnapshot,
} from "@respool/core";
import type { LoopHost } from "../background/loop.ts";
import type { Clock } from "../clock.ts";
import type { Recorder } from "../logs/recorder.ts";
import type { Nodes } from "../nodes/nodes.ts";

/** What a delivery task needs: a dispatcher, or the task of an output. */
export interface DeliveryHost extends LoopHost {
  core: Core;
  nodes: Nodes;
  recorder: Recorder;
}

/** Claims for a delivery task of this node. What a claim may have taken without the task getting it goes back with the next. */
export class Claimer {
  readonly #host: DeliveryHost;
  readonly #knownIds: () => number[];
  #isInDoubt = false;

  /** `knownIds` gives the entries that the task has and has not settled on disk. */
  constructor(host: DeliveryHost, knownIds: () => number[]) {
    this.#host = host;
    this.#knownIds = knownIds;
  }

  get isInDoubt(): boolean {
    return this.#isInDoubt;
  }

  async claim(
    wish: Pick<Claim, "queueId" | "max" | "maxBytes" | "suspectCredit">,
    consumer?: string,
  ): Promise<Claimed> {
    const { core, clock, nodes } = this.#host;
    const now = clock.now();
    const knownIds = this.#isInDoubt ? this.#knownIds() : undefined;
    const by = consumer === undefined ? { holder: nodes.id } : { holder: nodes.id, consumer };
    this.#isInDoubt = true;
    const claimed = await core.delivery.claim({ ...wish, by, knownIds, now });
    // A node that was frozen may have lost what it was given. One that only waited for its turn has not.
    if (nodes.mayBeGivenUp(by.holder, now)) return { ...claimed, deliveries: [], tryAgainAt: now };
    this.#isInDoubt = false;
    return claimed;
  }
}

/**
 * A delivery task's step. Started together, the two share one commit. `claimed` gives the time at which
 * to claim again, and this the wait until then.
 */
export async function settleAndClaim(
  settled: Promise<void>,
  claimed: Promise<number | null>,
  clock: Clock,
): Promise<number> {
  // Neither may still be under way when the next step begins.
  await Promise.allSettled([settled, claimed]);
  await settled;
  return ((await claimed) ?? Infinity) - clock.now();
}

/** For the logs, and the queue's delivery task. */
export function logSent(
  { recorder, meters, clock }: DeliveryHost,
  queue: QueueSnapshot,
  deliveries: readonly Delivery[],
  to: string,
): void {
  const now = clock.now();
  meters.delivery(queue.id).done += deliveries.length;
  // Most are first attempts, whose lines then share their text.
  const first = { event: "sent", attempt: 1, to } as const;
  recorder.add(
    deliveries.map(({ entry }) =>
      eventIn(
        queue,
        entry,
        entry.attempts === 0 ? first : { event: "sent", attempt: entry.attempts + 1, to },
        now,
      ),
    ),
  );
}
