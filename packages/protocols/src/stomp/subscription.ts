import { LIMITS, publicMessageId } from "@respool/contracts";
import { expiresAt, isReplayed, type Message, type Outcome } from "@respool/core";
import type {
  ClientConnection,
  DirectDelivery,
  DirectSubscription,
  Held,
  HeldDelivery,
  Reader,
  TopicFilter,
} from "@respool/runtime";
import type { Wire } from "../wire/wire.ts";
import { type SubscribeRequest, topicDestination, virtualTopicOf } from "./client-frames.ts";
import type { Version } from "./frame-parser.ts";
import { headerLine, messageFrame } from "./server-frames.ts";

interface Sent {
  messageId: string;
  /** Counts the deliveries of one subscription. */
  number: number;
  held: Held;
}

/** The messages that one subscription has sent and that wait for an ACK, oldest first. */
class Unacknowledged {
  readonly #inOrder = new Set<Sent>();
  /** A replay can bring a second copy of a message that is still held. */
  readonly #byMessageId = new Map<string, Sent[]>();
  /** Those that an unfinished transaction acknowledges. */
  readonly #promised = new Set<Sent>();

  get promised(): number {
    return this.#promised.size;
  }

  add(sent: Sent): void {
    this.#inOrder.add(sent);
    const copies = this.#byMessageId.get(sent.messageId);
    if (copies) copies.push(sent);
    else this.#byMessageId.set(sent.messageId, [sent]);
  }

  /** Without a number, the oldest copy. */
  find(messageId: string, number?: number): Sent | undefined {
    return this.#byMessageId.get(messageId)?.find((sent) => number === undefined || sent.number === number);
  }

  /** Removes it, and with `cumulative` all before it. Nothing, if it was taken already. */
  take(last: Sent, cumulative: boolean): Sent[] {
    const taken = this.#covered(last, cumulative);
    for (const sent of taken) this.#remove(sent);
    return taken;
  }

  /** Marks what `take` would remove, and gives those that were not marked before. */
  promise(last: Sent, cumulative: boolean): Sent[] {
    if (this.#promised.has(last)) return [];
    const fresh = this.#covered(last, cumulative).filter((sent) => !this.#promised.has(sent));
    for (const sent of fresh) this.#promised.add(sent);
    return fresh;
  }

  retract(promised: readonly Sent[]): void {
    for (const sent of promised) this.#promised.delete(sent);
  }

  #covered(last: Sent, cumulative: boolean): Sent[] {
    if (!this.#inOrder.has(last)) return [];
    const covered: Sent[] = [];
    for (const sent of cumulative ? this.#inOrder : [last]) {
      covered.push(sent);
      if (sent === last) break;
    }
    return covered;
  }

  #remove(sent: Sent): void {
    this.#promised.delete(sent);
    this.#inOrder.delete(sent);
    const copies = this.#byMessageId.get(sent.messageId) ?? [];
    if (copies.length > 1) copies.splice(copies.indexOf(sent), 1);
    else this.#byMessageId.delete(sent.messageId);
  }
}

export const DELIVERED: Outcome = { kind: "delivered" };

export interface Client {
  connection: ClientConnection;
  wire: Wire;
  version: Version;
}

/** An ACK or a NACK. `sent` is absent when there is nothing left to settle. */
export interface Acknowledgement {
  subscription: Subscription;
  sent: Sent | undefined;
  outcome: Outcome;
}

/** One SUBSCRIBE: a reader of a queue, or a direct subscription. */
export class Subscription {
  readonly request: SubscribeRequest;
  /** Stands for it in `ack` headers, and is never used again. */
  readonly key: string;
  readonly unacknowledged = new Unacknowledged();
  direct: DirectSubscription | null = null;
  reader: Reader | null = null;
  hasEnded = false;
  readonly #client: Client;
  readonly #idLine: string;
  #count = 0;
  #lastSettled: Promise<unknown> = Promise.resolve();
  #lastCommit: Promise<unknown> | null = null;

  constructor(request: SubscribeRequest, key: string, client: Client) {
    this.request = request;
    this.key = key;
    this.#client = client;
    this.#idLine = request.id === null ? "" : headerLine("subscription", request.id, client.version);
  }

  /** False where an ACK has nothing to do. */
  get awaitsAcks(): boolean {
    return this.reader !== null && this.request.ack !== "auto";
  }

  listen({ pattern, syntax }: TopicFilter): DirectSubscription {
    this.direct = this.#client.connection.subscribe(pattern, syntax);
    return this.direct;
  }

  async read(queue: string): Promise<void> {
    this.reader = await this.#client.connection.consume(queue, {
      prefetch: this.request.prefetch,
      deliver: (deliveries) => {
        for (const delivery of deliveries) this.#sendHeld(delivery);
      },
    });
  }

  sendDirect({ message, expiresAt }: DirectDelivery): void {
    this.#send(message, expiresAt, "redelivered:false\n");
  }

  /**
   * For an acknowledgement in a transaction. As in ActiveMQ it frees its place in the prefetch at once, or a
   * batch larger than the prefetch would wait for ever. The function returned takes that back.
   */
  promise({ sent }: Acknowledgement): () => void {
    const promised = sent ? this.unacknowledged.promise(sent, this.request.ack === "client") : [];
    this.#extendPrefetch();
    return () => {
      this.unacknowledged.retract(promised);
      this.#extendPrefetch();
    };
  }

  /** Resolves when it is on disk, with all that was settled before. In a transaction it waits for `published`. */
  settle({ sent, outcome }: Acknowledgement, published?: Promise<unknown>): Promise<unknown> {
    // "SUBSCRIBE ack Header" and "NACK": in the mode `client` both cover all earlier messages too.
    const taken = sent ? this.unacknowledged.take(sent, this.request.ack === "client") : [];
    this.#extendPrefetch();
    const settleTaken = (): Promise<unknown> => {
      // A reader's settlements reach the disk in order.
      for (const { held } of taken)
        this.#lastSettled = this.reader?.settle(held, outcome) ?? this.#lastSettled;
      return this.#lastSettled;
    };
    if (!published) return settleTaken();
    this.#lastCommit = published.then(settleTaken);
    return this.#lastCommit;
  }

  /** The client leaves in good order, so what was only sent ahead to it spends no attempt. */
  async close(): Promise<void> {
    this.hasEnded = true;
    if (this.direct) this.#client.connection.unsubscribe(this.direct);
    this.reader?.regulate({ prefetch: 0 });
    // What a committed transaction has acknowledged must not go back. Its refusal is told by its own reply.
    if (this.#lastCommit) await this.#lastCommit.catch(() => undefined);
    await this.reader?.close();
  }

  #extendPrefetch(): void {
    const prefetch = Math.min(this.request.prefetch + this.unacknowledged.promised, LIMITS.prefetch);
    if (!this.hasEnded && this.reader?.prefetch !== prefetch) this.reader?.regulate({ prefetch });
  }

  #sendHeld({ entry, message, held }: HeldDelivery): void {
    if (!this.#client.wire.isOpen) {
      void this.reader?.settle(held, { kind: "release" });
      return;
    }
    const replayed = isReplayed(entry) ? "respool-replayed:true\n" : "";
    const history = `redelivered:${entry.lease > 1}\nrespool-attempt:${entry.attempts + 1}\n${replayed}`;
    const messageId = this.#send(message, expiresAt(entry), history);
    if (this.request.ack === "auto") void this.reader?.settle(held, DELIVERED);
    else this.unacknowledged.add({ messageId, number: this.#count, held });
  }

  #send(message: Message, expiresAt: number | null, history: string): string {
    const { wire, version } = this.#client;
    const messageId = publicMessageId(message);
    this.#count += 1;
    const needsAck = version === "1.2" && this.request.ack !== "auto";
    const ack = needsAck ? `ack:${messageId}.${this.key}.${this.#count}\n` : "";
    const lines = this.#destinationLines(message) + this.#idLine + ack + history;
    wire.write(messageFrame({ message, messageId, expiresAt, lines }, version));
    return messageId;
  }

  #destinationLines({ topic, sentToQueueId }: Message): string {
    const { version } = this.#client;
    const { destination, destinationText } = this.request;
    if ("topic" in destination)
      return headerLine("destination", topicDestination(topic, destination.isDotted), version);
    const line = headerLine("destination", destinationText, version);
    if (sentToQueueId !== null) return line;
    const isDotted = virtualTopicOf(destination.queue) !== null;
    return line + headerLine("original-destination", topicDestination(topic, isDotted), version);
  }
}
