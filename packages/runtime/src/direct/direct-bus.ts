import type { SubscriptionSyntax } from "@respool/contracts";
import {
  type Confirm,
  type Core,
  type Message,
  type Publication,
  type Published,
  type Spilled,
  type Stamp,
  SubscriptionTree,
  topicOf,
} from "@respool/core";
import type { Clock } from "../clock.ts";
import type { Logger } from "../logs/log-writer.ts";
import type { DirectRelay } from "./direct-relay.ts";
import type { Candidate, DirectSubscriber, DirectSubscription } from "./direct-subscriber.ts";

/** The direct subscribers that a message matched. */
export type Reached = Published["subscribers"];

type Matched = Map<DirectSubscriber, DirectSubscription[]>;

interface DirectHost {
  core: Core;
  clock: Clock;
  logger: Logger;
  directRelay: DirectRelay;
}

interface FanOut {
  publication: Publication;
  confirm: Stamp;
  /** The id of the subscriber that deliver-to-one has chosen. */
  one: string | null;
  spilled: Spilled[];
}

/** Among those whose override is off: the best priority, and of equals the one that has waited longest. */
function chooseOne(subscribers: readonly Candidate[]): Candidate | undefined {
  return subscribers
    .filter(({ takesTurns }) => takesTurns)
    .sort((a, b) => a.priority - b.priority || a.lastTurn - b.lastTurn)[0];
}

function asMessage(publication: Publication, { id, publishedAt }: Stamp): Message {
  const { body, contentType, headers, properties } = publication;
  return {
    id,
    publishedAt,
    topic: topicOf(publication),
    sentToQueueId: null,
    contentType,
    headers,
    properties,
    size: body.length,
    body,
  };
}

/** `offer` says whether the subscriber could take it. */
function offerTo(
  { id, label, takesTurns }: Candidate,
  { one, spilled, publication, confirm }: FanOut,
  offer: () => boolean,
): Reached[number] {
  if (one !== null && id !== one && takesTurns) return { client: label, fate: "pass-by" };
  if (offer()) return { client: label, fate: "send" };
  spilled.push({ publication, confirm, subscriber: label });
  return { client: label, fate: "overflow" };
}

/** Hands each message of a workspace to the direct subscribers that are connected now. */
export class DirectBus {
  readonly #host: DirectHost;
  readonly #workspaceId: number;
  readonly #tree = new SubscriptionTree<DirectSubscription>();
  #turns = 0;

  constructor(host: DirectHost, workspaceId: number) {
    this.#host = host;
    this.#workspaceId = workspaceId;
    host.directRelay.receiveFor(workspaceId, (publication, confirm, one) => {
      const message = asMessage(publication, confirm);
      const spilled: Spilled[] = [];
      this.#deliverLocally(message, this.#match(message), { publication, confirm, one, spilled });
      this.#keep(spilled);
    });
  }

  /** The function returned ends the subscription. */
  subscribe(subscription: DirectSubscription, syntax: SubscriptionSyntax): () => void {
    const { directRelay } = this.#host;
    const remove = this.#tree.insert(subscription, subscription.pattern, syntax);
    const withdraw = directRelay.share(this.#workspaceId, subscription, syntax);
    return () => {
      remove();
      withdraw();
    };
  }

  /** For publishes that have committed. Says whom each one reached, by its index. */
  fanOut(publications: readonly Publication[], confirms: readonly Confirm[]): (Reached | undefined)[] {
    const { directRelay } = this.#host;
    if (this.#tree.isEmpty && !directRelay.hasSubscribers(this.#workspaceId)) return [];
    const spilled: Spilled[] = [];
    const reached = publications.map((publication, index) => {
      const confirm = confirms[index];
      return confirm && !confirm.repeated && "topic" in publication.to
        ? this.#fanOutOne(publication, confirm, spilled)
        : undefined;
    });
    this.#keep(spilled);
    return reached;
  }

  #fanOutOne(publication: Publication, confirm: Stamp, spilled: Spilled[]): Reached {
    const { directRelay } = this.#host;
    const message = asMessage(publication, confirm);
    const local = this.#match(message);
    const remote = directRelay.match(this.#workspaceId, message.topic);
    const chosen = publication.deliverToOne ? chooseOne([...local.keys(), ...remote]) : undefined;
    if (chosen) chosen.lastTurn = ++this.#turns;
    const fanOut = { publication, confirm, one: chosen?.id ?? null, spilled };
    const reached = this.#deliverLocally(message, local, fanOut);
    const sentTo: Record<string, boolean> = {};
    for (const subscriber of remote) {
      const { node } = subscriber;
      const sendOnce = (): boolean => {
        sentTo[node] ??= directRelay.send(node, this.#workspaceId, publication, confirm, fanOut.one);
        return sentTo[node];
      };
      reached.push(offerTo(subscriber, fanOut, sendOnce));
    }
    return reached;
  }

  #match(message: Message): Matched {
    const matched: Matched = new Map();
    for (const subscription of this.#tree.match(message.topic).keys()) {
      const { subscriber, accepts } = subscription;
      if (accepts?.(message) !== false)
        matched.set(subscriber, [...(matched.get(subscriber) ?? []), subscription]);
    }
    return matched;
  }

  #deliverLocally(message: Message, matched: Matched, fanOut: FanOut): Reached {
    const { lifetimeMs, publishedAt } = fanOut.confirm;
    const expiresAt = lifetimeMs === null ? null : publishedAt + lifetimeMs;
    return [...matched].map(([subscriber, subscriptions]) => {
      if (subscriber.id === fanOut.one) subscriber.counts.deliveredToOne += 1;
      return offerTo(subscriber, fanOut, () => subscriber.offer({ message, expiresAt, subscriptions }));
    });
  }

  #keep(spilled: readonly Spilled[]): void {
    const { core, clock, logger } = this.#host;
    if (spilled.length === 0) return;
    core.overflow.keep({ workspaceId: this.#workspaceId, now: clock.now() }, spilled).catch((error) => {
      logger.error({ err: error }, "Messages for a slow subscriber could not be put into Overflow");
    });
  }
}
