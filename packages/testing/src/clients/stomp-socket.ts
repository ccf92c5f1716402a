import { onTestFinished } from "vitest";
import type { LocalServer } from "../local-server.ts";
import { type StompFrame, type StompHeaders, StompWire } from "./stomp-wire.ts";

export { type StompFrame, type StompHeaders, stompFrame } from "./stomp-wire.ts";

/** Closes with the test at the latest. */
export class StompSocket extends StompWire {
  constructor(server: Pick<LocalServer, "ports">, ca?: Buffer) {
    super(server, ca);
    onTestFinished(() => void this.socket.destroy());
  }
}

/** Signed in, with STOMP 1.2 and as the administrator unless the headers say otherwise. */
export async function stompClient(
  server: Pick<LocalServer, "ports" | "adminToken">,
  headers: StompHeaders = {},
): Promise<StompSocket> {
  const client = new StompSocket(server);
  client.write("CONNECT", { "accept-version": "1.2", passcode: server.adminToken, ...headers });
  await client.next("CONNECTED");
  return client;
}

export function texts(frames: readonly StompFrame[]): string[] {
  return frames.map(({ text }) => text);
}

/** The headers with which 1.2 acknowledges a message. */
export function ackOf(message: StompFrame | undefined): StompHeaders {
  return { id: message?.headers.ack ?? "" };
}
