import { IncomingMessage, type Server } from "node:http";
import type { Duplex } from "node:stream";
import { Refusal } from "@respool/contracts";
import type { Express } from "express";
import type { HttpOptions } from "../options.ts";
import { clientAddress, validateHostAndOrigin } from "./origin.ts";
import { endWithProblem } from "./problems.ts";

const asksToUpgrade = new WeakSet<object>();

/**
 * Once a server takes WebSockets, Node hands it every request with an Upgrade header in place of serving
 * it. Java's HTTP client and `curl --http2` send `Upgrade: h2c` with their ordinary calls.
 */
export class RequestThatUpgradesOnlyToWebSocket extends IncomingMessage {
  get upgrade(): boolean {
    return (
      asksToUpgrade.has(this) &&
      (this.method === "CONNECT" || this.headers.upgrade?.toLowerCase() === "websocket")
    );
  }

  set upgrade(asked: boolean) {
    if (asked) asksToUpgrade.add(this);
    else asksToUpgrade.delete(this);
  }
}

/** The protocols sign in with a token and never by the cookie, so another site's page gains nothing. */
export function takeWebSockets(
  server: Server,
  app: Express,
  { webSockets, basePath, auth }: HttpOptions,
): void {
  server.on("upgrade", (request: IncomingMessage, socket: Duplex, head: Buffer) => {
    socket.on("error", () => undefined);
    const path = request.url?.split("?")[0];
    const [, target] = Object.entries(webSockets).find(([name]) => path === basePath + name) ?? [];
    const refusal = auth === "none" ? validateHostAndOrigin(request) : null;
    if (target && !refusal) {
      // An upgrade passes Express by, and Express knows which proxies to believe.
      const asExpress = Object.assign(Object.create(app.request), { socket, headers: request.headers });
      return target.upgrade(request, socket, head, clientAddress(asExpress));
    }
    const paths = Object.keys(webSockets).map((name) => basePath + name);
    endWithProblem(
      socket,
      refusal ?? new Refusal("not-found", `WebSockets are served at ${paths.join(" and ")}.`),
    );
  });
}
