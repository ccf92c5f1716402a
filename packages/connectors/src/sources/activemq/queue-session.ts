import type { HeaderPairs, SourceSettings } from "@respool/core";
import type { AddressGuard } from "../../network/address-guard.ts";
import { identityOf } from "./dead-letter.ts";
import type { Frame } from "./frame.ts";
import { endsBrowse, LARGEST_BODY_BYTES } from "./frame-reader.ts";
import { ErrorFrame, StompConnection } from "./stomp-connection.ts";

/** As many as ActiveMQ shows a browser under its default policy. */
export const MOST_BROWSED = 400;

export interface BrowsedMessage {
  id: string;
  identity: string;
  frame: Frame;
}

function browsed(frame: Frame): BrowsedMessage {
  return { id: new Map(frame.headers).get("message-id") ?? "", identity: identityOf(frame), frame };
}

/** A header may have 10,240 bytes, and the selector's other conditions need some. */
const LIST_BYTES = 9_000;

/** Splits message ids into lists for `JMSMessageID IN (…)`, each of which fits in a header. */
export function idLists(ids: Iterable<string>): { ids: string[]; text: string }[] {
  const lists: { ids: string[]; text: string }[] = [];
  let roomBytes = 0;
  for (const id of ids) {
    const literal = `'${id.replaceAll("'", "''")}'`;
    const bytes = Buffer.byteLength(literal.replace(/[\\\n\r:]/g, "..")) + 1;
    const last = lists.at(-1);
    if (last && bytes <= roomBytes) {
      last.ids.push(id);
      last.text += `,${literal}`;
      roomBytes -= bytes;
    } else {
      lists.push({ ids: [id], text: literal });
      roomBytes = LIST_BYTES - bytes;
    }
  }
  return lists;
}

/** Browses one queue and removes chosen messages from it, one call at a time. */
export class QueueSession {
  readonly #connection: StompConnection;
  readonly #queue: string;
  #subscriptions = 0;
  #current: { id: string; onFrame(frame: Frame): void; fail(error: Error): void } | null = null;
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
        if (new Map(frame.headers).get("subscription") === this.#current?.id) this.#current?.onFrame(frame);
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
      throw error instanceof ErrorFrame
        ? new Error(`Cannot read the queue "${this.#queue}": ${error.message}`)
        : error;
    }
    await this.#connection.request("UNSUBSCRIBE", [["id", "test"]]);
  }

  /** The first messages that match. A browse is no delivery, so ActiveMQ counts nothing. */
  async browse(selector: string): Promise<BrowsedMessage[]> {
    const found: BrowsedMessage[] = [];
    let bytes = 0;
    let isCutShort = false;
    const id = `${this.#connection.browsePrefix}${++this.#subscriptions}`;
    // One more, as a frame is known to have ended only when the next begins.
    const headers: HeaderPairs = [...this.#subscription(id, selector, MOST_BROWSED + 1), ["browser", "true"]];
    await this.#listen(id, headers, (frame, done) => {
      if (endsBrowse(frame)) return done();
      found.push(browsed(frame));
      bytes += frame.body.length;
      isCutShort = found.length === MOST_BROWSED || bytes > LARGEST_BODY_BYTES;
      if (isCutShort) done();
    });
    this.#connection.send("UNSUBSCRIBE", [["id", id]]);
    // Its end frame completes the last of those that were on their way.
    if (isCutShort) await this.browse("FALSE");
    return found;
  }

  /** Resolves with the identities of those removed. Another consumer may have some, so it waits only `waitMs`. */
  async remove(messages: readonly BrowsedMessage[], waitMs: number): Promise<Set<string>> {
    const wanted = new Set(messages.map(({ identity }) => identity));
    const removed = new Set<string>();
    for (const { ids, text } of idLists(new Set(messages.map(({ id }) => id)))) {
      const id = `remove-${++this.#subscriptions}`;
      let missing = ids.length;
      const onFrame = (frame: Frame, done: () => void): void => {
        const identity = identityOf(frame);
        if (!wanted.has(identity)) return;
        this.#connection.send("ACK", [["id", new Map(frame.headers).get("ack") ?? ""]]);
        removed.add(identity);
        if (--missing === 0) done();
      };
      await this.#listen(
        id,
        this.#subscription(id, `JMSMessageID IN (${text})`, ids.length),
        onFrame,
        waitMs,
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
    onFrame: (frame: Frame, done: () => void) => void,
    waitMs?: number,
  ): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.#fault) return reject(this.#fault);
      const end = (error?: Error): void => {
        clearTimeout(silence);
        this.#current = null;
        if (error) reject(error);
        else resolve();
      };
      const silence = waitMs === undefined ? undefined : setTimeout(end, waitMs);
      this.#current = {
        id,
        onFrame(frame) {
          silence?.refresh();
          onFrame(frame, end);
        },
        fail: end,
      };
      this.#connection.send("SUBSCRIBE", headers);
    });
  }
}
