import { ok } from "node:assert";
import { once } from "node:events";
import { connect, type Socket } from "node:net";
import mqttPacket, {
  type IConnackPacket,
  type IConnectPacket,
  type IPublishPacket,
  type ISubscription,
  type Packet,
} from "mqtt-packet";
import { onTestFinished } from "vitest";

export interface MqttServer {
  ports: { mqtt: number };
  adminToken: string;
}

export type ConnectOptions = Partial<IConnectPacket> & { token?: string };
type PacketOf<Cmd extends Packet["cmd"]> = Extract<Packet, { cmd: Cmd }>;

let clients = 0;

export function connectPacket(
  server: MqttServer,
  { token, ...options }: ConnectOptions = {},
): IConnectPacket {
  clients += 1;
  const password = Buffer.from(token ?? server.adminToken);
  const clientId = `raw-${clients}`;
  return {
    cmd: "connect",
    protocolVersion: 5,
    clientId,
    keepalive: 0,
    username: "default",
    password,
    ...options,
  };
}

export function publishPacket(
  topic: string,
  payload: string | Buffer,
  more: Partial<IPublishPacket> = {},
): IPublishPacket {
  return { cmd: "publish", topic, payload, qos: 1, messageId: 1, dup: false, retain: false, ...more };
}

/** A client that sends only what the test tells it to, and acknowledges nothing by itself. */
export class RawMqtt {
  readonly socket: Socket;
  readonly version: number;
  readonly closed: Promise<unknown>;
  connack: IConnackPacket | null = null;
  readonly #packets: Packet[] = [];
  #isClosed = false;
  #wake = (): void => undefined;

  constructor(server: MqttServer, version = 5) {
    this.version = version;
    const parser = mqttPacket.parser({ protocolVersion: version });
    parser.on("packet", (packet) => this.#packets.push(packet));
    this.socket = connect({ host: "127.0.0.1", port: server.ports.mqtt, noDelay: true });
    // "close" follows every error.
    this.socket.on("error", () => undefined);
    this.socket.on("data", (chunk) => {
      parser.parse(chunk);
      this.#wake();
    });
    this.closed = new Promise((resolve) => this.socket.on("close", resolve)).then(() => {
      this.#isClosed = true;
      this.#wake();
    });
    onTestFinished(() => void this.socket.destroy());
  }

  /** Resolves with the CONNACK, whatever that says. */
  static async connect(server: MqttServer, options: ConnectOptions = {}): Promise<RawMqtt> {
    const client = new RawMqtt(server, options.protocolVersion ?? 5);
    client.connack = await client.send(connectPacket(server, options)).next("connack");
    return client;
  }

  encode(...packets: (Packet | number[] | Buffer)[]): Buffer {
    const protocolVersion = this.version;
    return Buffer.concat(
      packets.map((one) => ("cmd" in one ? mqttPacket.generate(one, { protocolVersion }) : Buffer.from(one))),
    );
  }

  send(...packets: (Packet | number[] | Buffer)[]): this {
    this.socket.write(this.encode(...packets));
    return this;
  }

  ack(cmd: "puback" | "pubrec" | "pubrel" | "pubcomp", { messageId }: { messageId?: number }): this {
    return this.send({ cmd, messageId, reasonCode: 0 });
  }

  /** The first packet of these kinds that has not been taken. */
  async next<Cmd extends Packet["cmd"]>(...cmds: Cmd[]): Promise<PacketOf<Cmd>> {
    for (;;) {
      const index = this.#packets.findIndex((packet) => cmds.some((cmd) => cmd === packet.cmd));
      if (index >= 0) return this.#packets.splice(index, 1)[0] as PacketOf<Cmd>;
      ok(!this.#isClosed, `Closed before a ${cmds}, after ${JSON.stringify(this.#packets)}`);
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
  }

  async messages(count: number): Promise<IPublishPacket[]> {
    const messages: IPublishPacket[] = [];
    while (messages.length < count) messages.push(await this.next("publish"));
    return messages;
  }

  /** Takes all that has come before the answer to a ping. */
  async drain(): Promise<Packet[]> {
    await this.send({ cmd: "pingreq" }).next("pingresp");
    return this.#packets.splice(0);
  }

  /** Takes all that has come before the server closed. */
  async rest(): Promise<Packet[]> {
    await this.closed;
    return this.#packets.splice(0);
  }

  /** Resolves with the granted QoS, or the reason code. */
  async subscribe(topic: string, options: Partial<ISubscription> & { id?: number } = {}): Promise<unknown> {
    const { id, ...rest } = options;
    const subscriptions = [{ topic, qos: 1 as const, ...rest }];
    this.send({ cmd: "subscribe", messageId: 1, subscriptions, properties: { subscriptionIdentifier: id } });
    return (await this.next("suback")).granted[0];
  }

  async unsubscribe(topic: string): Promise<number | undefined> {
    this.send({ cmd: "unsubscribe", messageId: 1, unsubscriptions: [topic] });
    return (await this.next("unsuback")).granted?.[0];
  }

  /** At QoS 1, unless `more` says 2. Resolves with the reason code. */
  async publish(
    topic: string,
    payload: string | Buffer,
    more: Partial<IPublishPacket> = {},
  ): Promise<number> {
    const packet = publishPacket(topic, payload, more);
    const { reasonCode = 0 } = await this.send(packet).next(packet.qos === 2 ? "pubrec" : "puback");
    if (packet.qos === 2 && reasonCode === 0) await this.ack("pubrel", packet).next("pubcomp");
    return reasonCode;
  }

  async disconnect(more: Partial<PacketOf<"disconnect">> = {}): Promise<void> {
    await this.send({ cmd: "disconnect", reasonCode: 0, ...more }).closed;
  }

  /** Goes without a DISCONNECT. */
  async drop(): Promise<void> {
    await once(this.socket.end(), "close");
  }
}

export function bodiesOf(packets: readonly Packet[]): string[] {
  return packets.map((packet) => (packet.cmd === "publish" ? packet.payload.toString() : packet.cmd));
}
