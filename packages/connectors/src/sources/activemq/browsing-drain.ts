import { isDeepStrictEqual } from "node:util";
import type { LeftMessages } from "@respool/contracts";
import type { Consumer } from "../broker.ts";
import type { NamedHeaders } from "../failure-details.ts";
import { FREE_OF, NOT_REMOVED, validateFrame } from "./collisions.ts";
import { readDeadLetter } from "./dead-letter.ts";
import { type BrowsedMessage, idLists, MOST_BROWSED, type QueueSession } from "./queue-session.ts";

// These are in real time, whatever the injected clock says, as they pace a conversation with the broker.
const IDLE_MS = 200;
const LONGEST_IDLE_MS = 3_000;
const SURVEY_MS = 2_000;
const WAIT_MS = 300;
const BYTES_PER_MS = 5_000;
const REMOVAL_TRIES = 3;

const IS_FREE = [...FREE_OF.values()].join(" AND ");

const REASONS_SHOWN = 20;

/** The messages that stay in the dead-letter queue, each with its reason. */
class LeftBehind {
  readonly #byIdentity = new Map<string, { id: string; reason: string }>();

  add({ id, identity }: BrowsedMessage, reason: string): void {
    this.#byIdentity.set(identity, { id, reason });
  }

  has({ identity }: BrowsedMessage): boolean {
    return this.#byIdentity.has(identity);
  }

  /** Forgets those that somebody has moved away. */
  keepOnly(present: readonly BrowsedMessage[]): void {
    const identities = new Set(present.map(({ identity }) => identity));
    for (const identity of this.#byIdentity.keys())
      if (!identities.has(identity)) this.#byIdentity.delete(identity);
  }

  /** A selector that spares fetching them again, as far as their ids fit. */
  get excludingSelector(): string {
    const ids = [...this.#byIdentity.values()].map(({ id }) => id).filter((id) => id.length < 500);
    const [first] = idLists(ids);
    return first ? `JMSMessageID NOT IN (${first.text})` : "TRUE";
  }

  get summary(): LeftMessages | null {
    const counts = new Map<string, number>();
    for (const { reason } of this.#byIdentity.values()) counts.set(reason, (counts.get(reason) ?? 0) + 1);
    if (counts.size === 0) return null;
    const reasons = [...counts]
      .sort(([one, some], [other, more]) => more - some || one.localeCompare(other))
      .slice(0, REASONS_SHOWN)
      .map(([reason, count]) => ({ count, reason }));
    return { count: this.#byIdentity.size, reasons };
  }
}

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
  #acknowledged: BrowsedMessage[] = [];
  #offered = 0;
  #reported: LeftMessages | null | undefined;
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
      else await this.#poll();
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

  async #poll(): Promise<void> {
    if (performance.now() >= this.#surveyAt) await this.#survey();
    const startedAt = performance.now();
    const found = await this.#session.browse(`${IS_FREE} AND ${this.#left.excludingSelector}`);
    const fresh = found.filter((message) => !this.#left.has(message));
    for (const message of fresh) this.#classify(message);
    this.#reportLeft();
    if (fresh.length > 0) return;
    if (found.length === MOST_BROWSED)
      throw new Error(
        "The messages that Respool leaves in the queue hide those behind them. Move them elsewhere",
      );
    await this.#pause(Math.min(IDLE_MS + 2 * (performance.now() - startedAt), LONGEST_IDLE_MS));
  }

  #classify(message: BrowsedMessage): void {
    const tries = this.#tries.get(message.identity) ?? 0;
    const fault = tries >= REMOVAL_TRIES ? NOT_REMOVED : validateFrame(message.frame);
    if (fault) this.#left.add(message, fault);
    else if (tries > 0) this.#acknowledged.push(message);
    else this.#offer(message);
  }

  #offer(message: BrowsedMessage): void {
    this.#offered += 1;
    const acknowledge = (): void => {
      this.#offered -= 1;
      this.#acknowledged.push(message);
      this.#wake();
    };
    this.#consumer.letter({ ...readDeadLetter(message.frame, this.#named), acknowledge });
  }

  async #remove(messages: BrowsedMessage[]): Promise<void> {
    const tries = Math.max(...messages.map(({ identity }) => this.#tries.get(identity) ?? 0));
    const largest = Math.max(...messages.map(({ frame }) => frame.body.length));
    const waitMs = (WAIT_MS + largest / BYTES_PER_MS) * 3 ** tries;
    const removed = await this.#session.remove(messages, waitMs);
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

  #reportLeft(): void {
    const { summary } = this.#left;
    if (!isDeepStrictEqual(summary, this.#reported)) this.#consumer.left(summary);
    this.#reported = summary;
  }
}
