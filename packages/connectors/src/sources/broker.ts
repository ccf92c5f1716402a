import type { LeftMessages } from "@respool/contracts";
import type { DeadLetter, OriginState, OutgoingMessage, OutputAnswer } from "@respool/core";
import type { Origin } from "./failure-details.ts";

/** A message that can never be sent as it is. */
export class Unsendable extends Error {
  readonly reason: "refused" | "too-large";

  constructor(message: string, reason: "refused" | "too-large" = "refused") {
    super(message);
    this.reason = reason;
  }
}

/** Never the route, which would reach again every queue that had no trouble with the message. */
export function targetQueue(chosen: string | null, origin: Origin): string {
  if (chosen !== null) return chosen;
  if (origin && "queue" in origin) return origin.queue;
  const known = origin
    ? `The message names only the route "${origin.route}", and not the queue that it failed in`
    : "The message does not say which queue it failed in";
  throw new Unsendable(`${known}. Replay it to a queue that you name`);
}

/** Carries one message at a time, so whatever goes wrong on it is about that message and harms no other. */
export interface Sender {
  readonly isOpen: boolean;
  /** Why the send under way is held up, if the broker is known to be alive. The message can then still arrive. */
  readonly stall: string | null;
  /** Null only tries the destination. Rejects with `Unsendable`, or with why the broker cannot be reached. */
  send(message: OutgoingMessage | null): Promise<OutputAnswer>;
  close(): void;
}

export interface Consumer {
  /** How many letters may be unacknowledged at first, where the broker `countsDeliveries`. */
  window: number;
  letter(letter: DeadLetter): void;
  left(messages: LeftMessages | null): void;
  lost(error: Error): void;
}

export interface Subscription {
  /** Changes the window, where the broker `countsDeliveries`. */
  limit?(count: number): Promise<void>;
  /** Sends the last acknowledgements and disconnects. */
  leave(): Promise<void>;
}

export interface Inspector {
  /** Rejects if the connection is of no more use. */
  inspect(queue: string): Promise<OriginState | null>;
  close(): void;
}

/** What differs between brokers. A `signal` cuts the connection; time limits are the caller's. */
export interface SourceBroker {
  readonly maxSenders: number;
  /** A letter that is not acknowledged goes back with a higher delivery count. */
  readonly countsDeliveries: boolean;
  /** Resolves with the number of messages that wait, if the broker says. */
  testQueue(signal: AbortSignal): Promise<number | null>;
  openInspector(): Inspector;
  /** Resolves once subscribed. */
  consume(consumer: Consumer, signal: AbortSignal): Promise<Subscription>;
  openSender(queue: string | null): Sender;
}
