import { LIMITS, Refusal, topic as topicSchema } from "@respool/contracts";
import type { Message, MqttSessionRecord, SessionSubscription } from "@respool/core";
import { OWN_QUEUE, parseInput, queueNeeds, SubscriptionTree, targetOf } from "@respool/core";
import type { ClientConnection } from "../clients/connection.ts";
import type { Context } from "../context.ts";
import type { DirectDelivery } from "../direct/direct-subscriber.ts";
import { addressed, takes } from "./addressing.ts";
import type { Outbound } from "./outbound.ts";
import { type FeedOwner, QueueFeeds } from "./queue-feeds.ts";
import type { SessionLink } from "./session-link.ts";

/** The session's own queue takes one of its connection's places. */
const MOST_SESSION_SUBSCRIPTIONS = LIMITS.subscriptionsPerConnection - 1;

export interface SessionParts {
  context: Context;
  connection: ClientConnection;
  link: SessionLink;
  session: Pick<MqttSessionRecord, "id" | "holder" | "clientId" | "persistent">;
}

/** Decides where a session's messages come from: direct subscriptions, or queues. */
export class Subscriptions implements FeedOwner {
  readonly #parts: SessionParts;
  readonly #outbound: Outbound;
  readonly #feeds: QueueFeeds;
  readonly #byFilter = new Map<string, { subscription: SessionSubscription; end(): void }>();
  /** The filters that feed its own queue. */
  #tree: SubscriptionTree<string> | null = null;
  #hasOwnQueue = false;
  #closed = false;

  constructor(parts: SessionParts, outbound: Outbound) {
    this.#parts = parts;
    this.#outbound = outbound;
    this.#feeds = new QueueFeeds(parts.connection, outbound, this, parts.session.persistent);
  }

  get(filter: string): SessionSubscription | undefined {
    return this.#byFilter.get(filter)?.subscription;
  }

  /** A named queue that has gone meanwhile is left out, or the client could never connect again. */
  async resume(subscriptions: readonly SessionSubscription[], queueKeys: readonly string[]): Promise<void> {
    this.#hasOwnQueue = queueKeys.includes(OWN_QUEUE);
    if (subscriptions.length + queueKeys.length > 0) await this.add(subscriptions, true);
  }

  /** Says for each whether it is new or replaces one (MQTT 5, 3.8.4), or why it is refused. */
  async add(
    subscriptions: readonly SessionSubscription[],
    mustSave = this.#parts.session.persistent,
  ): Promise<("new" | "replaced" | Refusal)[]> {
    const results: ("new" | "replaced" | Refusal)[] = [];
    for (const subscription of subscriptions) {
      const known = this.#byFilter.get(subscription.filter);
      try {
        const end = known?.end ?? (await this.#begin(subscription.filter));
        this.#byFilter.set(subscription.filter, { subscription, end });
        results.push(known ? "replaced" : "new");
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        results.push(error);
      }
    }
    if (!mustSave && !subscriptions.some(({ filter }) => isShared(filter))) return results;
    for (const [key, queue] of await this.#save()) {
      if (key === OWN_QUEUE || this.#byFilter.has(key)) await this.#feeds.start(key, queue);
    }
    return results;
  }

  /** Says for each whether it existed. */
  async remove(filters: readonly string[]): Promise<boolean[]> {
    const existed = filters.map((filter) => {
      this.#byFilter.get(filter)?.end();
      return this.#byFilter.delete(filter);
    });
    if (existed.includes(true) && (this.#parts.session.persistent || filters.some(isShared)))
      await this.#save();
    return existed;
  }

  sendDirect({ message, expiresAt, subscriptions: matched }: DirectDelivery): void {
    const subscriptions = matched.map(({ pattern }) => this.get(pattern)).filter((one) => one !== undefined);
    if (subscriptions.length === 0) return;
    this.#outbound.offer([
      Object.assign(addressed(message, expiresAt, subscriptions), { source: null, settle: null }),
    ]);
  }

  subscriptionsFor(key: string, message: Message): SessionSubscription[] | null {
    const filters = key === OWN_QUEUE ? [...(this.#tree?.match(message.topic).keys() ?? [])] : [key];
    const matched = filters.map((filter) => this.get(filter)).filter((one) => one !== undefined);
    if (key !== OWN_QUEUE || matched.length === 0) return matched;
    const taking = matched.filter((one) => takes(one, message, this.#parts.session.clientId));
    return taking.length > 0 ? taking : null;
  }

  drained(key: string): void {
    if (isShared(key)) this.#save().catch((error) => this.#parts.link.fail(error));
  }

  close(inGoodOrder: boolean): void {
    this.#closed = true;
    if (inGoodOrder) this.#feeds.release();
  }

  /** Returns what ends it. */
  async #begin(filter: string): Promise<() => void> {
    const { connection, session } = this.#parts;
    connection.authorise("messages:consume");
    parseInput(topicSchema, filter, "The topic filter");
    if (this.#byFilter.size >= MOST_SESSION_SUBSCRIPTIONS) {
      const limit = `A session may have ${MOST_SESSION_SUBSCRIPTIONS} subscriptions.`;
      throw new Refusal("too-large", `${limit} Use a wildcard.`);
    }
    const target = targetOf(filter);
    if (target.kind === "queue") await this.#feeds.start(filter, target.name);
    if (target.kind !== "topics") return () => this.#feeds.stop(filter);
    if (session.persistent) {
      this.#tree ??= new SubscriptionTree();
      return this.#tree.insert(filter, filter, "mqtt");
    }
    const direct = connection.subscribe(filter, "mqtt", (message) => {
      const subscription = this.get(filter);
      return subscription !== undefined && takes(subscription, message, session.clientId);
    });
    return () => connection.unsubscribe(direct);
  }

  async #save(): Promise<Map<string, string>> {
    const { context, session } = this.#parts;
    // The session may be another connection's by now.
    if (this.#closed) return new Map();
    // A group that it has left keeps its queue until the messages under way are settled.
    const filters = new Set([...this.#byFilter.keys(), ...this.#feeds.keys.filter(isShared)]);
    const needs = queueNeeds(session, filters, this.#hasOwnQueue);
    this.#hasOwnQueue = needs.some(({ key }) => key === OWN_QUEUE);
    const subscriptions = [...this.#byFilter.values()].map(({ subscription }) => subscription);
    return context.store.sessions.subscribe(session, subscriptions, needs, context.clock.now());
  }
}

function isShared(filter: string): boolean {
  return targetOf(filter).kind === "share";
}
