import type {
  DeadLetter,
  DrainListener,
  OriginState,
  OutgoingMessage,
  OutputAnswer,
  SourceConnector,
} from "@respool/core";
import { DELIVERED } from "./scripted-destination.ts";

type Held = Omit<DeadLetter, "acknowledge">;

/** Stands where a source's connector would, with one dead-letter queue that a test fills. */
export class ScriptedSource implements SourceConnector {
  /** Not acknowledged yet. */
  readonly held = new Set<Held>();
  readonly sent: (OutgoingMessage & { to: string | null })[] = [];
  answer: (message: OutgoingMessage) => OutputAnswer | Promise<OutputAnswer> = () => DELIVERED;
  /** Why it cannot be reached. */
  fault: string | null = null;
  origin: OriginState | null = { consumers: 1, waiting: 0 };
  deadLetters: OriginState = { consumers: 1, waiting: 0 };
  losesAcknowledgements = false;
  #listener: DrainListener | null = null;

  deadLetter(body: string, more: Partial<Held> = {}): void {
    const plain = { contentType: null, headers: [], native: "{}", replayMark: null, identity: null };
    const failed = { origin: { queue: "orders" }, reason: "refused", error: "no stock" } as const;
    const letter = { body: Buffer.from(body), mayBeRepeat: false, ...plain, ...failed, ...more };
    this.held.add(letter);
    this.#deliver(letter);
  }

  reject({ body, toSource }: OutgoingMessage, more: Partial<Held> = {}): void {
    this.deadLetter(body.toString(), { replayMark: toSource?.replayMark, ...more });
  }

  disconnect(error: string): void {
    const listener = this.#listener;
    this.#listener = null;
    listener?.ended(error);
  }

  validateUrl(): null {
    return null;
  }

  async test(): ReturnType<SourceConnector["test"]> {
    return { error: this.fault, waiting: this.held.size };
  }

  async inspect(...[settings, queue]: Parameters<SourceConnector["inspect"]>): Promise<OriginState | null> {
    if (this.fault) return null;
    return queue === settings.queue ? this.deadLetters : this.origin;
  }

  drain(...[, listener]: Parameters<SourceConnector["drain"]>): ReturnType<SourceConnector["drain"]> {
    queueMicrotask(() => {
      if (this.fault) return listener.ended(this.fault);
      this.#listener = listener;
      listener.opened();
      for (const letter of this.held) this.#deliver(letter);
    });
    return {
      close: async () => {
        if (this.#listener === listener) this.#listener = null;
      },
    };
  }

  openOutput(
    ...[, { queue }]: Parameters<SourceConnector["openOutput"]>
  ): ReturnType<SourceConnector["openOutput"]> {
    return {
      send: async (message) => {
        this.sent.push({ ...message, to: queue });
        return this.answer(message);
      },
      close: async () => undefined,
    };
  }

  #deliver(letter: Held): void {
    if (!this.#listener) return;
    this.#listener.letter({
      ...letter,
      acknowledge: () => void (this.losesAcknowledgements || this.held.delete(letter)),
    });
    letter.mayBeRepeat = true;
  }
}
