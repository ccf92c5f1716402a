import type { SubscriptionSyntax } from "@respool/contracts";
import type { Confirm, Published, Spilled, Stamp } from "@respool/core";
import { type Message, type Publication, SubscriptionTree, topicOf } from "@respool/core";
import type { WorkspaceContext } from "../workspaces/workspace.ts";
import type { Candidate, DirectSubscriber, DirectSubscription } from "./direct-subscriber.ts";

/** The direct subscribers that a message matched. */
export type Reached = Published["subscribers"];

type Matched = Map<DirectSubscriber, DirectSubscription[]>;

interface Spreading {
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
function hand(
  { id, label, takesTurns }: Candidate,
  { one, spilled, publication, confirm }: Spreading,
  offer: () => boolean,
): Reached[number] {
  if (one !== null && id !== one && takesTurns) return { client: label, fate: "pass-by" };
  if (offer()) return { client: label, fate: "send" };
  spilled.push({ publication, confirm, subscriber: label });
  return { client: label, fate: "overflow" };
}

/** Hands each message of a workspace to the direct subscribers that are connected now. */
export class DirectBus {
  readonly #context: WorkspaceContext;
  readonly #tree = new SubscriptionTree<DirectSubscription>();
  #turns = 0;

  constructor(context: WorkspaceContext) {
    this.#context = context;
    context.directRelay.receiveFor(context.workspaceId, (publication, confirm, one) => {
      const message = asMessage(publication, confirm);
      const spilled: Spilled[] = [];
      this.#handOutHere(message, this.#match(message), { publication, confirm, one, spilled });
      this.#keep(spilled);
    });
  }

  /** The function returned ends the subscription. */
  subscribe(subscription: DirectSubscription, syntax: SubscriptionSyntax): () => void {
    const { directRelay, workspaceId } = this.#context;
    const remove = this.#tree.insert(subscription, subscription.pattern, syntax);
    const withdraw = directRelay.share(workspaceId, subscription, syntax);
    return () => {
      remove();
      withdraw();
    };
  }

  /** For publishes that have committed. Says whom each one reached, by its index. */
  spread(publications: readonly Publication[], confirms: readonly Confirm[]): (Reached | undefined)[] {
    const { directRelay, workspaceId } = this.#context;
    if (this.#tree.isEmpty && !directRelay.hasSubscribers(workspaceId)) return [];
    const spilled: Spilled[] = [];
    const reached = publications.map((publication, index) => {
      const confirm = confirms[index];
      return confirm && !confirm.repeated && "topic" in publication.to
        ? this.#spreadOne(publication, confirm, spilled)
        : undefined;
    });
    this.#keep(spilled);
    return reached;
  }

  #spreadOne(publication: Publication, confirm: Stamp, spilled: Spilled[]): Reached {
    const { directRelay, workspaceId } = this.#context;
    const message = asMessage(publication, confirm);
    const here = this.#match(message);
    const elsewhere = directRelay.match(workspaceId, message.topic);
    const chosen = publication.deliverToOne ? chooseOne([...here.keys(), ...elsewhere]) : undefined;
    if (chosen) chosen.lastTurn = ++this.#turns;
    const spreading = { publication, confirm, one: chosen?.id ?? null, spilled };
    const reached = this.#handOutHere(message, here, spreading);
    const sentTo: Record<string, boolean> = {};
    for (const subscriber of elsewhere) {
      const { node } = subscriber;
      const sendOnce = (): boolean => {
        sentTo[node] ??= directRelay.send(node, workspaceId, publication, confirm, spreading.one);
        return sentTo[node];
      };
      reached.push(hand(subscriber, spreading, sendOnce));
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

  #handOutHere(message: Message, matched: Matched, spreading: Spreading): Reached {
    const { lifetimeMs, publishedAt } = spreading.confirm;
    const expiresAt = lifetimeMs === null ? null : publishedAt + lifetimeMs;
    return [...matched].map(([subscriber, subscriptions]) => {
      if (subscriber.id === spreading.one) subscriber.counts.deliveredToOne += 1;
      return hand(subscriber, spreading, () => subscriber.offer({ message, expiresAt, subscriptions }));
    });
  }

  #keep(spilled: readonly Spilled[]): void {
    const { core, clock, logger, workspaceId } = this.#context;
    if (spilled.length === 0) return;
    core.overflow.keep({ workspaceId, now: clock.now() }, spilled).catch((error) => {
      logger.error({ err: error }, "Messages for a slow subscriber could not be put into Overflow");
    });
  }
}
