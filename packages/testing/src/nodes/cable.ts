import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { onTestFinished } from "vitest";

export interface Cable {
  port: number;
  /** Nothing passes and nothing closes, as when a host loses power. Those connections stay dead. */
  pull(): void;
  plugIn(): void;
}

/** A TCP relay to a port on loopback. */
export async function cableTo(port: number): Promise<Cable> {
  const sockets = new Set<Socket>();
  const keep = (socket: Socket): Socket => {
    sockets.add(socket);
    return socket.on("error", () => undefined);
  };
  let isPulled = false;
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (near) => {
    keep(near);
    if (!isPulled) near.pipe(keep(connect({ port, host: "127.0.0.1", noDelay: true }))).pipe(near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return {
    port: (server.address() as AddressInfo).port,
    pull() {
      isPulled = true;
      for (const socket of sockets) socket.unpipe().pause();
    },
    plugIn() {
      isPulled = false;
    },
  };
}
