import { once } from "node:events";
import type { Duplex } from "node:stream";
import type { Dispatcher, Pool } from "undici";
import { AddressGuard, hostOf } from "../network/address-guard.ts";
import { faultText } from "../network/fault-text.ts";
import { guardedSocket } from "../network/guarded-socket.ts";
import { isLoopback } from "../network/loopback.ts";
import { forwarder } from "./forwarder.ts";
import { undici } from "./undici.ts";

interface ConnectOptions {
  guard: AddressGuard;
  timeoutMs: number;
  signal?: AbortSignal;
}

/** The proxy that the environment names for this URL, before `NO_PROXY`. */
function proxyFor(url: URL): { variable: string; address: string } | null {
  if (isLoopback(hostOf(url))) return null;
  const variables = [
    ...(url.protocol === "https:" ? ["https_proxy", "HTTPS_PROXY"] : []),
    "http_proxy",
    "HTTP_PROXY",
  ];
  const variable = variables.find((name) => process.env[name]);
  if (variable === undefined) return null;
  const value = process.env[variable] ?? "";
  // As for curl, the scheme may be left out.
  return { variable, address: value.includes("://") ? value : `http://${value}` };
}

function isDecodable(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}

/** Why no request can go to this URL, or null. It does not quote the variable, which may hold a password. */
export function validateProxy(url: URL): string | null {
  const proxy = proxyFor(url);
  if (!proxy) return null;
  const parsed = URL.parse(proxy.address);
  const isValid =
    parsed && /^https?:$/.test(parsed.protocol) && isDecodable(parsed.username + parsed.password);
  return isValid ? null : `${proxy.variable} is not a valid http or https URL`;
}

/** The proxy looks a name up by itself, out of the guard's sight. So the name is checked before each tunnel. */
function guardedTunnels(
  proxy: URL,
  options: object,
  { guard, timeoutMs, signal }: ConnectOptions,
): Dispatcher {
  const pool = new (undici().Pool)(proxy.origin, { ...options, headersTimeout: timeoutMs });
  const tunnel = pool.connect.bind(pool);
  const connect = async (
    request: Dispatcher.ConnectOptions,
  ): Promise<{ statusCode: number; socket: Duplex }> => {
    const target = new URL(`tcp://${request.path}`);
    const addresses = await guard.checkedAddresses(hostOf(target));
    if (addresses.length > 0 && addresses.every(isLoopback)) {
      const socket = guardedSocket(target, 0, guard).connect(0);
      await once(socket, "connect", { signal });
      return { statusCode: 200, socket };
    }
    const opened = await tunnel(request).catch((error: Error) => {
      throw new Error(`the proxy ${proxy.host}: ${faultText(error)}`);
    });
    if (opened.statusCode === 200) return opened;
    opened.socket.on("error", () => undefined).destroy();
    throw new Error(`the proxy ${proxy.host} answered ${opened.statusCode}`);
  };
  return Object.assign(pool, { connect });
}

/** For requests to one origin. It sets no limit on connections: a request that waited for one would look like an outage. */
export function openDispatcher(url: URL, connectOptions: ConnectOptions): Dispatcher {
  const { guard, timeoutMs: timeout, signal } = connectOptions;
  const options = { headersTimeout: 0, bodyTimeout: 0, connect: { lookup: guard.lookup, timeout, signal } };
  const proxy = validateProxy(url) === null ? proxyFor(url) : null;
  if (!proxy) return new (undici().Pool)(url.origin, options);
  const { EnvHttpProxyAgent, Pool } = undici();
  return new EnvHttpProxyAgent({
    ...options,
    httpProxy: proxy.address,
    httpsProxy: proxy.address,
    proxyTls: { timeout, signal },
    // Only the agent for proxied requests has a function to connect with: the one that opens a tunnel.
    factory: (origin, own: { connect?: unknown }) =>
      url.protocol === "http:" && typeof own.connect === "function"
        ? forwarder(url, new URL(proxy.address), guard, options)
        : new Pool(origin, own as Pool.Options),
    clientFactory: (origin, own) => guardedTunnels(origin, own, connectOptions),
  });
}

const FETCH_TIMEOUT_MS = 10_000;

/** `fetch` by way of the proxy, for addresses that whoever runs the server has chosen. */
export async function proxiedFetch(
  address: string,
  init: RequestInit,
  guard: AddressGuard = new AddressGuard(() => null),
): Promise<Response> {
  const url = new URL(address);
  if (!proxyFor(url)) return fetch(url, init);
  const urlFault = validateProxy(url);
  if (urlFault) throw new Error(urlFault);
  const dispatcher = openDispatcher(url, {
    guard,
    timeoutMs: FETCH_TIMEOUT_MS,
  });
  try {
    // Node's types describe the dispatcher of its own, older undici.
    return await fetch(url, Object.assign({ ...init }, { dispatcher }) as object);
  } finally {
    // It waits for the answer's body to be read.
    void dispatcher.close();
  }
}
