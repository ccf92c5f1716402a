import type { Caller, ClientProfileSettings, Refusal } from "@respool/contracts";
import { ANYONE } from "@respool/core";
import type { ClientConnection, HeldDelivery, Reader } from "@respool/runtime";
import type { Rig } from "./rig.ts";

/** Stands where a listener would, and keeps what the core hands it. */
export class TestClient {
  connection!: ClientConnection;
  readonly direct: string[] = [];
  readonly fromQueues: HeldDelivery[] = [];
  readonly pauses: boolean[] = [];
  ended: Refusal | null = null;

  static async connect(
    rig: Rig,
    overrides: Partial<ClientProfileSettings> = {},
    caller: Caller = ANYONE,
  ): Promise<TestClient> {
    const client = new TestClient();
    client.connection = await rig.broker.clients.connect({
      caller,
      workspace: "default",
      peer: { protocol: "stomp", version: "1.2", transport: "tcp", address: "127.0.0.1:1", clientId: null },
      overrides,
      link: {
        sendDirect: ({ message }) => client.direct.push(String(message.body)),
        pauseReading: (paused) => client.pauses.push(paused),
        end(why) {
          client.ended = why;
          void client.connection.close();
        },
      },
    });
    return client;
  }

  get bodies(): string[] {
    return this.fromQueues.map(({ message }) => String(message.body));
  }

  subscribe(...patterns: string[]): this {
    for (const pattern of patterns) this.connection.subscribe(pattern, "respool");
    return this;
  }

  consume(queue: string, prefetch = 100): Promise<Reader> {
    return this.connection.consume(queue, { prefetch, deliver: (some) => this.fromQueues.push(...some) });
  }
}
