import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface Destination {
  server: Server;
  port: number;
  url: string;
  received: { request: IncomingMessage; body: Buffer }[];
}

export type Respond = (response: ServerResponse, request: IncomingMessage) => void;

/** A real server on loopback that lasts as long as the test. */
export async function startDestination(
  respond: Respond = (response) => response.end(),
): Promise<Destination> {
  const received: Destination["received"] = [];
  const server = createServer(async (request, response) => {
    received.push({ request, body: await buffer(request) });
    respond(response, request);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  const { port } = server.address() as AddressInfo;
  return { server, port, url: `http://127.0.0.1:${port}`, received };
}
