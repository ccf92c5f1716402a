import { once } from "node:events";
import type { Server } from "node:http";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import type { AddressInfo, Socket } from "node:net";
import type { Duplex } from "node:stream";
import { LIMITS, Refusal } from "@respool/contracts";
import { sizeInWords } from "@respool/core";
import { createApp } from "./app.ts";
import { endWithProblem } from "./http/problems.ts";
import { RequestThatUpgradesOnlyToWebSocket, takeWebSockets } from "./http/web-sockets.ts";
import type { HttpOptions } from "./options.ts";

/** How long requests may go on once the server is told to stop. */
const DRAIN_MS = 10_000;

/** Call before listening. The function returned takes no new connection, and lets requests finish. */
function drainOf(server: Server): () => Promise<void> {
  // Node takes a connection that has sent nothing, such as a browser's spare one, to be busy.
  const sockets = new Set<Socket>();
  const track = (socket: Socket): void => {
    sockets.add(socket.once("close", () => sockets.delete(socket)));
  };
  server.on("connection", track).on("secureConnection", track);

  return async () => {
    const closed = once(server.close(), "close");
    server.prependListener("request", (_request, response) => response.setHeader("Connection", "close"));
    const sweep = setInterval(() => {
      server.closeIdleConnections();
      for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
    }, 20);
    const cutOff = setTimeout(() => {
      for (const socket of sockets) socket.destroy();
    }, DRAIN_MS);
    await closed;
    clearInterval(sweep);
    clearTimeout(cutOff);
  };
}

const MOST_CONNECTIONS = 10_000;

export interface HttpListener {
  port: number;
  /** Takes no new connection, and resolves when the requests under way are answered. */
  close(): Promise<void>;
}

function refuseUnreadable(error: NodeJS.ErrnoException, socket: Duplex): void {
  if (!socket.writable || !error.code?.startsWith("HPE_")) return void socket.destroy();
  const refusal =
    error.code === "HPE_HEADER_OVERFLOW"
      ? new Refusal("too-large", `The headers are over the limit of ${sizeInWords(LIMITS.headerBytes)}.`)
      : new Refusal(
          "invalid",
          "The request is not valid HTTP. If the server uses no TLS, call it with http://.",
        );
  endWithProblem(socket, refusal);
}

export async function listen(
  options: HttpOptions,
  address: { host: string; port: number },
): Promise<HttpListener> {
  const limits = {
    IncomingMessage: RequestThatUpgradesOnlyToWebSocket,
    // Percent-encoding can triple a message's headers.
    maxHeaderSize: 4 * LIMITS.headerBytes,
    headersTimeout: 30_000,
    // Longer than a load balancer's usual 60 s, so that it never sends into a connection that is closing.
    keepAliveTimeout: 65_000,
  };
  const app = createApp(options);
  const server = options.tls
    ? createTlsServer({ ...limits, ...options.tls }, app)
    : createServer(limits, app);
  // By default Node drops the headers past the 2,000th without a word.
  server.maxHeadersCount = 0;
  server.maxConnections = MOST_CONNECTIONS;
  server.on("clientError", refuseUnreadable);
  // Node would invite the body at once. `readBytes` does so, when the caller and the size are known to be good.
  server.on("checkContinue", (request, response) => server.emit("request", request, response));
  takeWebSockets(server, app, options);
  const close = drainOf(server);
  await once(server.listen(address), "listening");

  return { port: (server.address() as AddressInfo).port, close };
}
