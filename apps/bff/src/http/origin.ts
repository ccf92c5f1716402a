import type { IncomingMessage } from "node:http";
import { Refusal } from "@respool/contracts";
import { peerAddress } from "@respool/runtime";
import type { Request, RequestHandler } from "express";
import { isLoopback } from "./loopback.ts";

const FORWARDING_HEADERS = [
  "forwarded",
  "x-forwarded-for",
  "x-forwarded-host",
  "x-forwarded-proto",
  "x-real-ip",
  "via",
];

function isOwnOrigin(request: Request, origin: string, publicUrl: URL | null): boolean {
  return origin === publicUrl?.origin || URL.parse(origin)?.host === request.host;
}

/** A browser sends its cookie with requests that another site's page makes, too. */
export function refuseOtherSites(request: Request, publicUrl: URL | null): void {
  const site = request.get("sec-fetch-site");
  const origin = request.get("origin");
  if (site ? site === "same-origin" || site === "none" : !origin || isOwnOrigin(request, origin, publicUrl))
    return;
  throw new Refusal(
    "foreign-origin",
    "This request came from another site. If it came from the console behind a proxy, set --public-url.",
  );
}

/** Without sign-in, only a program on this machine may call: no proxy, no web page, no rebound name. */
export function validateHostAndOrigin({ headers }: IncomingMessage): Refusal | null {
  const refuse = (what: string): Refusal =>
    new Refusal("foreign-origin", `With --auth none the server refuses ${what}. Start it without that flag.`);
  const { origin, host } = headers;
  if (FORWARDING_HEADERS.some((name) => name in headers)) return refuse("a forwarded request");
  if (!isLoopback(URL.parse(`http://${host}`)?.hostname ?? "")) return refuse("a Host that is not loopback");
  return origin && URL.parse(origin)?.host !== host ? refuse("a request from another site") : null;
}

export const refuseAllButLocal: RequestHandler = (request, _response, next) =>
  next(validateHostAndOrigin(request));

/** Behind a trusted proxy the socket's port is the proxy's, and is left out. */
export function clientAddress({ ip, socket }: Request): string {
  return ip && ip !== socket.remoteAddress ? ip : peerAddress(socket);
}
