import {
  type Caller,
  type Client,
  type ClientProfileSettings,
  type Grant,
  LIMITS,
  type Published,
  type QueueInput,
  queueInput,
  Refusal,
  type SubscriptionSyntax,
  topic as topicSchema,
} from "@respool/contracts";
import { authorise, holds, isoTime, type Publication, parseInput } from "@respool/core";
import { type Blame, DeliveryWindow } from "../delivery/delivery-window.ts";
import type { Reader, ReaderOptions } from "../delivery/reader.ts";
import {
  type DirectDelivery,
  DirectSubscriber,
  type DirectSubscription,
} from "../direct/direct-subscriber.ts";
import type { Nodes } from "../nodes/nodes.ts";
import { type BatcherLink, PublishBatcher } from "../spool/publish-batcher.ts";
import type { Workspace } from "../workspaces/workspaces.ts";

export type Peer = Pick<Client, "protocol" | "version" | "transport" | "address" | "clientId">;

/** What the broker needs of a listener, for one connection. None of these may throw. */
export interface Link extends BatcherLink {
  /** Not called while the connection is not writable. It may still name a subscription that has just ended. */
  sendDirect(delivery: DirectDelivery): void;
}

interface ConnectionParts {
  id: string;
  peer: Peer;
  link: Link;
  caller: Caller;
  workspace: Workspace;
  profile: { name: string | null; settings: ClientProfileSettings };
  nodes: Nodes;
  onClose(): void;
}

/** A client that has signed in. Each method checks its grant, and throws a refusal. */
export class ClientConnection {
  readonly id: string;
  readonly peer: Peer;
  readonly caller: Caller;
  readonly workspace: Workspace;
  readonly label: string;
  readonly #parts: ConnectionParts;
  readonly #connectedAt: number;
  readonly #direct: DirectSubscriber;
  readonly #subscriptions = new Map<DirectSubscription, () => void>();
  readonly #readers = new Set<Reader>();
  readonly #window: DeliveryWindow;
  readonly #counts = { published: 0, fromQueues: 0 };
  #batcher: PublishBatcher | null = null;
  #writable = true;
  #ended = false;
  #closing: Promise<void> | null = null;

  constructor(parts: ConnectionParts) {
    const {
      peer,
      caller,
      profile,
      nodes: { clock },
      link,
    } = parts;
    this.#parts = parts;
    this.id = parts.id;
    this.peer = peer;
    this.caller = caller;
    this.workspace = parts.workspace;
    this.label = `${peer.protocol} ${peer.clientId ?? caller.name} at ${peer.address}`;
    this.#connectedAt = clock.now();
    this.#window = new DeliveryWindow(clock);
    this.#direct = new DirectSubscriber(this, profile.settings, clock, (delivery) =>
      link.sendDirect(delivery),
    );
  }

  authorise(grant: Grant): void {
    authorise(this.caller, this.workspace.name, grant);
  }

  /**
   * All or none, and in the order of the calls, whose promises also settle in that order. A direct message
   * whose `deliverToOne` is null follows the connection's setting.
   */
  async publish(
    publications: readonly Publication[],
    { waitForRoom }: { waitForRoom: boolean },
  ): Promise<Published[]> {
    try {
      this.authorise("messages:publish");
      for (const publication of publications) {
        if ("topic" in publication.to) parseInput(topicSchema, publication.to.topic, "topic");
        publication.deliverToOne ??= publication.direct && this.#direct.settings.deliverToOne;
      }
    } catch (error) {
      // The refusal takes its turn behind the publishes before it.
      await this.#batcher?.publish([], false);
      throw error;
    }
    this.#batcher ??= new PublishBatcher(this.workspace, this.caller.name, {
      pauseReading: (paused) => this.#parts.link.pauseReading(paused),
      end: (why) => this.end(why),
    });
    const published = await this.#batcher.publish(publications, waitForRoom);
    this.#counts.published += published.length;
    return published;
  }

  /** Creates a queue on first use, for a client that may create queues. */
  async useQueue(name: string, settings: Partial<QueueInput> = {}): Promise<void> {
    const { queues, name: workspace } = this.workspace;
    if ((await queues.exists(name)) || !holds(this.caller, workspace, "config:write")) return;
    await queues
      .put(name, parseInput(queueInput, settings), this.caller.name, { onlyIfNew: true })
      .catch((error) => {
        if (!(error instanceof Refusal && error.code === "already-exists")) throw error;
      });
  }

  subscribe(
    pattern: string,
    syntax: SubscriptionSyntax,
    accepts?: DirectSubscription["accepts"],
  ): DirectSubscription {
    this.#admitSubscription();
    const subscription = {
      pattern: parseInput(topicSchema, pattern, "subscription"),
      subscriber: this.#direct,
      accepts,
    };
    this.#subscriptions.set(subscription, this.workspace.direct.subscribe(subscription, syntax));
    return subscription;
  }

  /** Resolves when its direct subscriptions hold for a publish on any node. Confirm one to the client only then. */
  subscribed(): Promise<void> {
    return this.#subscriptions.size > 0 ? this.#parts.nodes.caughtUp() : Promise.resolve();
  }

  unsubscribe(subscription: DirectSubscription): void {
    this.#subscriptions.get(subscription)?.();
    this.#subscriptions.delete(subscription);
  }

  /** `deliver` is first called after this has resolved. End it with the reader's `close`. */
  async consume(queue: string, { prefetch, deliver, session }: ReaderOptions): Promise<Reader> {
    this.#admitSubscription();
    const identity = {
      name: `${this.label} (${this.id})`,
      actor: this.caller.name,
      address: this.peer.address,
    };
    const reader: Reader = await this.workspace.consumers.attach(queue, identity, {
      prefetch: Math.min(prefetch, LIMITS.prefetch),
      window: this.#window,
      session,
      deliver: (deliveries) => {
        this.#counts.fromQueues += deliveries.length;
        deliver(deliveries);
      },
      end: (why) => this.end(why),
      onClose: () => this.#readers.delete(reader),
    });
    reader.regulate({ writable: this.#writable });
    this.#readers.add(reader);
    if (this.#closing) await reader.close();
    return reader;
  }

  /** While it is false, queues hold their messages and direct ones wait in memory. */
  setWritable(writable: boolean): void {
    this.#writable = writable;
    this.#direct.setWritable(writable);
    for (const reader of this.#readers) reader.regulate({ writable: this.#writable });
  }

  /** Has the listener close the connection, and tell the client why. The listener then calls `close`. */
  end(why: Refusal): void {
    if (this.#ended || this.#closing) return;
    this.#ended = true;
    this.#parts.link.end(why);
  }

  /** Resolves when its last publishes and settlements are on disk. What it holds is lost, unless the broker ended it. */
  close(): Promise<void> {
    return this.#close(this.#ended ? undefined : this.#window.blame());
  }

  #close(blame?: Blame): Promise<void> {
    this.#closing ??= (async () => {
      for (const subscription of this.#subscriptions.keys()) this.unsubscribe(subscription);
      const readers = [...this.#readers].map((reader) => reader.close(blame));
      await Promise.allSettled([this.#batcher?.close(), ...readers]);
      this.#parts.onClose();
    })();
    return this.#closing;
  }

  /** As the server stops: what the client holds goes back with no attempt spent, as the fault is not its own. */
  stop(why: Refusal): Promise<void> {
    const isOpen = !this.#ended && !this.#closing;
    const closed = this.#close();
    if (isOpen) this.#parts.link.end(why);
    return closed;
  }

  get isClosing(): boolean {
    return this.#closing !== null;
  }

  describe(): Client {
    const { counts, settings, waiting } = this.#direct;
    const readers = [...this.#readers];
    return {
      id: this.id,
      ...this.peer,
      actor: this.caller.name,
      connectedAt: isoTime(this.#connectedAt),
      node: this.#parts.nodes.process.node,
      profile: this.#parts.profile.name,
      settings,
      subscriptions: [...this.#subscriptions.keys()].map(({ pattern }) => pattern),
      queues: readers.map(({ queue }) => queue),
      counts: {
        ...counts,
        published: this.#counts.published,
        delivered: counts.delivered + this.#counts.fromQueues,
        unsettled: readers.reduce((sum, { unsettled }) => sum + unsettled, 0),
        waiting,
      },
    };
  }

  #admitSubscription(): void {
    this.authorise("messages:consume");
    if (this.#closing) throw new Refusal("unavailable", "The connection has ended.");
    if (this.#subscriptions.size + this.#readers.size < LIMITS.subscriptionsPerConnection) return;
    throw new Refusal(
      "too-large",
      `A connection may have ${LIMITS.subscriptionsPerConnection} subscriptions. Use a wildcard.`,
    );
  }
}

/** The port tells apart the clients of one machine. */
export function peerAddress(remote: { remoteAddress?: string; remotePort?: number }): string {
  const { remoteAddress = "", remotePort } = remote;
  return `${remoteAddress.includes(":") ? `[${remoteAddress}]` : remoteAddress}:${remotePort}`;
}
