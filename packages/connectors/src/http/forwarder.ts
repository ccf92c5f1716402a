import type { buildConnector, Dispatcher, Pool } from "undici";
import { type AddressGuard, hostOf } from "../network/address-guard.ts";
import { faultText } from "../network/fault-text.ts";
import { isLoopback } from "../network/loopback.ts";
import { undici } from "./undici.ts";

/** A look-up behind a proxy can take seconds, which is too long for each request. */
const CHECK_AGAIN_MS = 30_000;

type Options = Pool.Options & { connect: buildConnector.BuildOptions };

function loginOf({ username, password }: URL): Record<string, string> {
  if (username === "") return {};
  const login = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64");
  return { "proxy-authorization": `Basic ${login}` };
}

/**
 * Hands requests for an `http` origin to a proxy with their whole URL, as many proxies allow no tunnel to port 80.
 * undici's own `proxyTunnel: false` leaves no place to check the name, and reports a 407 as a fault of the request.
 */
export function forwarder(target: URL, proxy: URL, guard: AddressGuard, options: Options): Dispatcher {
  const { buildConnector, Dispatcher, Pool } = undici();
  const direct = new Pool(target.origin, options);
  const connect = buildConnector({ ...options.connect, lookup: undefined });
  const proxied = new Pool(proxy.origin, {
    ...options,
    connect: (to, done) =>
      connect({ ...to, servername: undefined, host: proxy.host }, (...result) =>
        result[0]
          ? done(new Error(`the proxy ${proxy.host}: ${faultText(result[0])}`), null)
          : done(...result),
      ),
  });

  let isThisHost: Promise<boolean> | null = null;
  const check = async (): Promise<boolean> => {
    const addresses = await guard.checkedAddresses(hostOf(target));
    setTimeout(() => {
      isThisHost = null;
    }, CHECK_AGAIN_MS).unref();
    return addresses.length > 0 && addresses.every(isLoopback);
  };
  const send = async (request: Dispatcher.DispatchOptions, handler: Dispatcher.DispatchHandler) => {
    isThisHost ??= check();
    if (await isThisHost) return direct.dispatch(request, handler);
    const headers = { ...(request.headers as object), ...loginOf(proxy) };
    return proxied.dispatch({ ...request, path: target.origin + request.path, headers }, handler);
  };

  return Object.assign(new Dispatcher(), {
    dispatch(request: Dispatcher.DispatchOptions, handler: Dispatcher.DispatchHandler): boolean {
      send(request, handler).catch((error: Error) => {
        isThisHost = null;
        handler.onError?.(error);
      });
      return true;
    },
    close: () => Promise.all([direct.close(), proxied.close()]),
    destroy: (error: Error | null) => Promise.all([direct.destroy(error), proxied.destroy(error)]),
  });
}
