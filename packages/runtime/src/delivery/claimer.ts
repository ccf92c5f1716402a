import type { Claim, Claimed } from "@respool/core";
import type { Context } from "../context.ts";

/** Claims for a delivery task of this node. What a claim may have taken without the task getting it goes back with the next. */
export class Claimer {
  readonly #context: Context;
  readonly #knownIds: () => number[];
  #isInDoubt = false;

  /** `knownIds` gives the entries that the task has and has not settled on disk. */
  constructor(context: Context, knownIds: () => number[]) {
    this.#context = context;
    this.#knownIds = knownIds;
  }

  get isInDoubt(): boolean {
    return this.#isInDoubt;
  }

  async claim(
    wish: Pick<Claim, "queueId" | "max" | "maxBytes" | "suspectRoom">,
    consumer?: string,
  ): Promise<Claimed> {
    const { store, clock, nodes } = this.#context;
    const now = clock.now();
    const knownIds = this.#isInDoubt ? this.#knownIds() : undefined;
    const by = consumer === undefined ? { holder: nodes.id } : { holder: nodes.id, consumer };
    this.#isInDoubt = true;
    const claimed = await store.delivery.claim({ ...wish, by, knownIds, now });
    // A node that was frozen may have lost what it was given. One that only waited for its turn has not.
    if (nodes.mayBeGivenUp(by.holder, now)) return { ...claimed, deliveries: [], tryAgainAt: now };
    this.#isInDoubt = false;
    return claimed;
  }
}
