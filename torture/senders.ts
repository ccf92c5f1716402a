import { StompWire } from "@respool/testing/clients/stomp-wire";
import type { TestServer } from "@respool/testing/start-server";
import mqtt, { type MqttClient } from "mqtt";
import type { Message } from "./message.ts";

export interface Sender {
  /** Publishes a persistent message. Resolves at its confirm, and rejects if the connection ends first. */
  send(message: Message): Promise<unknown>;
  close(): void;
}

async function overHttp({ api }: TestServer): Promise<Sender> {
  return {
    send({ topic, body, contentType, headers }) {
      const own = Object.entries(headers).map(([name, value]) => [`respool-header-${name}`, value]);
      const sent = { "content-type": contentType, ...Object.fromEntries(own) };
      return api.call("publishToTopic", { params: { topic }, body, headers: sent });
    },
    close: () => undefined,
  };
}

export async function connectStomp(server: TestServer): Promise<StompWire> {
  const client = new StompWire(server);
  client.write("CONNECT", { "accept-version": "1.2", passcode: server.adminToken });
  await client.next("CONNECTED");
  return client;
}

async function overStomp(server: TestServer): Promise<Sender> {
  const client = await connectStomp(server);
  // Receipts come in the order of the frames.
  let last: Promise<unknown> = Promise.resolve();
  return {
    send({ topic, body, contentType, headers }) {
      const own = { ...headers, "content-type": contentType, "content-length": `${body.length}` };
      client.write(
        "SEND",
        { destination: `/topic/${topic}`, persistent: "true", receipt: topic, ...own },
        body,
      );
      last = last.then(async () => {
        const receipt = (await client.next("RECEIPT")).headers["receipt-id"];
        if (receipt !== topic) throw new Error(`The receipt for ${receipt} came before that for ${topic}.`);
      });
      return last;
    },
    close: () => client.socket.destroy(),
  };
}

export async function connectMqtt({ ports, adminToken }: TestServer): Promise<MqttClient> {
  const options = {
    protocolVersion: 5,
    username: "default",
    password: adminToken,
    reconnectPeriod: 0,
  } as const;
  const client = await mqtt.connectAsync(`mqtt://127.0.0.1:${ports.mqtt}`, options, false);
  // "close" follows every error.
  return client.on("error", () => undefined);
}

async function overMqtt(server: TestServer): Promise<Sender> {
  const client = await connectMqtt(server);
  const open = new Set<(error: Error) => void>();
  client.on("close", () => {
    for (const reject of open) reject(new Error("The MQTT connection closed."));
  });
  return {
    send: ({ topic, body, contentType, headers }) =>
      new Promise((resolve, reject) => {
        if (!client.connected) return reject(new Error("The MQTT connection is closed."));
        open.add(reject);
        client
          .publishAsync(topic, body, { qos: 1, properties: { contentType, userProperties: headers } })
          .then(resolve, reject)
          .finally(() => open.delete(reject));
      }),
    close: () => void client.end(true),
  };
}

export const SENDERS = { HTTP: overHttp, STOMP: overStomp, MQTT: overMqtt } as const;
export type Protocol = keyof typeof SENDERS;
export const PROTOCOLS = Object.keys(SENDERS) as Protocol[];
