import { type ClientProfileSettings, type DirectMessage, MB, publicMessageId } from "@respool/contracts";
import { bodyView, envelopeView, headerBytes, type Message } from "@respool/core";
import type { Clock } from "../clock.ts";

const MOST_WAITING = 10_000;
export const MOST_WAITING_BYTES = 32 * MB;

export interface DirectSubscription {
  readonly pattern: string;
  readonly subscriber: DirectSubscriber;
  /** Says no to a message, which then does not count as having reached this subscriber. */
  readonly accepts?: (message: Message) => boolean;
}

export interface DirectDelivery {
  message: Message;
  expiresAt: number | null;
  /** Those of one connection that matched. */
  subscriptions: DirectSubscription[];
}

function bytesOf({ message }: DirectDelivery): number {
  return message.size + headerBytes(message.headers);
}

/** A direct subscriber, as deliver-to-one sees it from this node. */
export interface Candidate {
  /** Its connection's. */
  readonly id: string;
  /** How Overflow and the logs name it. */
  readonly label: string;
  /** Its override is off. */
  readonly takesTurns: boolean;
  readonly priority: number;
  /** When it was last the one, in a count of turns. */
  lastTurn: number;
}

/** One connection's end of direct messaging. What it cannot take at once waits here, within bounds. */
export class DirectSubscriber implements Candidate {
  readonly id: string;
  readonly label: string;
  readonly settings: ClientProfileSettings;
  readonly counts = { delivered: 0, deliveredToOne: 0, overflowed: 0 };
  lastTurn = 0;
  readonly #clock: Clock;
  readonly #send: (delivery: DirectDelivery) => void;
  // A Set keeps its order, and gives up its first without moving the rest.
  readonly #waiting = new Set<DirectDelivery>();
  #waitingBytes = 0;
  #writable = true;

  constructor(
    { id, label }: Pick<Candidate, "id" | "label">,
    settings: ClientProfileSettings,
    clock: Clock,
    send: (delivery: DirectDelivery) => void,
  ) {
    this.label = label;
    this.id = id;
    this.settings = settings;
    this.#clock = clock;
    this.#send = send;
  }

  get takesTurns(): boolean {
    return !this.settings.deliverToOneOverride;
  }

  get priority(): number {
    return this.settings.localPriority;
  }

  get waiting(): number {
    return this.#waiting.size;
  }

  /** False if too much is waiting for it already. */
  offer(delivery: DirectDelivery): boolean {
    if (this.#writable && this.#waiting.size === 0) {
      this.#deliver(delivery);
      return true;
    }
    if (this.#waiting.size >= MOST_WAITING || this.#waitingBytes >= MOST_WAITING_BYTES) {
      this.counts.overflowed += 1;
      return false;
    }
    this.#waiting.add(delivery);
    this.#waitingBytes += bytesOf(delivery);
    return true;
  }

  setWritable(writable: boolean): void {
    this.#writable = writable;
    for (const delivery of this.#waiting) {
      if (!this.#writable) return;
      this.#waiting.delete(delivery);
      this.#waitingBytes -= bytesOf(delivery);
      this.#deliver(delivery);
    }
  }

  #deliver(delivery: DirectDelivery): void {
    if (delivery.expiresAt !== null && delivery.expiresAt <= this.#clock.now()) return;
    this.counts.delivered += 1;
    this.#send(delivery);
  }
}

export function directView({ message, expiresAt }: DirectDelivery): DirectMessage {
  const clocks = {
    enteredAt: message.publishedAt,
    lifetimeMs: expiresAt === null ? null : expiresAt - message.publishedAt,
  };
  return {
    id: publicMessageId(message),
    ...envelopeView(clocks, message),
    attempt: 1,
    replayed: false,
    ...bodyView(message.body),
  };
}
