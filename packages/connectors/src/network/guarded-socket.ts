import { isIP, Socket } from "node:net";
import { connect as connectTls } from "node:tls";
import { type AddressGuard, hostOf } from "./address-guard.ts";

/** A socket whose `connect` goes to this URL and through the guard, whatever a client library asks of it. */
export function guardedSocket(url: URL, defaultPort: number, guard: AddressGuard): Socket {
  const socket = new Socket();
  const connect = socket.connect.bind(socket);
  socket.connect = () => {
    const urlFault = guard.validateUrl(url);
    if (urlFault !== null) return socket.destroy(new Error(urlFault));
    const port = url.port === "" ? defaultPort : Number(url.port);
    return connect({ host: hostOf(url), port, lookup: guard.lookup }).setNoDelay();
  };
  return socket;
}

export function startTls(socket: Socket, url: URL): Socket {
  const host = hostOf(url);
  return connectTls({ socket, host, servername: isIP(host) ? undefined : host });
}
