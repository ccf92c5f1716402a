import type { SubscriptionSyntax } from "@respool/contracts";
import type { Publication, Stamp } from "@respool/core";
import { SubscriptionTree } from "@respool/core";
import type { Nodes } from "../nodes/nodes.ts";
import type { Channel } from "../nodes/peer-bus.ts";
import { ReplicatedMap } from "../nodes/replicated-map.ts";
import type { Candidate, DirectSubscription } from "./direct-subscriber.ts";

interface RemoteSubscriber extends Candidate {
  node: string;
}

interface SharedSubscription {
  workspaceId: number;
  subscriber: Omit<Candidate, "lastTurn">;
  pattern: string;
  syntax: SubscriptionSyntax;
}

interface Relayed {
  workspaceId: number;
  publication: Omit<Publication, "body">;
  bodyBase64: string;
  stamp: Stamp;
  /** The subscriber that deliver-to-one has chosen, on whatever node. */
  one: string | null;
}

type Receiver = (publication: Publication, stamp: Stamp, one: string | null) => void;

/** Each node knows the direct subscribers of the others, and sends a message to those nodes that have one for it. */
export class DirectRelay {
  readonly #trees = new Map<number, SubscriptionTree<RemoteSubscriber>>();
  readonly #receivers = new Map<number, Receiver>();
  readonly #replicated: ReplicatedMap<SharedSubscription> | null;
  readonly #channel: Channel<Relayed>;
  #shared = 0;

  constructor({ bus, isShared }: Nodes) {
    const known = new Map<string, { subscriber: RemoteSubscriber; subscriptions: number }>();
    const apply = (
      node: string,
      { workspaceId, subscriber, pattern, syntax }: SharedSubscription,
    ): (() => void) => {
      const entry = known.get(subscriber.id) ?? {
        subscriber: { ...subscriber, node, lastTurn: 0 },
        subscriptions: 0,
      };
      const tree = this.#trees.get(workspaceId) ?? new SubscriptionTree<RemoteSubscriber>();
      known.set(subscriber.id, entry);
      this.#trees.set(workspaceId, tree);
      entry.subscriptions += 1;
      const remove = tree.insert(entry.subscriber, pattern, syntax);
      return () => {
        remove();
        entry.subscriptions -= 1;
        if (entry.subscriptions === 0) known.delete(subscriber.id);
        if (tree.isEmpty) this.#trees.delete(workspaceId);
      };
    };
    this.#replicated = isShared ? new ReplicatedMap(bus, "direct subscriptions", apply) : null;
    this.#channel = bus.channel<Relayed>("direct messages", {
      onMessage: (_from, { workspaceId, publication, bodyBase64, stamp, one }) =>
        this.#receivers.get(workspaceId)?.(
          { ...publication, body: Buffer.from(bodyBase64, "base64") },
          stamp,
          one,
        ),
    });
  }

  receiveFor(workspaceId: number, receiver: Receiver): void {
    this.#receivers.set(workspaceId, receiver);
  }

  /** The function returned takes it back. */
  share(
    workspaceId: number,
    { pattern, subscriber }: DirectSubscription,
    syntax: SubscriptionSyntax,
  ): () => void {
    const key = String(++this.#shared);
    const { id, label, takesTurns, settings } = subscriber;
    const priority = settings.networkPriority ?? settings.localPriority;
    this.#replicated?.set(key, {
      workspaceId,
      subscriber: { id, label, takesTurns, priority },
      pattern,
      syntax,
    });
    return () => this.#replicated?.set(key, null);
  }

  hasSubscribers(workspaceId: number): boolean {
    return this.#trees.has(workspaceId);
  }

  match(workspaceId: number, topic: string): RemoteSubscriber[] {
    return [...(this.#trees.get(workspaceId)?.match(topic).keys() ?? [])];
  }

  /** False if too much waits for that node. */
  send(
    node: string,
    workspaceId: number,
    { body, ...publication }: Publication,
    confirm: Stamp,
    one: string | null,
  ): boolean {
    const stamp = { id: confirm.id, publishedAt: confirm.publishedAt, lifetimeMs: confirm.lifetimeMs };
    return this.#channel.post(node, {
      workspaceId,
      publication,
      bodyBase64: body.toString("base64"),
      stamp,
      one,
    });
  }
}
