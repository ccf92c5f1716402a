import { createHash } from "node:crypto";
import type { OutgoingMessage, Output, OutputAnswer } from "@respool/core";
import type { Clock } from "@respool/runtime";
import { CLOSED, DELIVERED, permanent, transient, unreachable, withoutPassword } from "../answers.ts";
import { type Sender, type SourceBroker, Unsendable } from "./broker.ts";

type Senders = Pick<SourceBroker, "maxSenders" | "openSender">;

interface Send {
  message: OutgoingMessage | null;
  answer(answer: OutputAnswer): void;
}

interface Options {
  queue: string | null;
  timeoutMs: number;
  password: string | null;
  clock: Clock;
}

function answerTo(error: Error): OutputAnswer {
  if (!(error instanceof Unsendable)) return unreachable(error.message);
  return permanent(error.reason, error.message);
}

/** The same for each attempt of one sending. A message that has come back since has another envelope. */
function sendingOf({ idempotencyKey, toSource, body }: OutgoingMessage): string {
  return createHash("sha256")
    .update(JSON.stringify([idempotencyKey, toSource?.envelope?.native]))
    .update(body)
    .digest("base64");
}

/** Shares the sends out among a broker's senders, which it opens as they are needed. */
export class SourceOutput implements Output {
  readonly #broker: Senders;
  readonly #options: Options;
  readonly #waiting = new Set<Send>();
  readonly #busy = new Map<Send, Sender>();
  /** Answered as an outage, with this reason, and still on their senders: to send them again would double them. */
  readonly #stalled = new Map<Send, string>();
  /** Stalled sendings that the broker has confirmed since. */
  readonly #confirmedLate = new Set<string>();
  #idle: Sender[] = [];
  #closed = false;

  constructor(broker: Senders, options: Options) {
    this.#broker = broker;
    this.#options = options;
  }

  send(message: OutgoingMessage): Promise<OutputAnswer> {
    return this.#add(message);
  }

  check(): Promise<OutputAnswer> {
    return this.#add(null);
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const send of [...this.#waiting, ...this.#busy.keys()]) this.#abandon(send, CLOSED);
    for (const sender of this.#idle.splice(0)) sender.close();
  }

  #add(message: OutgoingMessage | null): Promise<OutputAnswer> {
    if (this.#closed) return Promise.resolve(CLOSED);
    const { clock, timeoutMs, password } = this.#options;
    return new Promise((resolve) => {
      const cancelTimer = clock.after(timeoutMs, () => this.#timeOut(send));
      const send: Send = {
        message,
        answer(answer) {
          cancelTimer();
          resolve(withoutPassword(answer, password));
        },
      };
      this.#waiting.add(send);
      this.#pump();
    });
  }

  #timeOut(send: Send): void {
    const sender = this.#busy.get(send);
    const [anyStall] = [
      ...this.#stalled.values(),
      ...[...this.#busy.values()].flatMap(({ stall }) => stall ?? []),
    ];
    const stall = sender ? sender.stall : anyStall;
    if (sender && stall) {
      this.#stalled.set(send, stall);
      send.answer(unreachable(stall));
      return;
    }
    const isConnecting = sender?.isOpen === false;
    const late = `No ${isConnecting ? "connection" : "answer"} after ${this.#options.timeoutMs} ms`;
    this.#abandon(send, stall || isConnecting ? unreachable(stall ?? late) : transient(late));
    this.#pump();
  }

  #abandon(send: Send, answer: OutputAnswer): void {
    this.#busy.get(send)?.close();
    this.#busy.delete(send);
    this.#waiting.delete(send);
    send.answer(answer);
  }

  #pump(): void {
    for (const sender of this.#idle) if (!sender.isOpen) sender.close();
    this.#idle = this.#idle.filter((sender) => sender.isOpen);
    for (const send of this.#waiting) {
      if (this.#stalled.size > 0 || this.#busy.size >= this.#broker.maxSenders) return;
      if (
        send.message &&
        this.#confirmedLate.size > 0 &&
        this.#confirmedLate.delete(sendingOf(send.message))
      ) {
        this.#abandon(send, DELIVERED);
        continue;
      }
      const sender = this.#idle.pop() ?? this.#broker.openSender(this.#options.queue);
      this.#waiting.delete(send);
      this.#busy.set(send, sender);
      sender
        .send(send.message)
        .catch(answerTo)
        .then((answer) => {
          if (!this.#busy.delete(send)) return;
          if (this.#stalled.delete(send) && send.message && answer.kind === "delivered")
            this.#confirmedLate.add(sendingOf(send.message));
          this.#idle.push(sender);
          send.answer(answer);
          this.#pump();
        });
    }
  }
}
