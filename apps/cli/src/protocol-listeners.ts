import type { HttpOptions } from "@respool/bff";
import { createMqtt, createStomp, Listener, type ProtocolOptions } from "@respool/protocols";
import { StartupError } from "./startup-error.ts";

const PROTOCOLS = {
  mqtt: { title: "MQTT", create: createMqtt, defaultPort: 1883, tlsScheme: "mqtts" },
  stomp: { title: "STOMP", create: createStomp, defaultPort: 61613, tlsScheme: "stomp+ssl" },
} as const;

type ProtocolName = keyof typeof PROTOCOLS;

/** Undefined is the default port, which may be taken without that being an error. */
type ProtocolPorts = Record<ProtocolName, number | "off" | undefined>;

/** MQTT and STOMP, each on its port and on a WebSocket. */
export class ProtocolListeners {
  readonly webSockets: HttpOptions["webSockets"] = {};
  readonly ports: Partial<Record<ProtocolName, number>> = {};
  readonly #listeners: Listener[] = [];

  /** Resolves with a line for each, that says where it listens or why it does not. */
  async start(
    options: ProtocolOptions,
    where: { host: string; shownHost: string; ports: ProtocolPorts; tls: HttpOptions["tls"] },
  ): Promise<string[]> {
    const { host, shownHost, tls } = where;
    const lines: string[] = [];
    for (const name of Object.keys(PROTOCOLS) as ProtocolName[]) {
      const { title, create, defaultPort, tlsScheme } = PROTOCOLS[name];
      const listener = new Listener(await create(options), options);
      this.#listeners.push(listener);
      this.webSockets[name] = listener;
      const asked = where.ports[name];
      if (asked === "off") continue;
      try {
        this.ports[name] = await listener.listen({ host, port: asked ?? defaultPort }, tls);
        lines.push(`${title} is at ${tls ? tlsScheme : name}://${shownHost}:${this.ports[name]}`);
      } catch (error) {
        const { code, message } = error as NodeJS.ErrnoException;
        const why = `port ${asked ?? defaultPort} ${code === "EADDRINUSE" ? "is taken" : `cannot be used (${message})`}`;
        const advice = `Choose another with --${name}-port.`;
        if (asked !== undefined) throw new StartupError(`For ${title}, ${why} on ${host}. ${advice}`);
        lines.push(`${title} is served only over WebSocket, as ${why}. ${advice}`);
      }
    }
    return lines;
  }

  /** Call when the broker has stopped. */
  async close(): Promise<void> {
    await Promise.all(this.#listeners.map((listener) => listener.close()));
  }
}
