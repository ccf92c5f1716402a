import { peerAddress } from "@respool/runtime";
import type { Request } from "express";

/** Behind a trusted proxy the socket's port is the proxy's, and is left out. */
export function clientAddress({ ip, socket }: Request): string {
  return ip && ip !== socket.remoteAddress ? ip : peerAddress(socket);
}
