import type { LeftMessages, Reason, Source, SourceTest } from "@respool/contracts";
import type { Output } from "../delivery/output.ts";
import type { HeaderPairs, NativeEnvelope } from "../spool/message.ts";

/** A source as it is stored, its password included. */
export interface SourceSettings
  extends Omit<
    Source,
    "name" | "hasPassword" | "status" | "taken" | "lastTakenAt" | "watchNowMs" | "cameBackLate"
  > {
  password: string | null;
}

/** The one header that a replay adds. By it a message that comes back is known as the same one. */
export const REPLAY_HEADER = "respool-replay";

/** How many dead letters may be on their way to the store. */
export const WIDEST_WINDOW = 200;

/** A message in another broker's dead-letter queue. */
export interface DeadLetter {
  body: Buffer;
  contentType: string | null;
  /** Its headers and properties as text, to be read and searched. Without `REPLAY_HEADER`. */
  headers: HeaderPairs;
  native: NativeEnvelope["native"];
  /** `route` names an exchange or a topic, where the queue is not known. */
  origin: { queue: string } | { route: string } | null;
  reason: Reason;
  error: string | null;
  /** The value of `REPLAY_HEADER`. */
  replayMark: string | null;
  /** The same each time that this very message is delivered, and for no other. Null if it has no id to go by. */
  identity: string | null;
  /** Like `identity`, but twins share it. Only where the drain has a `limit`. */
  fingerprint?(): string;
  /** False only if it cannot have been delivered to us before. */
  mayBeRepeat: boolean;
  /** Removes it from the other broker. Does nothing once its drain has ended. */
  acknowledge(): void;
}

/** A dead letter as the core is given it. */
export type DeadLetterData = Omit<DeadLetter, "fingerprint" | "acknowledge">;

export interface DrainListener {
  opened(): void;
  /** A bounded number come before any is acknowledged. */
  letter(letter: DeadLetter): void;
  /** Called when they change. Null if there are none. */
  left(messages: LeftMessages | null): void;
  /** Called once, unless the drain was closed first. What was not acknowledged stays in the other broker. */
  ended(error: string): void;
}

export interface Drain {
  /**
   * Changes the window. Once it has resolved for 0, no more letters come. Never rejects or hangs. A drain has this
   * only if the broker counts each delivery, and may drop a letter that is handed back too often.
   */
  limit?(window: number): Promise<void>;
  /** Sends the acknowledgements that were given, and disconnects. Never rejects or hangs. */
  close(): Promise<void>;
}

/** What a broker says of one of its queues. Null where it does not say. */
export interface OriginState {
  consumers: number | null;
  /** Messages that no consumer has been handed yet. Those that one holds unacknowledged are not counted. */
  waiting: number | null;
}

/** No error text may hold the password. */
export interface SourceConnector {
  /** Why the address can never be used, as far as that shows without the network; or null. */
  validateUrl(url: string): string | null;
  /** Connects and looks at the queue. It takes no message, and never rejects or hangs. */
  test(settings: SourceSettings): Promise<SourceTest>;
  /** Asks about any queue of the broker. Null if it cannot be asked, or refuses. It never rejects or hangs. */
  inspect(settings: SourceSettings, queue: string): Promise<OriginState | null>;
  /**
   * One connection: it does not reconnect. The listener is never called before this returns.
   * `window` is how many letters may be unacknowledged, where the drain has a `limit`.
   */
  drain(settings: SourceSettings, listener: DrainListener, window: number): Drain;
  /**
   * Sends to `queue`, or with null to the origin that each message names. `delivered` means that the broker has
   * confirmed it. An origin that is gone or unknown is a `permanent` answer, with a sentence that says so.
   */
  openOutput(settings: SourceSettings, to: { queue: string | null; timeoutMs: number }): Output;
}
