import { on } from "node:events";
import mqtt, { type IClientOptions, type IPublishPacket, type MqttClient } from "mqtt";
import { onTestFinished } from "vitest";
import type { MqttServer } from "./raw-mqtt.ts";

export interface StockClient {
  client: MqttClient;
  next(): Promise<IPublishPacket>;
}

/** mqtt.js, connected until the test ends. */
export async function stockClient(
  server: MqttServer,
  options: IClientOptions = {},
  url = `mqtt://127.0.0.1:${server.ports.mqtt}`,
): Promise<StockClient> {
  const defaults = { username: "default", password: server.adminToken, reconnectPeriod: 0, keepalive: 0 };
  const client = mqtt.connect(url, { protocolVersion: 5, ...defaults, ...options });
  onTestFinished(() => void client.end(true));
  const messages = on(client as unknown as NodeJS.EventEmitter, "message");
  await new Promise((resolve, reject) => client.once("connect", resolve).once("error", reject));
  return { client, next: async () => (await messages.next()).value[2] };
}
