import type { DeadLetter, OriginState, OutgoingMessage, OutputAnswer } from "@respool/core";

/** How many dead letters may be on their way to the store. */
export const PREFETCH = 200;

/** A message that can never be sent as it is. */
export class Unsendable extends Error {
  readonly reason: "refused" | "too-large";

  constructor(message: string, reason: "refused" | "too-large" = "refused") {
    super(message);
    this.reason = reason;
  }
}

/** Carries one message at a time, so whatever goes wrong on it is about that message and harms no other. */
export interface Lane {
  readonly isOpen: boolean;
  /** Null only tries the destination. Rejects with `Unsendable`, or with why the broker cannot be reached. */
  send(message: OutgoingMessage | null): Promise<OutputAnswer>;
  close(): void;
}

export interface Consumer {
  letter(letter: DeadLetter): void;
  lost(error: Error): void;
}

/** What differs between brokers. A `signal` cuts the connection; time limits are the caller's. */
export interface Broker {
  readonly maxLanes: number;
  /** Resolves with the number of messages that wait, if the broker says. */
  look(signal: AbortSignal): Promise<number | null>;
  inspect(queue: string, signal: AbortSignal): Promise<OriginState>;
  /** Resolves, once subscribed, with a function that sends the last acknowledgements and takes leave. */
  consume(consumer: Consumer, signal: AbortSignal): Promise<() => Promise<void>>;
  openLane(queue: string | null): Lane;
}
