import { once } from "node:events";
import { connect, type Socket } from "node:net";
import type { TestServer } from "@respool/testing/start-server";
import mqtt from "mqtt";
import { test as base, expect } from "./fixtures.ts";

export interface TestClient {
  /** All that the server has sent. */
  heard(): string;
  socket: Socket;
}

/** Real connections to the test's server. Each call resolves once the server has taken the subscriptions. */
export class Clients {
  readonly #server: TestServer;
  readonly #sockets: { destroy(): void }[] = [];

  constructor(server: TestServer) {
    this.#server = server;
  }

  /** A subscriber with server-sent events, whose token has this name. */
  async events(name: string, query: Record<string, string>): Promise<TestClient> {
    const { port, host } = new URL(this.#server.url);
    const request = [
      `GET /api/v1/workspaces/default/subscribe?${new URLSearchParams(query)} HTTP/1.1`,
      `Host: ${host}`,
      `Authorization: Bearer ${await this.#token(name)}`,
    ];
    return this.#open(Number(port), `${request.join("\r\n")}\r\n\r\n`, "text/event-stream");
  }

  /** A STOMP client that acknowledges nothing. Its token is named `plant`. */
  async stomp(clientId: string, destinations: string[]): Promise<TestClient> {
    const frames = [
      `CONNECT\naccept-version:1.2\nhost:default\npasscode:${await this.#token("plant")}\nclient-id:${clientId}`,
      ...destinations.map((to, id) => `SUBSCRIBE\nid:${id}\ndestination:${to}\nack:client\nreceipt:${id}`),
    ];
    const text = frames.map((frame) => `${frame}\n\n\0`).join("");
    return this.#open(this.#server.ports.stomp, text, `receipt-id:${destinations.length - 1}`);
  }

  /** An MQTT 5 client with one direct subscription. Its token is named `devices`. */
  async mqtt(clientId: string, filter: string): Promise<void> {
    const client = await mqtt.connectAsync(`mqtt://127.0.0.1:${this.#server.ports.mqtt}`, {
      clientId,
      protocolVersion: 5,
      username: "default",
      password: await this.#token("devices"),
      reconnectPeriod: 0,
    });
    this.#sockets.push(client.stream);
    await client.subscribeAsync(filter);
  }

  close(): void {
    for (const socket of this.#sockets) socket.destroy();
  }

  async #token(name: string): Promise<string> {
    const body = { name, grants: { default: ["messages:consume"] as const } };
    return (await this.#server.api.call("createToken", { body })).token;
  }

  async #open(port: number, greeting: string, ready: string): Promise<TestClient> {
    const socket = connect(port, "127.0.0.1").setEncoding("utf8");
    this.#sockets.push(socket);
    let heard = "";
    socket.on("data", (text) => (heard += text)).on("error", () => socket.destroy());
    await once(socket, "connect");
    socket.write(greeting);
    await expect.poll(() => heard, { intervals: [10, 50] }).toContain(ready);
    return { socket, heard: () => heard };
  }
}

export const test = base.extend<{ clients: Clients }>({
  clients: async ({ server }, use) => {
    const clients = new Clients(server);
    await use(clients);
    clients.close();
  },
});
