import { Refusal } from "@respool/contracts";
import { invalid, notFound, type Outcome, type Publication } from "@respool/core";
import {
  type ClientConnection,
  type Clock,
  type DirectDelivery,
  type DirectSubscription,
  durableSubscriptionQueue,
  removeDurableSubscription,
  useDurableSubscription,
} from "@respool/runtime";
import {
  durableNameOf,
  filterOf,
  looksLikeSeveral,
  nackOutcome,
  publicationOf,
  readSubscribe,
  virtualTopicOf,
} from "./client-frames.ts";
import { type Frame, quoted, required } from "./frame-parser.ts";
import { type Acknowledgement, type Client, DELIVERED, Subscription } from "./subscription.ts";
import { Transactions } from "./transactions.ts";

const MOST_KNOWN_QUEUES = 1_000;
/** How long a connection that has ended waits for a commit, which may itself be waiting for room. */
const LAST_COMMIT_MS = 2_000;
const ACK_ID = /^([^.]*)\.([^.]*)(?:\.([^.]*))?/;

/** Has the frame answered once `work` is done. */
type Reply = (frame: Frame, work?: Promise<unknown>) => undefined;

/** Creates the queue on first use, if the client may. If not, what it does next is refused. */
async function openQueue(
  connection: ClientConnection,
  name: string,
  { exclusive = false } = {},
): Promise<void> {
  const { queues } = connection.workspace;
  const feed = virtualTopicOf(name);
  if (!feed && looksLikeSeveral(name) && !(await queues.exists(name))) {
    throw invalid(
      "destination",
      "is a list, or has wildcards or options, which is not supported for queues. Name one queue",
    );
  }
  await connection.useQueue(name, {
    ...(exclusive && { access: "exclusive" }),
    ...(feed && { subscriptions: [feed.pattern], subscriptionSyntax: feed.syntax }),
  });
  if (exclusive && (await queues.get(name)).access !== "exclusive")
    throw invalid("activemq.exclusive", 'is not supported on a shared queue. Set its access to "exclusive"');
}

/** Carries out the frames of a client that has signed in ("Client Frames"). */
export class Commands {
  readonly subscriptions: Subscriptions;
  readonly #client: Client;
  readonly #reply: Reply;
  readonly #clock: Clock;
  readonly #transactions = new Transactions();
  readonly #knownQueues = new Set<string>();
  #lastCommit: Promise<unknown> | null = null;
  #closing: Promise<void> | null = null;

  constructor(client: Client, reply: Reply, clock: Clock) {
    this.subscriptions = new Subscriptions(client);
    this.#client = client;
    this.#reply = reply;
    this.#clock = clock;
  }

  /** Throws a refusal. The next frame must wait for a promise that this returns. */
  run(frame: Frame): Promise<void> | undefined {
    switch (frame.command) {
      case "SEND":
        return this.#send(frame);
      case "ACK":
        return this.#reply(frame, this.#acknowledge(frame, DELIVERED));
      case "NACK":
        return this.#reply(frame, this.#acknowledge(frame, nackOutcome(frame)));
      case "SUBSCRIBE":
        return this.subscriptions.add(frame).then(() => this.#reply(frame));
      case "UNSUBSCRIBE":
        return (
          this.subscriptions.removeDurable(frame)?.then(() => this.#reply(frame)) ??
          this.#reply(frame, this.subscriptions.remove(frame))
        );
      case "BEGIN":
        this.#transactions.begin(frame);
        return this.#reply(frame);
      case "COMMIT":
        return this.#reply(frame, this.#commit(frame));
      case "ABORT":
        this.#transactions.abort(frame);
        return this.#reply(frame);
      case "CONNECT":
      case "STOMP":
        throw new Refusal("invalid", "This connection has signed in already.");
      default:
        throw new Refusal("invalid", `${quoted(frame.command)} is not a command of a STOMP client.`);
    }
  }

  setWritable(writable: boolean): void {
    this.#client.connection.setWritable(writable && !this.#closing);
  }

  /** Resolves when all that the client sent is on disk, or refused. */
  close(): Promise<void> {
    const { connection } = this.#client;
    const lastCommit = this.#lastCommit;
    connection.setWritable(false);
    this.#closing ??= lastCommit
      ? new Promise<void>((resolve) => {
          const cancel = this.#clock.after(LAST_COMMIT_MS, resolve);
          void lastCommit.then(cancel).then(resolve);
        }).then(() => connection.close())
      : connection.close();
    return this.#closing;
  }

  #send(frame: Frame): Promise<void> | undefined {
    const { connection } = this.#client;
    const publication = publicationOf(frame, this.#clock.now());
    const { to } = publication;
    if ("topic" in to || this.#knownQueues.has(to.queue)) return this.#publish(frame, publication);
    connection.authorise("messages:publish");
    if (this.#knownQueues.size >= MOST_KNOWN_QUEUES) this.#knownQueues.clear();
    this.#knownQueues.add(to.queue);
    return openQueue(connection, to.queue).then(() => this.#publish(frame, publication));
  }

  #publish(frame: Frame, publication: Publication): undefined {
    const { connection } = this.#client;
    if (this.#closing) return;
    if (!frame.values.has("transaction"))
      return this.#reply(frame, connection.publish([publication], { waitForRoom: true }));
    connection.authorise("messages:publish");
    this.#transactions.holdPublication(frame, publication);
    return this.#reply(frame);
  }

  #acknowledge(frame: Frame, outcome: Outcome): Promise<unknown> | undefined {
    const acknowledgement = this.subscriptions.acknowledgement(frame, outcome);
    if (!acknowledgement) return undefined;
    if (!frame.values.has("transaction")) return acknowledgement.subscription.settle(acknowledgement);
    this.#transactions.holdAcknowledgement(frame, acknowledgement);
    return undefined;
  }

  /** The messages are stored first, so that a crash between the two steps repeats work and loses none. */
  #commit(frame: Frame): Promise<unknown> {
    const { publications, acknowledgements } = this.#transactions.end(frame);
    if (acknowledgements.some(({ subscription, sent }) => sent && subscription.hasEnded))
      throw invalid(
        "transaction",
        "acknowledges a message that went back at UNSUBSCRIBE. Commit before that",
      );
    const published =
      publications.length > 0
        ? this.#client.connection.publish(publications, { waitForRoom: true })
        : undefined;
    const committed = Promise.all([
      published,
      ...acknowledgements.map((one) => one.subscription.settle(one, published)),
    ]);
    if (published && acknowledgements.length > 0) this.#lastCommit = committed.catch(() => undefined);
    return committed;
  }
}

/** One connection's subscriptions. */
class Subscriptions {
  readonly #client: Client;
  /** By id, or in 1.0 without one by destination. */
  readonly #byId = new Map<string, Subscription>();
  readonly #byKey = new Map<string, Subscription>();
  readonly #byDirect = new Map<DirectSubscription, Subscription>();
  #count = 0;

  constructor(client: Client) {
    this.#client = client;
  }

  async add(frame: Frame): Promise<void> {
    const { connection, version } = this.#client;
    connection.authorise("messages:consume");
    const request = readSubscribe(frame, version);
    const { destination, durableName } = request;
    const id = request.id ?? request.destinationText;
    if (this.#byId.has(id)) throw invalid("id", `${quoted(id)} is in use by another subscription`);
    const subscription = new Subscription(request, `${connection.id}-${++this.#count}`, this.#client);
    this.#byId.set(id, subscription);
    this.#byKey.set(subscription.key, subscription);
    if ("queue" in destination) {
      await openQueue(connection, destination.queue, { exclusive: request.wantsExclusive });
      await subscription.read(destination.queue);
    } else if (durableName) {
      await subscription.read(await useDurableSubscription(connection, durableName, filterOf(destination)));
    } else {
      this.#byDirect.set(subscription.listen(filterOf(destination)), subscription);
      await connection.subscribed();
    }
  }

  /** "UNSUBSCRIBE". 1.0 may name the destination instead. */
  remove(frame: Frame): Promise<unknown> {
    const byDestination = this.#client.version === "1.0" && !frame.values.has("id");
    const name = required(frame, byDestination ? "destination" : "id");
    const ended = this.#close(
      ({ request }) => name === (byDestination ? request.destinationText : request.id),
    );
    if (ended.length === 0) throw notFound("subscription", name.slice(0, 200));
    return Promise.all(ended);
  }

  /** As in ActiveMQ, an UNSUBSCRIBE that names a durable subscription deletes it. Null for any other. */
  removeDurable(frame: Frame): Promise<void> | null {
    const { connection } = this.#client;
    const name = durableNameOf(frame);
    if (!name) return null;
    const queue = durableSubscriptionQueue(connection, name);
    const ended = this.#close(({ reader }) => reader?.queue === queue);
    return Promise.all(ended).then(() => removeDurableSubscription(connection, name));
  }

  removeAll(): Promise<unknown> {
    return Promise.all(this.#close(() => true));
  }

  sendDirect(delivery: DirectDelivery): void {
    for (const direct of delivery.subscriptions) this.#byDirect.get(direct)?.sendDirect(delivery);
  }

  /**
   * "ACK": 1.2 names a message by its `ack` header, 1.1 by message id and subscription, 1.0 by message id.
   * Any of these is taken in any version. Null for one that comes too late to matter.
   */
  acknowledgement(frame: Frame, outcome: Outcome): Acknowledgement | null {
    const { values } = frame;
    const [usual, other] = this.#client.version === "1.2" ? ["id", "message-id"] : ["message-id", "id"];
    const id = values.get(usual) || values.get(other) || required(frame, usual);
    const [, messageId = id, key, number] = ACK_ID.exec(id) ?? [];
    if (key === undefined) {
      const named = values.get("subscription");
      const candidates = named === undefined ? [...this.#byId.values()] : [this.#byId.get(named)];
      for (const subscription of candidates) {
        const sent = subscription?.unacknowledged.find(messageId);
        if (subscription && sent) return { subscription, sent, outcome };
      }
      if (candidates.some((subscription) => subscription?.awaitsAcks === false)) return null;
    } else {
      const subscription = this.#byKey.get(key);
      const sent = subscription?.unacknowledged.find(messageId, Number(number));
      if (subscription) return { subscription, sent, outcome };
    }
    // A receipt would promise that the message does not come back (G3).
    if (!values.has("receipt") && !values.has("transaction")) return null;
    throw new Refusal("not-found", `This connection holds no message ${quoted(id)}, so nothing was settled.`);
  }

  #close(isMeant: (subscription: Subscription) => boolean): Promise<void>[] {
    const closed: Promise<void>[] = [];
    for (const [id, subscription] of this.#byId) {
      if (!isMeant(subscription)) continue;
      this.#byId.delete(id);
      this.#byKey.delete(subscription.key);
      if (subscription.direct) this.#byDirect.delete(subscription.direct);
      closed.push(subscription.close());
    }
    return closed;
  }
}
