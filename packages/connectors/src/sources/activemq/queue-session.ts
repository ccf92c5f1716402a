import type { HeaderPairs, SourceSettings } from "@respool/core";
import type { AddressGuard } from "../../network/address-guard.ts";
import { identityOf } from "./dead-letter.ts";
import type { Frame } from "./frame.ts";
import { endsBrowse, LARGEST_BODY_BYTES } from "./frame-reader.ts";
import { idLists } from "./selectors.ts";
import { Refusal, StompConnection } from "./stomp-connection.ts";

/** As many as ActiveMQ shows a browser under its default policy. */
export const MOST_BROWSED = 400;

export interface Seen {
  id: string;
  identity: string;
  frame: Frame;
}

function seen(frame: Frame): Seen {
  return { id: new Map(frame.headers).get("message-id") ?? "", identity: identityOf(frame), frame };
}

/** Browses one queue and removes chosen messages from it, one call at a time. */
export class QueueSession {
  readonly #connection: StompConnection;
  readonly #queue: string;
  #subscriptions = 0;
  #current: { id: string; hear(frame: Frame): void; fail(error: Error): void } | null = null;
  #fault: Error | null = null;

  constructor(
    settings: SourceSettings,
    guard: AddressGuard,
    signal: AbortSignal,
    lost?: (error: Error) => void,
  ) {
    this.#queue = settings.queue;
    this.#connection = new StompConnection(settings, guard, {
      message: (frame) => {
        if (new Map(frame.headers).get("subscription") === this.#current?.id) this.#current?.hear(frame);
      },
      lost: (error) => {
        this.#fault = error;
        this.#current?.fail(error);
        lost?.(error);
      },
    });
    signal.addEventListener("abort", () => this.#connection.close());
  }

  /** Resolves once the user is known to have the right to read. No message moves. */
  async open(): Promise<void> {
    await this.#connection.opened;
    try {
      await this.#connection.request("SUBSCRIBE", this.#subscription("test", "FALSE", 0));
    } catch (error) {
      throw error instanceof Refusal
        ? new Error(`Cannot read the queue "${this.#queue}": ${error.message}`)
        : error;
    }
    await this.#connection.request("UNSUBSCRIBE", [["id", "test"]]);
  }

  /** The first messages that match. A browse is no delivery, so ActiveMQ counts nothing. */
  async browse(selector: string): Promise<Seen[]> {
    const found: Seen[] = [];
    let bytes = 0;
    let isCutShort = false;
    const id = `${this.#connection.browsePrefix}${++this.#subscriptions}`;
    // One more, as a frame is known to have ended only when the next begins.
    const headers: HeaderPairs = [...this.#subscription(id, selector, MOST_BROWSED + 1), ["browser", "true"]];
    await this.#listen(id, headers, (frame, done) => {
      if (endsBrowse(frame)) return done();
      found.push(seen(frame));
      bytes += frame.body.length;
      isCutShort = found.length === MOST_BROWSED || bytes > LARGEST_BODY_BYTES;
      if (isCutShort) done();
    });
    this.#connection.tell("UNSUBSCRIBE", [["id", id]]);
    // Its end frame completes the last of those that were on their way.
    if (isCutShort) await this.browse("FALSE");
    return found;
  }

  /** Resolves with the identities of those removed. Another consumer may have some, so it waits only `patienceMs`. */
  async remove(messages: readonly Seen[], patienceMs: number): Promise<Set<string>> {
    const wanted = new Set(messages.map(({ identity }) => identity));
    const removed = new Set<string>();
    for (const { ids, text } of idLists(new Set(messages.map(({ id }) => id)))) {
      const id = `remove-${++this.#subscriptions}`;
      let missing = ids.length;
      const hear = (frame: Frame, done: () => void): void => {
        const identity = identityOf(frame);
        if (!wanted.has(identity)) return;
        this.#connection.tell("ACK", [["id", new Map(frame.headers).get("ack") ?? ""]]);
        removed.add(identity);
        if (--missing === 0) done();
      };
      await this.#listen(
        id,
        this.#subscription(id, `JMSMessageID IN (${text})`, ids.length),
        hear,
        patienceMs,
      );
      await this.#connection.request("UNSUBSCRIBE", [["id", id]]);
    }
    return removed;
  }

  leave(): Promise<void> {
    return this.#connection.request("DISCONNECT", []);
  }

  #subscription(id: string, selector: string, prefetch: number): HeaderPairs {
    return [
      ["id", id],
      ["destination", `/queue/${this.#queue}`],
      ["ack", "client-individual"],
      ["selector", selector],
      ["activemq.prefetchSize", String(prefetch)],
    ];
  }

  #listen(
    id: string,
    headers: HeaderPairs,
    hear: (frame: Frame, done: () => void) => void,
    patienceMs?: number,
  ): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.#fault) return reject(this.#fault);
      const end = (error?: Error): void => {
        clearTimeout(silence);
        this.#current = null;
        if (error) reject(error);
        else resolve();
      };
      const silence = patienceMs === undefined ? undefined : setTimeout(end, patienceMs);
      this.#current = {
        id,
        hear(frame) {
          silence?.refresh();
          hear(frame, end);
        },
        fail: end,
      };
      this.#connection.tell("SUBSCRIBE", headers);
    });
  }
}
