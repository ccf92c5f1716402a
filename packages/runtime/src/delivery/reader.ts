import { Refusal } from "@respool/contracts";
import type { Delivery, Loss, Outcome, Settlement } from "@respool/core";
import type { Blame, DeliveryWindow, Held } from "./delivery-window.ts";

/** MQTT has a client sent all that it left unacknowledged, and its networks drop often: only a repeat raises suspicion. */
const PLAIN_RESENDS = 2;
const RELEASE: Outcome = { kind: "release" };

export interface HeldDelivery extends Delivery {
  held: Held;
}

export interface ReaderOptions {
  /** How many messages it may hold unsettled. */
  prefetch: number;
  /** Called with messages in delivery order. */
  deliver(deliveries: HeldDelivery[]): void;
  /** For the reader of an MQTT session. */
  session?: { persistent: boolean; madeFor: Loss["madeFor"] };
}

/** What a reader needs of its queue's dispatcher. */
interface ReaderDispatcher {
  settle(settlement: Settlement): Promise<boolean>;
  wake(): void;
  leave(reader: Reader): Promise<void>;
}

/** A consumer on a socket. It holds each message until it settles it, or goes. */
export class Reader {
  readonly queue: string;
  /** Tells it apart on an exclusive queue. */
  readonly consumer: string;
  /** How the logs name it. */
  readonly label: string;
  readonly window: DeliveryWindow;
  writable = true;
  prefetch: number;
  readonly #dispatcher: ReaderDispatcher;
  readonly #deliver: ReaderOptions["deliver"];
  readonly #session: ReaderOptions["session"];
  readonly #end: (why: Refusal) => void;
  readonly #onClose: () => void;
  readonly #held = new Set<Held>();
  #lastProgressAt = 0;
  #closing: Promise<void> | null = null;

  constructor(
    dispatcher: ReaderDispatcher,
    options: ReaderOptions & {
      queue: string;
      consumer: string;
      label: string;
      window: DeliveryWindow;
      end(why: Refusal): void;
      onClose(): void;
    },
  ) {
    this.#dispatcher = dispatcher;
    this.queue = options.queue;
    this.consumer = options.consumer;
    this.label = options.label;
    this.window = options.window;
    this.window.readers.add(this);
    this.#session = options.session;
    this.prefetch = options.prefetch;
    this.#deliver = options.deliver;
    this.#end = options.end;
    this.#onClose = options.onClose;
  }

  get unsettled(): number {
    return this.#held.size;
  }

  get heldIds(): number[] {
    return [...this.#held].map(({ entryId }) => entryId);
  }

  /** Since when it has held messages and settled none. Infinity while it holds none. */
  silentSince(now: number): number {
    // The clock may have been set back.
    this.#lastProgressAt = Math.min(this.#lastProgressAt, now);
    return this.#held.size === 0 ? Infinity : this.#lastProgressAt;
  }

  get credit(): number {
    if (!this.writable || this.#closing) return 0;
    return Math.min(Math.max(this.prefetch - this.#held.size, 0), this.window.creditFor(this));
  }

  /** Resolves once it is on disk. False if the message was no longer this reader's, as after a purge. */
  settle(held: Held, outcome: Outcome): Promise<boolean> {
    if (!this.#held.delete(held)) return Promise.resolve(false);
    const { kind } = outcome;
    if (kind !== "release") this.#lastProgressAt = this.window.clock.now();
    this.window.drop(held, kind === "release" ? null : kind === "delivered" ? "acknowledged" : "failed");
    return this.#dispatcher.settle({ entryId: held.entryId, lease: held.lease, outcome });
  }

  /** Changes `prefetch` or `writable`. */
  regulate(change: Partial<Pick<Reader, "prefetch" | "writable">>): void {
    Object.assign(this, change);
    if (this.credit > 0) this.#dispatcher.wake();
  }

  wake(): void {
    this.#dispatcher.wake();
  }

  /** What it still holds goes back. With `blame` that was lost, and without it is simply released. */
  close(blame?: Blame): Promise<void> {
    this.#closing ??= (async () => {
      const settled = [...this.#held].map((held, index) =>
        blame ? this.#lose(held, { isLikeliest: index === 0, ...blame(held) }) : this.settle(held, RELEASE),
      );
      this.window.readers.delete(this);
      this.window.reserve(this, false);
      this.#onClose();
      await Promise.all([...settled, this.#dispatcher.leave(this)]);
    })();
    return this.#closing;
  }

  /** For the dispatcher. */
  give(deliveries: Delivery[]): void {
    if (this.#held.size === 0) this.#lastProgressAt = this.window.clock.now();
    const handed = deliveries.map(({ entry, message }) => {
      const { id: entryId, lease, jobId } = entry;
      const held = { entryId, lease, jobId };
      this.#held.add(held);
      return { entry, message, held };
    });
    if (handed[0])
      this.window.take(
        handed[0].entry,
        handed.map(({ held }) => held),
      );
    this.#deliver(handed);
  }

  /** For the dispatcher: a log replay has failed, and withdrawn its messages. */
  withdraw(jobId: number, reason: string): void {
    if ([...this.#held].some((held) => held.jobId === jobId))
      this.end(new Refusal("no-replay", `The replay failed. ${reason}`));
  }

  /** For the dispatcher. Its oldest message may be what hangs it, so if that was out before, it lets the rest pass for `asideMs`. */
  disconnect(why: Refusal, asideMs: number): void {
    const [oldest] = this.#held;
    if (oldest && oldest.lease > 1 && asideMs > 0 && !this.#session)
      void this.settle(oldest, { kind: "release", delayMs: asideMs });
    this.end(why);
  }

  end(why: Refusal): void {
    this.#end(why);
  }

  #lose(held: Held, blamed: Omit<Loss, "error">): Promise<boolean> {
    const { persistent = false, madeFor } = this.#session ?? {};
    const resends = madeFor !== undefined || (persistent && !blamed.alone);
    if (resends && held.lease <= PLAIN_RESENDS) return this.settle(held, RELEASE);
    this.#held.delete(held);
    this.window.drop(held, null);
    const loss = { ...blamed, madeFor, error: "The consumer left without acknowledging it" };
    return this.#dispatcher.settle({ entryId: held.entryId, lease: held.lease, loss });
  }
}
