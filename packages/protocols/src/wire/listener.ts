import { isUtf8 } from "node:buffer";
import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { type AddressInfo, createServer, type Server, type Socket } from "node:net";
import type { Duplex } from "node:stream";
import { createServer as createTlsServer, TLSSocket } from "node:tls";
import { MB } from "@respool/contracts";
import { peerAddress } from "@respool/runtime";
import { type WebSocket, WebSocketServer } from "ws";
import type { Protocol, ProtocolOptions } from "./protocol.ts";
import { byteLength, type Channel, joinFrames, SIGN_IN_MS, Wire } from "./wire.ts";

const MOST_CONNECTIONS = 20_000;

function socketChannel(socket: Socket): Channel {
  return {
    transport: socket instanceof TLSSocket ? "tls" : "tcp",
    address: peerAddress(socket),
    send: (frames, bytes, sent) => void socket.write(joinFrames(frames, bytes), sent),
    pause: (paused) => void (paused ? socket.pause() : socket.resume()),
    end: () => void socket.end(),
    destroy: () => void socket.destroy(),
  };
}

function webSocketChannel(
  webSocket: WebSocket,
  request: IncomingMessage,
  address: string,
  usesText: boolean,
): Channel {
  return {
    transport: "websocket",
    address,
    send(frames, _bytes, sent) {
      request.socket.cork();
      for (const [index, parts] of frames.entries()) {
        const frame = joinFrames([parts], byteLength(parts));
        webSocket.send(
          frame,
          { binary: !(usesText && isUtf8(frame)) },
          index === frames.length - 1 ? sent : undefined,
        );
      }
      request.socket.uncork();
    },
    pause: (paused) => (paused ? webSocket.pause() : webSocket.resume()),
    end: () => webSocket.close(1000),
    destroy: () => webSocket.terminate(),
  };
}

/** Serves one protocol on a port of its own, and on the WebSockets that the HTTP server hands it. */
export class Listener {
  readonly #protocol: Protocol;
  readonly #options: ProtocolOptions;
  readonly #webSockets: WebSocketServer;
  readonly #open = new Map<Wire, Channel>();
  #server: Server | null = null;
  #closing = false;

  constructor(protocol: Protocol, options: ProtocolOptions) {
    this.#protocol = protocol;
    this.#options = options;
    this.#webSockets = new WebSocketServer({
      noServer: true,
      clientTracking: false,
      maxPayload: options.broker.maxBodyBytes + MB,
      handleProtocols: (offered) => protocol.subprotocols.find((name) => offered.has(name)) ?? false,
    });
  }

  /** Resolves with the port. */
  async listen(
    address: { host: string; port: number },
    tls: { cert: Buffer; key: Buffer } | null,
  ): Promise<number> {
    const accept = (socket: Socket): void => {
      const wire = this.#add(socketChannel(socket));
      // "close" follows every error.
      socket
        .on("data", (chunk) => wire.received(chunk))
        .on("error", () => undefined)
        .on("close", () => this.#remove(wire));
    };
    const tuning = { noDelay: true, keepAlive: true, keepAliveInitialDelay: 60_000 };
    const server = tls
      ? createTlsServer({ ...tuning, ...tls, handshakeTimeout: SIGN_IN_MS }, accept)
      : createServer(tuning, accept);
    server.maxConnections = MOST_CONNECTIONS;
    server.on("tlsClientError", (_error, socket: Socket) => socket.destroy());
    await once(server.listen({ ...address, backlog: 4_096 }), "listening");
    server.on("error", (error) =>
      this.#options.logger.error({ err: error }, "A connection could not be accepted"),
    );
    this.#server = server;
    return (server.address() as AddressInfo).port;
  }

  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer, address: string): void {
    this.#webSockets.handleUpgrade(request, socket, head, (webSocket) => {
      const wire = this.#add(webSocketChannel(webSocket, request, address, this.#protocol.usesText));
      webSocket
        // MQTT 5, 6.0.0-1: a text frame closes the connection.
        .on("message", (data, isBinary) =>
          isBinary || this.#protocol.usesText ? wire.received(data as Buffer) : wire.end(),
        )
        .on("error", () => undefined)
        .on("close", () => this.#remove(wire));
    });
  }

  /** Call when the broker has stopped, and so has told each client why. */
  async close(): Promise<void> {
    this.#closing = true;
    this.#server?.close();
    for (const wire of this.#open.keys()) wire.end();
    // One turn lets the last words reach the system, and the handlers hear of the end.
    await new Promise(setImmediate);
    for (const channel of this.#open.values()) channel.destroy();
    await this.#protocol.stop();
  }

  #add(channel: Channel): Wire {
    const { broker, logger } = this.#options;
    const { clock, maxBodyBytes } = broker;
    const wire = new Wire(channel, (wire) => this.#protocol.accept(wire), { clock, logger, maxBodyBytes });
    this.#open.set(wire, channel);
    if (this.#closing) channel.destroy();
    return wire;
  }

  #remove(wire: Wire): void {
    this.#open.delete(wire);
    wire.closed();
  }
}
