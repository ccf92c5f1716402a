import { randomBytes } from "node:crypto";
import type { Socket } from "node:net";
import type { MqttSettings, OutputAnswer } from "@respool/core";
import type { MqttClient, Packet } from "mqtt";
import { cannotConnect, DELIVERED, transient } from "../answers.ts";
import type { AddressGuard } from "../network/address-guard.ts";
import { faultText } from "../network/fault-text.ts";
import { guardedSocket, startTls } from "../network/guarded-socket.ts";
import type { MqttPublish } from "./publication.ts";
import { connectAnswer, hangUp, limitAnswer, publishAnswer, reasonText } from "./reason-answer.ts";

export interface Send {
  /** Null only waits for the connection. */
  publication: MqttPublish | null;
  answer(answer: OutputAnswer): void;
  /** In place of `answer`, when the broker hung up and some message may be why. */
  suspect(ifGuilty: OutputAnswer): void;
}

/** One connection with a clean session. It never reconnects, so only the queue sends a message again. */
export class BrokerConnection {
  readonly #settings: MqttSettings;
  readonly #url: URL;
  readonly #waiting = new Set<Send>();
  readonly #inFlight = new Set<Send>();
  readonly #unanswered = new Set<Send>();
  #client: MqttClient | null = null;
  #words: Readonly<Record<number, string>> = {};
  /** The broker's Receive Maximum, which the library does not keep to. 0 until it has accepted. */
  #window = 0;
  #state: "open" | "retired" | "ended" = "open";

  constructor(settings: MqttSettings, guard: AddressGuard) {
    this.#settings = settings;
    this.#url = new URL(settings.url);
    this.#connect(guard).catch((error: Error) => this.#lose(faultText(error)));
  }

  get state(): "open" | "retired" | "ended" {
    return this.#state;
  }

  add(send: Send): void {
    this.#unanswered.add(send);
    this.#waiting.add(send);
    this.#pump();
  }

  /** The connection may be dead, so it takes no more, and ends after the sends that it has. */
  timeOut(send: Send): void {
    const { timeoutMs } = this.#settings;
    if (this.#window === 0) {
      this.#lose(`no connection after ${timeoutMs} ms`);
      return;
    }
    if (this.#state === "open") this.#state = "retired";
    // One that was sent stays in flight, as the broker still counts it against its Receive Maximum.
    this.#waiting.delete(send);
    this.#answer(send, transient(`No answer after ${timeoutMs} ms`));
  }

  end(answer: OutputAnswer): void {
    if (this.#state === "ended") return;
    this.#state = "ended";
    for (const send of this.#unanswered) send.answer(answer);
    this.#unanswered.clear();
    this.#waiting.clear();
    this.#client?.end(true);
  }

  async #connect(guard: AddressGuard): Promise<void> {
    const { MqttClient, ReasonCodes } = await import("mqtt");
    if (this.#state === "ended") return;
    const { version, username, password, timeoutMs } = this.#settings;
    this.#words = ReasonCodes;
    const client = new MqttClient(() => this.#openSocket(guard), {
      protocolVersion: version === "5" ? 5 : 4,
      // Each node has a connection of its own. Every broker takes 23 letters and digits.
      clientId: `respool${randomBytes(8).toString("hex")}`,
      ...(username !== null && { username, password: password ?? undefined }),
      reconnectPeriod: 0,
      queueQoSZero: false,
      // The send times out first.
      connectTimeout: timeoutMs + 1_000,
    });
    this.#client = client;
    client.on("packetreceive", (packet) => this.#onPacket(packet));
    client.on("connect", ({ properties }) => {
      this.#window = properties?.receiveMaximum ?? 65_535;
      this.#pump();
    });
    client.on("error", (error) => this.#lose(faultText(error as Error)));
    client.on("close", () => this.#lose("connection closed by the other side"));
  }

  #openSocket(guard: AddressGuard): Socket {
    const isTls = this.#url.protocol === "mqtts:";
    const socket = guardedSocket(this.#url, isTls ? 8883 : 1883, guard).connect(0);
    // The library passes on only the errors that have a code.
    const lose = (error: Error): void => this.#lose(faultText(error));
    socket.on("error", lose);
    return !isTls || socket.destroyed ? socket : startTls(socket, this.#url).on("error", lose);
  }

  #onPacket(packet: Packet): void {
    if (packet.cmd === "connack") {
      const code = packet.reasonCode ?? packet.returnCode ?? 0;
      if (code !== 0) this.end(connectAnswer(code, this.#text(code, packet.properties?.reasonString)));
    } else if (packet.cmd === "disconnect") {
      const code = packet.reasonCode ?? 0;
      this.#lose(this.#text(code, packet.properties?.reasonString), code);
    }
  }

  #text(code: number, reasonString: string | undefined): string {
    return reasonText(code, this.#words[code] || "Closed", reasonString);
  }

  #lose(why: string, code?: number): void {
    if (this.#state === "ended") return;
    if (this.#window === 0) {
      this.end(cannotConnect(this.#url, why));
      return;
    }
    const { answer, ifGuilty } = hangUp(this.#url, why, code);
    const suspects = ifGuilty ? [...this.#unanswered] : [];
    for (const send of suspects) this.#unanswered.delete(send);
    this.end(answer);
    if (ifGuilty) for (const send of suspects) send.suspect(ifGuilty);
  }

  #pump(): void {
    for (const send of this.#waiting) {
      if (this.#inFlight.size >= this.#window) return;
      this.#waiting.delete(send);
      this.#inFlight.add(send);
      this.#publish(send).then((answer) => {
        this.#inFlight.delete(send);
        this.#answer(send, answer);
        this.#pump();
      });
    }
  }

  #publish({ publication }: Send): Promise<OutputAnswer> {
    return new Promise((resolve) => {
      if (!publication) return resolve(DELIVERED);
      const { topic, body, options } = publication;
      this.#client?.publish(topic, body, options, (error, packet) => {
        if (!error) return resolve(DELIVERED);
        const code = "code" in error ? error.code : null;
        if (error.message.startsWith("Publish refused: ")) return resolve(limitAnswer(error.message));
        if (typeof code !== "number") return this.#lose(faultText(error as Error));
        const isAck = packet?.cmd === "puback" || packet?.cmd === "pubrec";
        resolve(
          publishAnswer(code, this.#text(code, isAck ? packet.properties?.reasonString : error.message)),
        );
      });
    });
  }

  #answer(send: Send, answer: OutputAnswer): void {
    if (this.#unanswered.delete(send)) send.answer(answer);
    if (this.#state === "retired" && this.#unanswered.size === 0) this.end(answer);
  }
}
