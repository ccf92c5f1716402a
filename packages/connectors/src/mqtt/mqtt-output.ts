import type { MqttSettings, OutgoingMessage, Output, OutputAnswer } from "@respool/core";
import type { Clock } from "@respool/runtime";
import { CLOSED, permanent, withoutPassword } from "../answers.ts";
import type { AddressGuard } from "../network/address-guard.ts";
import { BrokerConnection, type Send } from "./broker-connection.ts";
import { type MqttPublish, publicationOf } from "./publication.ts";

/** A body of this size is no likely reason for a hang-up. */
const SMALL_BYTES = 256;

export class MqttOutput implements Output {
  readonly #settings: MqttSettings;
  readonly #clock: Clock;
  readonly #guard: AddressGuard;
  #connections: BrokerConnection[] = [];
  #shared: BrokerConnection | null = null;
  #closed = false;
  #mostBytesTaken: number | null = null;

  constructor(settings: MqttSettings, { clock, guard }: { clock: Clock; guard: AddressGuard }) {
    this.#settings = settings;
    this.#clock = clock;
    this.#guard = guard;
  }

  async send(message: OutgoingMessage): Promise<OutputAnswer> {
    const publication = publicationOf(this.#settings, message);
    if ("fault" in publication) return permanent("refused", `Cannot be sent over MQTT: ${publication.fault}`);
    const answer = await this.#publish(publication);
    const bytes = message.body.length;
    if (answer.kind === "delivered") this.#mostBytesTaken = Math.max(this.#mostBytesTaken ?? 0, bytes);
    // A broker that hangs up on everything must still count as an outage.
    const isOversized = bytes > Math.max(2 * (this.#mostBytesTaken ?? Infinity), SMALL_BYTES);
    return answer.kind === "transient" && answer.provoked && isOversized
      ? { ...answer, oversized: true }
      : answer;
  }

  check(): Promise<OutputAnswer> {
    return this.#publish(null);
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const connection of this.#connections) connection.end(CLOSED);
  }

  #connect(): BrokerConnection {
    const next = new BrokerConnection(this.#settings, this.#guard);
    this.#connections = [...this.#connections.filter(({ state }) => state !== "ended"), next];
    return next;
  }

  /**
   * A broker that hangs up may be going down, or object to one of the messages under way. So each of them gets
   * a connection of its own: only if that is accepted, and lost too, is the message the cause.
   */
  #publish(publication: MqttPublish | null): Promise<OutputAnswer> {
    if (this.#closed) return Promise.resolve(CLOSED);
    if (this.#shared?.state !== "open") this.#shared = this.#connect();
    let connection = this.#shared;
    let isAlone = false;
    return new Promise((resolve) => {
      const cancelTimer = this.#clock.after(this.#settings.timeoutMs, () => connection.timeOut(send));
      const send: Send = {
        publication,
        answer: (answer) => {
          cancelTimer();
          resolve(withoutPassword(answer, this.#settings.password));
          if (isAlone) connection.end(CLOSED);
        },
        suspect: (ifGuilty) => {
          if (isAlone) return send.answer(ifGuilty);
          isAlone = true;
          connection = this.#connect();
          connection.add(send);
        },
      };
      connection.add(send);
    });
  }
}
