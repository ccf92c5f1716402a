import { isDeepStrictEqual } from "node:util";
import type { LeftMessages } from "@respool/contracts";
import type { Consumer } from "../broker.ts";
import type { NamedHeaders } from "../last-words.ts";
import { FREE_OF, flawOf, NOT_REMOVED } from "./collisions.ts";
import { readDeadLetter } from "./dead-letter.ts";
import { LeftBehind } from "./left-behind.ts";
import { MOST_BROWSED, type QueueSession, type Seen } from "./queue-session.ts";

// These are in real time, whatever the injected clock says, as they pace a conversation with the broker.
const IDLE_MS = 200;
const LONGEST_IDLE_MS = 3_000;
const SURVEY_MS = 2_000;
const PATIENCE_MS = 300;
const BYTES_PER_MS = 5_000;
const REMOVAL_TRIES = 3;

const IS_FREE = [...FREE_OF.values()].join(" AND ");

/**
 * ActiveMQ counts a delivery for each message that a STOMP subscription held when it ended, and a subscription cannot
 * be paused. So the queue is browsed, and a message is consumed, by its id, only once it has been acknowledged here.
 */
export class BrowsingDrain {
  readonly #session: QueueSession;
  readonly #named: NamedHeaders;
  readonly #consumer: Consumer;
  readonly #left = new LeftBehind();
  /** Stored and still in ActiveMQ, with how often their removal was tried. */
  readonly #tries = new Map<string, number>();
  readonly #running: Promise<void>;
  #acknowledged: Seen[] = [];
  #offered = 0;
  #told: LeftMessages | null | undefined;
  #surveyAt = 0;
  #isLeaving = false;
  #wake = (): void => {};

  constructor(session: QueueSession, named: NamedHeaders, consumer: Consumer) {
    this.#session = session;
    this.#named = named;
    this.#consumer = consumer;
    this.#running = this.#run().catch(consumer.lost);
  }

  async leave(): Promise<void> {
    this.#isLeaving = true;
    this.#wake();
    await this.#running;
    await this.#session.leave();
  }

  async #run(): Promise<void> {
    while (this.#acknowledged.length > 0 || !this.#isLeaving) {
      if (this.#acknowledged.length > 0) await this.#remove(this.#acknowledged.splice(0));
      else if (this.#offered > 0) await this.#pause(LONGEST_IDLE_MS);
      else await this.#look();
    }
  }

  #pause(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, this.#isLeaving ? 0 : ms);
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  async #look(): Promise<void> {
    if (performance.now() >= this.#surveyAt) await this.#survey();
    const startedAt = performance.now();
    const found = await this.#session.browse(`${IS_FREE} AND ${this.#left.passedOver}`);
    const fresh = found.filter((message) => !this.#left.has(message));
    for (const message of fresh) this.#sort(message);
    this.#tell();
    if (fresh.length > 0) return;
    if (found.length === MOST_BROWSED)
      throw new Error(
        "The messages that Respool leaves in the queue hide those behind them. Move them elsewhere",
      );
    await this.#pause(Math.min(IDLE_MS + 2 * (performance.now() - startedAt), LONGEST_IDLE_MS));
  }

  #sort(message: Seen): void {
    const tries = this.#tries.get(message.identity) ?? 0;
    const flaw = tries >= REMOVAL_TRIES ? NOT_REMOVED : flawOf(message.frame);
    if (flaw) this.#left.add(message, flaw);
    else if (tries > 0) this.#acknowledged.push(message);
    else this.#offer(message);
  }

  #offer(message: Seen): void {
    this.#offered += 1;
    const acknowledge = (): void => {
      this.#offered -= 1;
      this.#acknowledged.push(message);
      this.#wake();
    };
    this.#consumer.letter({ ...readDeadLetter(message.frame, this.#named), acknowledge });
  }

  async #remove(messages: Seen[]): Promise<void> {
    const tries = Math.max(...messages.map(({ identity }) => this.#tries.get(identity) ?? 0));
    const largest = Math.max(...messages.map(({ frame }) => frame.body.length));
    const patienceMs = (PATIENCE_MS + largest / BYTES_PER_MS) * 3 ** tries;
    const removed = await this.#session.remove(messages, patienceMs);
    for (const { identity } of messages) {
      if (removed.has(identity)) this.#tries.delete(identity);
      else this.#tries.set(identity, (this.#tries.get(identity) ?? 0) + 1);
    }
  }

  /** Counts those that the browse for letters never shows, and forgets those that have gone. */
  async #survey(): Promise<void> {
    const startedAt = performance.now();
    const colliding = await this.#session.browse(`NOT (${IS_FREE})`);
    for (const [reason, isFree] of FREE_OF) {
      if (colliding.every((message) => this.#left.has(message))) break;
      for (const message of await this.#session.browse(`NOT (${isFree})`)) this.#left.add(message, reason);
    }
    if (this.#left.summary || this.#tries.size > 0) {
      const others = await this.#session.browse(IS_FREE);
      this.#left.keepOnly([...colliding, ...others]);
      const present = new Set(others.map(({ identity }) => identity));
      for (const identity of this.#tries.keys()) if (!present.has(identity)) this.#tries.delete(identity);
    }
    this.#surveyAt = performance.now() + Math.max(SURVEY_MS, 20 * (performance.now() - startedAt));
  }

  #tell(): void {
    const { summary } = this.#left;
    if (!isDeepStrictEqual(summary, this.#told)) this.#consumer.left(summary);
    this.#told = summary;
  }
}
