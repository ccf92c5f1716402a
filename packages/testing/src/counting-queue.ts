import type { Drain, DrainListener, SourceConnector } from "@respool/core";

interface Queued {
  body: string;
  /** How often it was handed back. */
  returns: number;
  isHandedOut: boolean;
}

/** A dead-letter queue that keeps a window and counts each delivery, as a quorum queue does. Its letters have no id. */
export class CountingQueue {
  readonly messages = new Set<Queued>();
  window = 0;
  #listener: DrainListener | null = null;

  add(bodies: readonly string[]): void {
    for (const body of bodies) this.messages.add({ body, returns: 0, isHandedOut: false });
    this.#deliver();
  }

  /** As at a consumer timeout. */
  disconnect(): void {
    this.#hangUp()?.ended("delivery acknowledgement timed out");
  }

  readonly drain: SourceConnector["drain"] = (_, listener, window): Drain => {
    const limit = async (count: number): Promise<void> => {
      this.window = count;
      this.#deliver();
    };
    queueMicrotask(() => {
      this.#listener = listener;
      listener.opened();
      void limit(window);
    });
    return { limit, close: async () => void (this.#listener === listener && this.#hangUp()) };
  };

  #hangUp(): DrainListener | null {
    const listener = this.#listener;
    this.#listener = null;
    for (const message of this.messages) {
      if (message.isHandedOut) message.returns += 1;
      message.isHandedOut = false;
    }
    return listener;
  }

  #deliver(): void {
    const listener = this.#listener;
    for (const message of [...this.messages].slice(0, this.window)) {
      if (!listener || message.isHandedOut) continue;
      message.isHandedOut = true;
      listener.letter({
        ...{ contentType: null, headers: [], native: "{}", replayMark: null, identity: null },
        ...{ origin: { queue: "orders" }, reason: "refused", error: "no stock" },
        body: Buffer.from(message.body),
        fingerprint: () => message.body,
        mayBeRepeat: message.returns > 0,
        acknowledge: () => {
          if (listener !== this.#listener) return;
          this.messages.delete(message);
          this.#deliver();
        },
      });
    }
  }
}
