import { ANYONE } from "@respool/core";
import type { MqttSession } from "@respool/runtime";
import type { Rig } from "./rig.ts";

const ignore = (): null => null;

/** A persistent session that is connected, has subscribed at QoS 1, and acknowledges nothing. */
export async function mqttSubscriber(
  { broker }: Rig,
  clientId: string,
  filters: string[],
  expiryMs: number | null = null,
): Promise<MqttSession> {
  const session = await broker.sessions.connect({
    caller: ANYONE,
    workspace: "default",
    peer: { protocol: "mqtt", version: "5.0", transport: "tcp", address: "127.0.0.1", clientId },
    overrides: {},
    clientId,
    cleanStart: false,
    expiryMs,
    will: null,
    receiveMaximum: 10,
    link: {
      send: ignore,
      release: ignore,
      takenOver: ignore,
      fail: ignore,
      end: ignore,
      pauseReading: ignore,
    },
  });
  const options = {
    qos: 1,
    noLocal: false,
    retainAsPublished: false,
    identifier: null,
    sendRetained: "never",
  } as const;
  await session.subscribe(filters.map((filter) => ({ filter, ...options })));
  return session;
}
