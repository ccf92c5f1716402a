import type { Clock, OriginState, OutputAnswer, SourceSettings } from "@respool/core";
import { DELIVERED, transient } from "../../answers.ts";
import type { AddressGuard } from "../../network/address-guard.ts";
import { type Broker, type Consumer, type Lane, PREFETCH } from "../broker.ts";
import { mayHaveHiddenBody, readDeadLetter } from "./dead-letter.ts";
import { publicationOf } from "./publication.ts";
import { Refusal, StompConnection } from "./stomp-connection.ts";

function answerTo(error: Error): OutputAnswer {
  if (!(error instanceof Refusal)) throw error;
  const text = `ActiveMQ refused the message: ${error.message}`;
  if (error.message.includes("is not authorized"))
    return { kind: "permanent", reason: "permission-lost", error: text };
  return /is full|limit|stopping|stopped/i.test(error.message)
    ? transient(text)
    : { kind: "permanent", reason: "refused", error: text };
}

export class ActiveMq implements Broker {
  /** Each is a connection, as ActiveMQ flushes one message of a connection at a time. */
  readonly maxLanes = 8;
  readonly #settings: SourceSettings;
  readonly #guard: AddressGuard;
  readonly #clock: Clock;

  constructor(settings: SourceSettings, guard: AddressGuard, clock: Clock) {
    this.#settings = settings;
    this.#guard = guard;
    this.#clock = clock;
  }

  async look(signal: AbortSignal): Promise<null> {
    await this.#subscribe(new StompConnection(this.#settings, this.#guard), 0, signal);
    return null;
  }

  async inspect(): Promise<OriginState> {
    return { consumers: null, waiting: null };
  }

  async consume({ letter, lost }: Consumer, signal: AbortSignal): Promise<() => Promise<void>> {
    let leftAlone = 0;
    const connection: StompConnection = new StompConnection(this.#settings, this.#guard, {
      lost,
      message: (frame) => {
        if (!mayHaveHiddenBody(frame)) {
          const id = new Map(frame.headers).get("ack") ?? "";
          const acknowledge = (): void => connection.tell("ACK", [["id", id]]);
          letter({ ...readDeadLetter(frame, this.#settings), acknowledge });
          return;
        }
        // To acknowledge it would destroy a body that was never seen.
        leftAlone += 1;
        if (leftAlone === PREFETCH)
          lost(
            new Error(
              `${PREFETCH} map, object, stream or empty messages block the queue. STOMP cannot carry their bodies, so move them elsewhere`,
            ),
          );
      },
    });
    await this.#subscribe(connection, PREFETCH, signal);
    return () => connection.request("DISCONNECT", []);
  }

  openLane(queue: string | null): Lane {
    const named = this.#settings;
    let connection: StompConnection | undefined;
    return {
      get isOpen() {
        return connection?.isOpen ?? false;
      },
      send: async (message) => {
        const headers = message && publicationOf(message, { queue, named, now: this.#clock.now() });
        connection ??= new StompConnection(this.#settings, this.#guard);
        await connection.opened;
        if (!headers) return DELIVERED;
        return connection.request("SEND", headers, message.body).then(() => DELIVERED, answerTo);
      },
      close: () => connection?.close(),
    };
  }

  async #subscribe(connection: StompConnection, prefetch: number, signal: AbortSignal): Promise<void> {
    const { queue } = this.#settings;
    signal.addEventListener("abort", () => connection.close());
    await connection.opened;
    await connection
      .request("SUBSCRIBE", [
        ["id", "respool"],
        ["destination", `/queue/${queue}`],
        ["ack", "client-individual"],
        ["activemq.prefetchSize", String(prefetch)],
      ])
      .catch((error: Error) => {
        throw error instanceof Refusal
          ? new Error(`Cannot read the queue "${queue}": ${error.message}`)
          : error;
      });
  }
}
