import type { Protocol, ProtocolOptions } from "../wire/protocol.ts";
import type { Wire, WireHandler } from "../wire/wire.ts";
import { ClientIds } from "./client-ids.ts";
import { Fields } from "./codec/fields.ts";
import { type Frame, Framer, PACKET } from "./codec/framer.ts";
import { readConnect, readVersion } from "./codec/read-connect.ts";
import { acceptConnect, keepAliveOf, openSession } from "./connect.ts";
import { MQTT_LIMITS, mostPublishBytes } from "./limits.ts";
import { PacketWriter } from "./packet-writer.ts";
import { malformed, protocolError, REASON, Violation } from "./reason-codes.ts";
import type { MqttSession } from "./session.ts";

/** One socket: takes its packets in order, and hands them to its session. */
class MqttConnection implements WireHandler {
  readonly #wire: Wire;
  readonly #options: ProtocolOptions;
  readonly #clientIds: ClientIds;
  readonly #onClosed: (finished: Promise<void>) => void;
  readonly #framer = new Framer();
  readonly #writer: PacketWriter;
  #session: MqttSession | null = null;
  /** The packets that wait behind one whose handler is not done. */
  #working: Promise<void> | null = null;
  #keepAliveMs = 0;
  #cancelKeepAlive: (() => void) | null = null;

  constructor(
    wire: Wire,
    options: ProtocolOptions,
    clientIds: ClientIds,
    onClosed: (finished: Promise<void>) => void,
  ) {
    this.#wire = wire;
    this.#options = options;
    this.#clientIds = clientIds;
    this.#onClosed = onClosed;
    this.#writer = new PacketWriter(wire, options.logger);
  }

  data(chunk: Buffer): void {
    this.#framer.push(chunk);
    this.#watchSilence();
    if (!this.#working) this.#working = this.#work();
    else if (this.#framer.bufferedBytes > MQTT_LIMITS.connectBytes) this.#wire.pause("a packet", true);
  }

  writable(writable: boolean): void {
    this.#session?.outbound.setWritable(writable);
  }

  closed(): void {
    this.#cancelKeepAlive?.();
    this.#onClosed(this.#finish());
  }

  /** Handles the whole packets that it has. Returns a promise if one of them makes the rest wait. */
  #work(): Promise<void> | null {
    try {
      while (!this.#writer.hasEnded) {
        const frame = this.#framer.next((type) => this.#mostBytes(type));
        if (!frame) break;
        const handled = this.#session ? this.#session.handle(frame) : this.#connect(frame);
        if (handled) return handled.catch((error) => this.#writer.fail(error)).then(() => this.#goOn());
      }
    } catch (error) {
      this.#writer.fail(error);
    }
    return null;
  }

  #goOn(): void {
    this.#working = this.#work();
    if (!this.#working) this.#wire.pause("a packet", false);
  }

  #mostBytes(type: number): number {
    if (this.#session)
      return type === PACKET.publish
        ? mostPublishBytes(this.#options.broker.maxBodyBytes)
        : MQTT_LIMITS.controlBytes;
    if (type !== PACKET.connect) throw protocolError("The first packet must be CONNECT.");
    return MQTT_LIMITS.connectBytes;
  }

  async #connect({ flags, body }: Frame): Promise<void> {
    const options = this.#options;
    const writer = this.#writer;
    const fields = new Fields(body);
    writer.version = readVersion(fields);
    if (flags !== 0) throw malformed("The packet's reserved flags are wrong.");
    const connect = readConnect(fields, writer.version);
    writer.applyLimits(connect.properties);
    const session = await openSession(connect, this.#wire, writer, this.#clientIds, options);
    this.#session = session;
    // MQTT 5, 3.1.2.5: a will belongs to a connection that was accepted.
    if (writer.hasEnded) session.will = null;
    acceptConnect(connect, session, writer, options);
    // MQTT 5, 3.1.2.10.
    this.#keepAliveMs = keepAliveOf(connect, writer.version, options) * 1_500;
    this.#watchSilence();
    session.outbound.start();
  }

  #watchSilence(): void {
    if (this.#keepAliveMs === 0 || !this.#wire.isOpen) return;
    this.#cancelKeepAlive?.();
    this.#cancelKeepAlive = this.#options.broker.clock.after(this.#keepAliveMs, () => {
      if (this.#wire.isPaused) this.#watchSilence();
      else
        this.#writer.fail(new Violation(REASON.keepAliveTimeout, "Nothing came within the keep-alive time."));
    });
  }

  /** A client may send its last packets and close at once. They still count, its DISCONNECT among them. */
  async #finish(): Promise<void> {
    const { logger } = this.#options;
    while (this.#working) await this.#working;
    if (!this.#session) return;
    await this.#clientIds.disconnect(this.#session).catch((error) => {
      logger.error({ err: error, address: this.#wire.address }, "An MQTT session could not be saved");
    });
  }
}

/** MQTT 3.1.1 and 5. Call it once on every node, with or without a port: wills and expiry run from here. */
export async function createMqtt(options: ProtocolOptions): Promise<Protocol> {
  const clientIds = new ClientIds(options.broker, options.logger);
  const finishing = new Set<Promise<void>>();
  const onClosed = (finished: Promise<void>): void => {
    finishing.add(finished);
    void finished.then(() => finishing.delete(finished));
  };
  return {
    // MQTT 5, 6.
    subprotocols: ["mqtt"],
    usesText: false,
    accept: (wire) => new MqttConnection(wire, options, clientIds, onClosed),
    stop: async () => void (await Promise.all(finishing)),
  };
}
