import { Refusal } from "@respool/contracts";
import type { Addressed, SessionLink, Unsendable } from "@respool/runtime";
import type { ProtocolOptions } from "../wire/protocol.ts";
import type { Wire, WireHandler } from "../wire/wire.ts";
import { Fields } from "./codec/fields.ts";
import { type Frame, Framer } from "./codec/framer.ts";
import { readConnect, readVersion } from "./codec/read-connect.ts";
import type { Client } from "./handlers/client.ts";
import { acceptConnect, keepAliveOf, mostPublishBytes, openSession } from "./handlers/connect.ts";
import { CONNECT, handlePacket, PUBLISH } from "./handlers/handle-packet.ts";
import { InOrder } from "./in-order.ts";
import { MQTT_LIMITS } from "./limits.ts";
import { PacketWriter } from "./packet-writer.ts";
import { malformed, protocolError, REASON, reasonFor, Violation } from "./reason-codes.ts";

/** One socket: takes its packets in order, and joins it to a session of the core. */
export class MqttConnection implements WireHandler, SessionLink {
  readonly #wire: Wire;
  readonly #options: ProtocolOptions;
  readonly #onClosed: (finished: Promise<void>) => void;
  readonly #framer = new Framer();
  readonly #writer: PacketWriter;
  #client: Client | null = null;
  #accepted = false;
  /** The packets that wait behind one whose handler is not done. */
  #working: Promise<void> | null = null;
  /** Nothing more is read once the server has ended the connection. */
  #ended = false;
  #keepAliveMs = 0;
  #cancelKeepAlive: (() => void) | null = null;

  constructor(wire: Wire, options: ProtocolOptions, onClosed: (finished: Promise<void>) => void) {
    this.#wire = wire;
    this.#options = options;
    this.#onClosed = onClosed;
    this.#writer = new PacketWriter(wire);
  }

  data(chunk: Buffer): void {
    this.#framer.push(chunk);
    this.#watchSilence();
    if (!this.#working) this.#working = this.#work();
    else if (this.#framer.bufferedBytes > MQTT_LIMITS.connectBytes) this.#wire.pause("a packet", true);
  }

  writable(writable: boolean): void {
    this.#client?.session.outbound.setWritable(writable);
  }

  closed(): void {
    this.#cancelKeepAlive?.();
    this.#onClosed(this.#finish());
  }

  send(addressed: Addressed, packetId: number, repeated: boolean): Unsendable | null {
    if (!this.#wire.isOpen) return { reason: "closed" };
    return this.#writer.publish(addressed, packetId, repeated, this.#options.broker.clock.now());
  }

  release(packetId: number): void {
    this.#writer.ack("pubrel", packetId);
  }

  pauseReading(paused: boolean): void {
    this.#wire.pause("commits", paused);
  }

  takenOver(): void {
    this.fail(new Violation(REASON.takenOver, "Another connection has this client id now."));
  }

  end(why: Refusal): void {
    this.fail(why);
  }

  /** MQTT 5, 4.13. */
  fail(error: unknown): void {
    const isExpected = error instanceof Refusal || error instanceof Violation;
    if (!isExpected)
      this.#options.logger.error({ err: error, address: this.#wire.address }, "An MQTT connection failed");
    const reason = isExpected ? error.message : "The server failed. Its log says how.";
    if (!this.#accepted) this.#writer.refuseConnect(reasonFor(error, "connack"), reason);
    else if (this.#writer.version === 5)
      this.#writer.explain({ cmd: "disconnect", reasonCode: reasonFor(error, "disconnect") }, reason);
    this.#close();
  }

  #close(): void {
    this.#ended = true;
    this.#wire.end();
  }

  /** Handles the whole packets that it has. Returns a promise if one of them makes the rest wait. */
  #work(): Promise<void> | null {
    try {
      while (!this.#ended) {
        const frame = this.#framer.next((type) => this.#mostBytes(type));
        if (!frame) break;
        const handled = this.#client ? handlePacket(this.#client, frame) : this.#connect(frame);
        if (handled) return handled.catch((error) => this.fail(error)).then(() => this.#goOn());
      }
    } catch (error) {
      this.fail(error);
    }
    return null;
  }

  #goOn(): void {
    this.#working = this.#work();
    if (!this.#working) this.#wire.pause("a packet", false);
  }

  #mostBytes(type: number): number {
    if (this.#client) return type === PUBLISH ? mostPublishBytes(this.#options) : MQTT_LIMITS.controlBytes;
    if (type !== CONNECT) throw protocolError("The first packet must be CONNECT.");
    return MQTT_LIMITS.connectBytes;
  }

  async #connect({ flags, body }: Frame): Promise<void> {
    const options = this.#options;
    const writer = this.#writer;
    const fields = new Fields(body);
    writer.version = readVersion(fields);
    if (flags !== 0) throw malformed("The packet's reserved flags are wrong.");
    const connect = readConnect(fields, writer.version);
    writer.respect(connect.properties);
    const session = await openSession(connect, {
      options,
      wire: this.#wire,
      version: writer.version,
      link: this,
    });
    this.#client = this.#clientOf(session);
    // MQTT 5, 3.1.2.5: a will belongs to a connection that was accepted.
    if (this.#ended) session.will = null;
    acceptConnect(connect, session, writer, options);
    this.#accepted = true;
    // MQTT 5, 3.1.2.10.
    this.#keepAliveMs = keepAliveOf(connect, writer.version, options) * 1_500;
    this.#watchSilence();
    session.outbound.start();
  }

  /** Apart from `#connect`, so that the closures do not pin the chunk that CONNECT came in. */
  #clientOf(session: Client["session"]): Client {
    const fail = (error: unknown): void => this.fail(error);
    return {
      session,
      writer: this.#writer,
      acks: new InOrder(),
      aliases: [],
      fail,
      close: () => this.#close(),
    };
  }

  #watchSilence(): void {
    if (this.#keepAliveMs === 0 || !this.#wire.isOpen) return;
    this.#cancelKeepAlive?.();
    this.#cancelKeepAlive = this.#options.broker.clock.after(this.#keepAliveMs, () => {
      if (this.#wire.isPaused) this.#watchSilence();
      else this.fail(new Violation(REASON.keepAliveTimeout, "Nothing came within the keep-alive time."));
    });
  }

  /** A client may send its last packets and close at once. They still count, its DISCONNECT among them. */
  async #finish(): Promise<void> {
    const { broker, logger } = this.#options;
    while (this.#working) await this.#working;
    if (!this.#client) return;
    await broker.sessions.disconnect(this.#client.session).catch((error) => {
      logger.error({ err: error, address: this.#wire.address }, "An MQTT session could not be saved");
    });
  }
}
