import { createMqtt, Listener, type Protocol } from "@respool/protocols";
import type { Broker } from "@respool/runtime";
import { onTestFinished } from "vitest";
import { type MqttServer, RawMqtt } from "./clients/raw-mqtt.ts";
import type { Rig } from "./rig.ts";

const FOR_EVER = 0xffff_ffff;

/** One for each broker, as on a node. */
const servers = new WeakMap<Broker, MqttServer & { mqtt: Protocol }>();

async function serveMqtt({ broker, faults }: Rig): Promise<MqttServer & { mqtt: Protocol }> {
  const logger = { error: (fields: unknown) => faults.push(fields) };
  const options = { broker, logger, auth: "none", version: "0.0.0" } as const;
  const mqtt = await createMqtt(options);
  const listener = new Listener(mqtt, options);
  const port = await listener.listen({ host: "127.0.0.1", port: 0 }, null);
  onTestFinished(() => listener.close());
  return { mqtt, ports: { mqtt: port }, adminToken: "" };
}

/** A persistent session that is connected, has subscribed at QoS 1, and acknowledges nothing. */
export async function mqttSubscriber(
  rig: Rig,
  clientId: string,
  filters: string[],
  expiryMs: number | null = null,
): Promise<{ disconnect(): Promise<void> }> {
  const server = servers.get(rig.broker) ?? (await serveMqtt(rig));
  servers.set(rig.broker, server);
  const sessionExpiryInterval = expiryMs === null ? FOR_EVER : expiryMs / 1_000;
  const properties = { sessionExpiryInterval, receiveMaximum: 10 };
  const client = await RawMqtt.connect(server, { clientId, clean: false, properties });
  for (const filter of filters) await client.subscribe(filter);
  return {
    async disconnect() {
      await client.disconnect();
      // Waits until the session's last state is on disk.
      await server.mqtt.stop();
    },
  };
}
