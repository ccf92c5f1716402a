import { Refusal } from "@respool/contracts";
import { invalid, notFound, type Outcome } from "@respool/core";
import {
  type DirectDelivery,
  type DirectSubscription,
  durableSubscriptionQueue,
  removeDurableSubscription,
  useDurableSubscription,
} from "@respool/runtime";
import { filterOf } from "./destination.ts";
import { type Frame, quoted, required } from "./frame.ts";
import { openQueue } from "./open-queue.ts";
import { durableNameOf, readSubscribe } from "./subscribe-request.ts";
import { type Acknowledgement, type Client, Subscription } from "./subscription.ts";

const ACK_ID = /^([^.]*)\.([^.]*)(?:\.([^.]*))?/;

/** One connection's subscriptions. */
export class Subscriptions {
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
